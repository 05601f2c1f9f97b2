//! The same nodes, or some of them, in another order.

use prefetch_index::prefetch_index;

use crate::graph::Graph;

/// How many nodes ahead a neighbour list is asked for. Where it lies is asked twice as early.
const AHEAD: usize = 8;

const UNSEEN: u32 = u32::MAX;

impl Graph {
    /// The graph among `nodes`, with all its data. Its node `i` is `nodes[i]`.
    ///
    /// # Panics
    ///
    /// If a node is listed twice, or the graph lacks it.
    pub fn subgraph(&self, nodes: &[u32]) -> Self {
        let mut numbers = vec![UNSEEN; self.node_count()];
        for (number, &node) in (0..).zip(nodes) {
            let earlier = std::mem::replace(&mut numbers[node as usize], number);
            assert_eq!(earlier, UNSEEN, "node {node} is listed twice");
        }
        let (mut offsets, mut neighbors) = (vec![0], Vec::new());
        for &node in nodes {
            let start = neighbors.len();
            let row = self.neighbors(node).iter().map(|&other| numbers[other as usize]);
            neighbors.extend(row.filter(|&number| number != UNSEEN));
            neighbors[start..].sort_unstable();
            offsets.push(neighbors.len());
        }
        self.copy_data_to(Self::plain(offsets, neighbors), nodes)
    }

    /// The same graph, numbered in the order of a breadth-first search through each component, so
    /// that neighbours tend to have close numbers. With it comes each node's old number.
    ///
    /// On a graph that is larger than the processor's caches, waiting for memory otherwise costs
    /// more than all the work.
    pub fn in_breadth_first_order(&self) -> (Self, Vec<u32>) {
        let mut numbers = vec![UNSEEN; self.node_count()];
        let mut order = Vec::with_capacity(self.node_count());
        let mut offsets = Vec::with_capacity(self.offsets.len());
        let mut neighbors = Vec::with_capacity(self.neighbors.len());
        let mut roots = self.nodes();
        for visited in 0..self.node_count() {
            let is_unseen = |&root: &u32| numbers[root as usize] == UNSEEN;
            if let Some(root) = (visited == order.len()).then(|| roots.find(is_unseen)).flatten() {
                numbers[root as usize] = visited as u32;
                order.push(root);
            }
            if let Some(&later) = order.get(visited + 2 * AHEAD) {
                prefetch_index(&self.offsets, later as usize);
                prefetch_index(&self.neighbors, self.arcs(order[visited + AHEAD]).start);
            }
            if let Some(&soon) = order.get(visited + AHEAD / 2) {
                self.neighbors(soon).iter().for_each(|&v| prefetch_index(&numbers, v as usize));
            }
            offsets.push(neighbors.len());
            for &neighbor in self.neighbors(order[visited]) {
                if numbers[neighbor as usize] == UNSEEN {
                    numbers[neighbor as usize] = order.len() as u32;
                    order.push(neighbor);
                }
                neighbors.push(numbers[neighbor as usize]);
            }
            neighbors[offsets[visited]..].sort_unstable();
        }
        offsets.push(neighbors.len());
        (self.copy_data_to(Self::plain(offsets, neighbors), &order), order)
    }

    /// Gives `part`, whose node `i` is this graph's `nodes[i]`, the data of its nodes and arcs.
    fn copy_data_to(&self, part: Self, nodes: &[u32]) -> Self {
        let Some(data) = &self.data else { return part };
        let mut arcs = Vec::new();
        if data.is_on_arcs() {
            for (number, &node) in part.nodes().zip(nodes) {
                let row = part.neighbors(number).iter();
                arcs.extend(row.filter_map(|&other| self.arc(node, nodes[other as usize])));
            }
        }
        Self { data: data.select(nodes, &arcs).boxed(), ..part }
    }
}
