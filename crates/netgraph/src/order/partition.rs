//! Exact colour refinement on an ordered partition, with Hopcroft's "all but the largest" rule.
//!
//! Every choice depends on positions and counts, never on node numbers, except for which node of
//! a tie is singled out.

use std::collections::VecDeque;

use crate::Graph;

/// Nodes in a row, cut into cells. A cell is known by the position of its first node.
pub(super) struct Partition<'g> {
    graph: &'g Graph,
    order: Vec<u32>,
    nodes: Vec<Node>,
    cells: Vec<Cell>,
    splitters: VecDeque<u32>,
    /// Cells that hold a marked node.
    touched: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    position: u32,
    cell: u32,
    /// What the next split sorts by; 0 while unmarked.
    key: u32,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    end: u32,
    /// Marked nodes are moved to the cell's end, so that a split costs nothing for the others.
    marked: u32,
    queued: bool,
}

impl<'g> Partition<'g> {
    pub(super) fn new(
        graph: &'g Graph,
        order: Vec<u32>,
        cell_sizes: impl Iterator<Item = usize>,
    ) -> Self {
        let mut nodes = vec![Node::default(); order.len()];
        let mut cells = vec![Cell::default(); order.len()];
        let mut cell = 0;
        for size in cell_sizes {
            let end = cell + size as u32;
            cells[cell as usize].end = end;
            for position in cell..end {
                nodes[order[position as usize] as usize] = Node { position, cell, key: 0 };
            }
            cell = end;
        }
        Self { graph, order, nodes, cells, splitters: VecDeque::new(), touched: Vec::new() }
    }

    /// Refines until every cell holds one node.
    pub(super) fn into_total_order(mut self) -> Vec<u32> {
        self.queue_neighbors_of_ties();
        self.refine();
        self.split_by_tied_component();
        self.refine();
        for cell in 0..self.order.len() {
            while self.cells[cell].end as usize > cell + 1 {
                self.mark(self.order[self.cells[cell].end as usize - 1], 1);
                self.split_touched();
                self.refine();
            }
        }
        self.order
    }

    fn is_tied(&self, node: u32) -> bool {
        let cell = self.nodes[node as usize].cell;
        self.cells[cell as usize].end > cell + 1
    }

    /// Only a cell next to a tie can split one.
    fn queue_neighbors_of_ties(&mut self) {
        for node in self.graph.nodes() {
            if self.is_tied(node) {
                for &neighbor in self.graph.neighbors(node) {
                    self.queue(self.nodes[neighbor as usize].cell);
                }
            }
        }
        self.splitters.make_contiguous().sort_unstable();
    }

    /// Refinement cannot tell rings of different lengths apart; the size of each connected piece
    /// of tied nodes can.
    fn split_by_tied_component(&mut self) {
        let mut component = Vec::new();
        let mut seen = vec![false; self.order.len()];
        for root in self.graph.nodes() {
            if !self.is_tied(root) || std::mem::replace(&mut seen[root as usize], true) {
                continue;
            }
            component.push(root);
            let mut visited = 0;
            while let Some(&node) = component.get(visited) {
                visited += 1;
                for &next in self.graph.neighbors(node) {
                    if self.is_tied(next) && !std::mem::replace(&mut seen[next as usize], true) {
                        component.push(next);
                    }
                }
            }
            for node in component.drain(..) {
                self.mark(node, visited as u32);
            }
        }
        self.split_touched();
    }

    fn queue(&mut self, cell: u32) {
        if !std::mem::replace(&mut self.cells[cell as usize].queued, true) {
            self.splitters.push_back(cell);
        }
    }

    fn refine(&mut self) {
        let mut members = Vec::new();
        while let Some(splitter) = self.splitters.pop_front() {
            let cell = &mut self.cells[splitter as usize];
            cell.queued = false;
            // Marking may reorder the splitter itself, so walk a copy.
            members.extend_from_slice(&self.order[splitter as usize..cell.end as usize]);
            for member in members.drain(..) {
                for &neighbor in self.graph.neighbors(member) {
                    if self.is_tied(neighbor) {
                        self.mark(neighbor, 1);
                    }
                }
            }
            self.split_touched();
        }
    }

    fn mark(&mut self, node: u32, amount: u32) {
        let Node { position, cell: start, key } = self.nodes[node as usize];
        self.nodes[node as usize].key += amount;
        if key > 0 {
            return;
        }
        let cell = &mut self.cells[start as usize];
        if cell.marked == 0 {
            self.touched.push(start);
        }
        cell.marked += 1;
        let target = cell.end - cell.marked;
        self.nodes[self.order[target as usize] as usize].position = position;
        self.nodes[node as usize].position = target;
        self.order.swap(position as usize, target as usize);
    }

    fn split_touched(&mut self) {
        self.touched.sort_unstable_by(|a, b| b.cmp(a));
        while let Some(cell) = self.touched.pop() {
            self.split(cell);
        }
    }

    /// Cuts a cell into its unmarked nodes and one piece for each key.
    fn split(&mut self, start: u32) {
        let Cell { end, marked, queued } = self.cells[start as usize];
        self.cells[start as usize].marked = 0;
        let first_marked = end - marked;
        self.order[first_marked as usize..end as usize]
            .sort_unstable_by_key(|&node| self.nodes[node as usize].key);

        let (mut piece, mut piece_key) = (start, 0);
        for position in first_marked..end {
            let node = &mut self.nodes[self.order[position as usize] as usize];
            if node.key != piece_key {
                self.cells[piece as usize].end = position;
                (piece, piece_key) = (position, node.key);
            }
            *node = Node { position, cell: piece, key: 0 };
        }
        self.cells[piece as usize].end = end;

        // The counts towards one piece follow from those towards the others and the whole.
        let (mut largest, mut piece) = (start, self.cells[start as usize].end);
        while piece < end {
            let size = |cell: u32| self.cells[cell as usize].end - cell;
            let next = self.cells[piece as usize].end;
            if !queued && size(piece) > size(largest) {
                std::mem::swap(&mut piece, &mut largest);
            }
            self.queue(piece);
            piece = next;
        }
    }
}
