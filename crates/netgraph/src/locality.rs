//! Walking a graph that is larger than the processor's caches, where waiting for memory costs
//! more than all the work.

use prefetch_index::prefetch_index;

use crate::Graph;

/// How many nodes ahead a neighbour list is asked for. Where it lies is asked twice as early.
const AHEAD: usize = 8;

impl Graph {
    /// The same graph and labels, numbered in the order of a breadth-first search through each
    /// component, so that neighbours tend to have close numbers.
    pub fn in_breadth_first_order(&self) -> Self {
        const UNSEEN: u32 = u32::MAX;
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
            self.look_ahead(&order[visited..]);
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
        let labels = self.labels().map(|all| order.iter().map(|&v| all[v as usize]).collect());
        Self { offsets: offsets.into(), neighbors: neighbors.into(), labels }
    }

    /// A hint that the neighbours of the nodes in `queue` will be read in turn. Give it anew at
    /// each node, with what is left of the queue.
    #[inline]
    pub fn look_ahead(&self, queue: &[u32]) {
        if let Some(&later) = queue.get(2 * AHEAD) {
            prefetch_index(&self.offsets, later as usize);
            prefetch_index(&self.neighbors, self.offsets[queue[AHEAD] as usize]);
        }
    }

    /// The neighbours of `node` and of all later nodes, end to end: the queue for
    /// [`Graph::look_ahead`] in a walk over each node's neighbours' neighbours.
    #[inline]
    pub fn neighbors_from(&self, node: u32) -> &[u32] {
        &self.neighbors[self.offsets[node as usize]..]
    }
}
