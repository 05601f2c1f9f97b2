//! The network as the shuffle kernel reads it.
//!
//! The state is a bitset, cut into *pages* that one shuffle can reach. Nodes of similar degree
//! form a *block*, one node a lane. A *column* fetches one neighbour for each node of a block from
//! one page, as a byte index and a bit mask; an empty mask is padding. Hubs would pad their block
//! too much, so each has a row of the adjacency matrix instead.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice_mut};
use netgraph::Graph;

use crate::LaneBits;
use crate::by_degree::ByDegree;
use crate::simd::{Bits, Bytes, CpuPath, Kernel};

/// A lane holds `2 * alive neighbours + state` in a byte, and 255 marks an unused row.
const MAX_BLOCK_DEGREE: u32 = 126;
/// Larger networks have too many pages for shuffles to pay.
const MAX_PAGES: usize = 32;

/// Rough costs in cycles, for choosing the hubs and for choosing lists instead.
const COLUMN_COST: usize = 2;
const HUB_COST: usize = 8;

#[derive(Debug, Clone)]
pub(super) struct Layout {
    /// Whether the nodes need more than half a page.
    pub wide: bool,
    pub blocks: Vec<Block>,
    /// For each block and page, its number of columns.
    pub page_columns: Vec<u8>,
    pub pages: usize,
    /// For each column, a vector of indices and one of masks.
    pub columns: Vec<LaneBits>,
    pub hub_positions: Range<usize>,
    /// For each hub, its first slot in the census.
    pub hub_slots: Vec<usize>,
    /// For each hub, a row of `row_vectors` vectors.
    pub hub_rows: Vec<LaneBits>,
    pub row_vectors: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Block {
    /// The block's slots, eight to a group.
    pub groups: Range<usize>,
}

impl Layout {
    /// `None` where neighbour lists are faster, or `path` has no shuffles.
    pub fn new(graph: &Graph, by_degree: &ByDegree, path: CpuPath) -> Option<Self> {
        path.run(Builder { graph, by_degree })
    }
}

/// Zeroed memory, aligned for any vector.
#[inline(always)]
pub(super) fn aligned_bytes(bytes: usize) -> Vec<LaneBits> {
    vec![LaneBits::zeroed(); bytes.div_ceil(size_of::<LaneBits>())]
}

struct Builder<'a> {
    graph: &'a Graph,
    by_degree: &'a ByDegree,
}

impl Kernel for Builder<'_> {
    type Output = Option<Layout>;

    fn run_bits<V: Bits>(self) -> Option<Layout> {
        None
    }

    #[inline(always)]
    fn run_bytes<V: Bytes>(self) -> Option<Layout> {
        let Self { graph, by_degree } = self;
        let (nodes, lanes, page_nodes) =
            (graph.node_count(), size_of::<V>(), 8 * size_of::<V::Page>());
        let pages = nodes.div_ceil(page_nodes);
        if !(1..=MAX_PAGES).contains(&pages) {
            return None;
        }
        let row_vectors = nodes.div_ceil(8 * lanes);
        let hub_cost = HUB_COST + row_vectors * 64 / lanes;
        let (first_hub, cost) = self.cheapest_split(lanes, pages, hub_cost);
        if cost > 3 * nodes + 2 * graph.edge_count() {
            return None;
        }

        let block_positions = |block: usize| block * lanes..first_hub.min(block * lanes + lanes);
        let mut blocks = Vec::<Block>::new();
        let mut page_columns = vec![0u8; first_hub.div_ceil(lanes) * pages];
        for (block, page_columns) in page_columns.chunks_mut(pages).enumerate() {
            let degree = self.degree_at(block_positions(block).end - 1);
            let first_group = blocks.last().map_or(0, |block| block.groups.end);
            blocks.push(Block { groups: first_group..first_group + degree as usize / 4 + 1 });
            if pages == 1 {
                page_columns[0] = degree as u8;
                continue;
            }
            for position in block_positions(block) {
                let mut needed = [0u8; MAX_PAGES];
                for other in by_degree.neighbors(graph, position) {
                    let page = other as usize / page_nodes;
                    needed[page] += 1;
                    page_columns[page] = page_columns[page].max(needed[page]);
                }
            }
        }

        let column_count: usize = page_columns.iter().map(|&count| usize::from(count)).sum();
        let mut columns = aligned_bytes(2 * lanes * column_count);
        let bytes: &mut [u8] = cast_slice_mut(&mut columns);
        let mut filled = 0;
        for (block, page_columns) in page_columns.chunks(pages).enumerate() {
            let mut first_columns = [0u32; MAX_PAGES];
            for (first, &count) in first_columns.iter_mut().zip(page_columns) {
                (*first, filled) = (filled, filled + u32::from(count));
            }
            for position in block_positions(block) {
                let mut next_columns = first_columns;
                for other in by_degree.neighbors(graph, position) {
                    let column = &mut next_columns[other as usize / page_nodes];
                    let at = 2 * lanes * *column as usize + position % lanes;
                    bytes[at] = (other as usize % page_nodes / 8) as u8;
                    bytes[at + lanes] = 1 << (other % 8);
                    *column += 1;
                }
            }
        }

        let hub_positions = first_hub..nodes;
        let mut hub_rows = aligned_bytes(hub_positions.len() * row_vectors * lanes);
        let rows = cast_slice_mut::<_, u8>(&mut hub_rows).chunks_mut(row_vectors * lanes);
        for (position, row) in hub_positions.clone().zip(rows) {
            for other in by_degree.neighbors(graph, position) {
                row[other as usize / 8] |= 1 << (other % 8);
            }
        }
        let hub_slots = (by_degree.classes.iter())
            .flat_map(|class| {
                (class.positions.start.max(first_hub)..class.positions.end)
                    .map(|_| class.first_slot)
            })
            .collect();
        Some(Layout {
            wide: nodes > page_nodes / 2,
            blocks,
            page_columns,
            pages,
            columns,
            hub_positions,
            hub_slots,
            hub_rows,
            row_vectors,
        })
    }
}

impl Builder<'_> {
    fn degree_at(&self, position: usize) -> u32 {
        self.graph.degree(self.by_degree.nodes[position])
    }

    /// The position of the first hub that makes a step cheapest, and that step's cost.
    fn cheapest_split(&self, lanes: usize, pages: usize, hub_cost: usize) -> (usize, usize) {
        let nodes = self.graph.node_count();
        let (mut best, mut earlier_blocks) = ((0, nodes * hub_cost), 0);
        for class in self.by_degree.classes.iter().take_while(|c| c.degree <= MAX_BLOCK_DEGREE) {
            // Each further page pads a block by a few columns.
            let degree = class.degree as usize;
            let columns = degree + (pages - 1) * (1 + (2 * degree / pages).isqrt()).min(degree);
            let block_cost = COLUMN_COST * (columns + degree / 2 + 2);
            let Range { start, end } = class.positions;
            earlier_blocks += (end / lanes - start / lanes) * block_cost;
            let last_block = if end % lanes > 0 { block_cost } else { 0 };
            let cost = earlier_blocks + last_block + (nodes - end) * hub_cost;
            if cost <= best.1 {
                best = (end, cost);
            }
        }
        best
    }
}
