//! The numbering that every kernel works in: nodes by ascending degree.

use std::ops::Range;

use netgraph::Graph;
use rayon::prelude::*;

/// The entries of neighbour lists that a thread fills at a time.
const PIECE_ENTRIES: usize = 1 << 17;

/// The nodes of one degree.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct DegreeClass {
    pub degree: u32,
    pub positions: Range<usize>,
    /// Where the class begins in the lists of [`ByDegree::neighbor_lists`].
    pub first_neighbor: usize,
    /// Where it begins in a table with a slot `2 * alive neighbours + state` for every class.
    pub first_slot: usize,
}

impl DegreeClass {
    pub fn slots(&self) -> Range<usize> {
        self.first_slot..self.first_slot + 2 * (self.degree as usize + 1)
    }

    /// The entries of the neighbour lists that belong to `positions`, a part of this class.
    #[inline(always)]
    pub fn neighbors(&self, positions: &Range<usize>) -> Range<usize> {
        let entry = |position: usize| {
            self.first_neighbor + (position - self.positions.start) * self.degree as usize
        };
        entry(positions.start)..entry(positions.end)
    }

    /// The class's positions, at most `size` at a time.
    #[inline(always)]
    pub fn chunks(&self, size: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let end = self.positions.end;
        self.positions.clone().step_by(size).map(move |start| start..end.min(start + size))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct ByDegree {
    /// The node at each position.
    pub nodes: Vec<u32>,
    /// The position of each node.
    positions: Vec<u32>,
    pub classes: Vec<DegreeClass>,
}

impl ByDegree {
    pub fn new(graph: &Graph) -> Self {
        let mut cursors = vec![0usize; graph.max_degree() as usize + 1];
        for node in graph.nodes() {
            cursors[graph.degree(node) as usize] += 1;
        }
        let mut classes = Vec::new();
        let (mut first, mut first_neighbor, mut first_slot) = (0, 0, 0);
        for (degree, cursor) in (0..).zip(&mut cursors).filter(|(_, size)| **size > 0) {
            let positions = first..first + std::mem::replace(cursor, first);
            let class = DegreeClass { degree, positions, first_neighbor, first_slot };
            first = class.positions.end;
            first_neighbor = class.neighbors(&class.positions).end;
            first_slot = class.slots().end;
            classes.push(class);
        }
        let mut nodes = vec![0; graph.node_count()];
        let place = |node| {
            let cursor = &mut cursors[graph.degree(node) as usize];
            nodes[*cursor] = node;
            *cursor += 1;
            *cursor as u32 - 1
        };
        let positions = graph.nodes().map(place).collect();
        Self { nodes, positions, classes }
    }

    /// The positions of the neighbours of the node at `position`.
    #[inline]
    fn neighbors(&self, graph: &Graph, position: usize) -> impl Iterator<Item = u32> {
        graph.neighbors(self.nodes[position]).iter().map(|&node| self.positions[node as usize])
    }

    /// [`ByDegree::neighbors`] of every position, end to end.
    pub fn neighbor_lists(&self, graph: &Graph) -> Vec<u32> {
        let mut lists = vec![0; 2 * graph.edge_count()];
        let (mut rest, mut pieces) = (&mut lists[..], Vec::new());
        for class in self.classes.iter().filter(|class| class.degree > 0) {
            for positions in class.chunks(PIECE_ENTRIES.div_ceil(class.degree as usize)) {
                let entries = rest.split_off_mut(..class.neighbors(&positions).len());
                pieces.push((class.degree as usize, positions, entries.unwrap_or_default()));
            }
        }
        let together = if 2 * graph.edge_count() < PIECE_ENTRIES { pieces.len() } else { 1 };
        pieces.into_par_iter().with_min_len(together).for_each(|(degree, positions, entries)| {
            for (position, list) in positions.zip(entries.chunks_exact_mut(degree)) {
                crate::prefetch::look_ahead(graph, &self.nodes[position..]);
                list.iter_mut().zip(self.neighbors(graph, position)).for_each(|(to, at)| *to = at);
            }
        });
        lists
    }

    /// Where each position's neighbours begin in those lists, and where the last one's end.
    pub fn list_starts(&self) -> Vec<usize> {
        let mut starts = Vec::with_capacity(self.nodes.len() + 1);
        starts.push(0);
        for class in &self.classes {
            let end = |count| class.first_neighbor + count * class.degree as usize;
            starts.extend((1..=class.positions.len()).map(end));
        }
        starts
    }

    pub fn slot_count(&self) -> usize {
        self.classes.last().map_or(0, |class| class.slots().end)
    }
}

/// Calls `$function::<.., DEGREE>` with `$degree` as a constant if it is at most 16, so that its
/// loops unroll, and evaluates `$otherwise` if not.
macro_rules! unroll_by_degree {
    ($degree:expr, $function:ident ::<$generic:ty> ($($arguments:tt)*), $otherwise:expr) => {
        match $degree {
            0 => $function::<$generic, 0>($($arguments)*),
            1 => $function::<$generic, 1>($($arguments)*),
            2 => $function::<$generic, 2>($($arguments)*),
            3 => $function::<$generic, 3>($($arguments)*),
            4 => $function::<$generic, 4>($($arguments)*),
            5 => $function::<$generic, 5>($($arguments)*),
            6 => $function::<$generic, 6>($($arguments)*),
            7 => $function::<$generic, 7>($($arguments)*),
            8 => $function::<$generic, 8>($($arguments)*),
            9 => $function::<$generic, 9>($($arguments)*),
            10 => $function::<$generic, 10>($($arguments)*),
            11 => $function::<$generic, 11>($($arguments)*),
            12 => $function::<$generic, 12>($($arguments)*),
            13 => $function::<$generic, 13>($($arguments)*),
            14 => $function::<$generic, 14>($($arguments)*),
            15 => $function::<$generic, 15>($($arguments)*),
            16 => $function::<$generic, 16>($($arguments)*),
            _ => $otherwise,
        }
    };
}
pub(crate) use unroll_by_degree;

/// The highest degree that [`unroll_by_degree`] unrolls.
pub(crate) const MAX_UNROLLED: usize = 16;
