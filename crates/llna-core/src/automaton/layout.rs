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
/// Neighbours that are scattered over more pages than this leave shuffles nothing to gain.
const SCATTERED_PAGES: usize = 32;

/// Rough costs in cycles, for choosing the hubs and for choosing lists instead.
const COLUMN_COST: usize = 2;
const HUB_COST: usize = 8;
/// The cost of a step whose columns fill the caches.
const CACHED_COST: usize = 3 << 16;

#[derive(Debug, Clone)]
pub(super) struct Layout {
    /// Whether the nodes need more than half a page.
    pub wide: bool,
    pub blocks: Vec<Block>,
    /// Block after block, the pages that its neighbours lie in.
    pub visits: Vec<Visit>,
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
    pub visits: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Visit {
    pub page: u32,
    pub columns: u32,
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

/// How many of one node's neighbours were met in each page.
struct PageCounts(Vec<u8>);

impl PageCounts {
    fn new(pages: usize) -> Self {
        Self(vec![0; pages.max(SCATTERED_PAGES)])
    }

    /// Counts one more, and gives the count before.
    #[inline(always)]
    fn take(&mut self, page: usize) -> u32 {
        self.0[page] += 1;
        u32::from(self.0[page] - 1)
    }

    #[inline(always)]
    fn clear(&mut self, met: impl Iterator<Item = usize>) {
        match <&mut [u8; SCATTERED_PAGES]>::try_from(&mut self.0[..]) {
            Ok(few) => *few = [0; _],
            Err(_) => met.for_each(|page| self.0[page] = 0),
        }
    }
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
        if nodes == 0 {
            return None;
        }
        let row_vectors = nodes.div_ceil(8 * lanes);
        let hub_cost = HUB_COST + row_vectors * 64 / lanes;
        let first_hub = self.first_hub(lanes, pages.min(SCATTERED_PAGES), hub_cost);
        let block_positions = |block: usize| block * lanes..first_hub.min(block * lanes + lanes);

        // Lattices and the like stay near the diagonal, and so visit few pages at any size.
        let (mut blocks, mut visits) = (Vec::<Block>::new(), Vec::<Visit>::new());
        let (mut cost, mut cost_of_lists) = ((nodes - first_hub) * hub_cost, 0);
        let (mut needed, mut most) = (PageCounts::new(pages), vec![0u32; pages]);
        for block in 0..first_hub.div_ceil(lanes) {
            let (first_visit, positions) = (visits.len(), block_positions(block));
            let degree = self.degree_at(positions.end - 1);
            if pages == 1 {
                most[0] = degree;
                visits.push(Visit { page: 0, columns: 0 });
            }
            for position in positions.clone().filter(|_| pages > 1) {
                let pages =
                    || by_degree.neighbors(graph, position).map(|at| at as usize / page_nodes);
                for page in pages() {
                    if most[page] == 0 {
                        visits.push(Visit { page: page as u32, columns: 0 });
                    }
                    most[page] = most[page].max(needed.take(page) + 1);
                }
                needed.clear(pages());
            }
            for visit in &mut visits[first_visit..] {
                visit.columns = std::mem::take(&mut most[visit.page as usize]);
                cost += COLUMN_COST * visit.columns as usize;
            }
            cost += COLUMN_COST * (degree as usize / 2 + 2);
            cost_of_lists += positions.len() * (3 + degree as usize);
            // Columns beyond the caches cost several times as much, and lists have threads.
            if cost > CACHED_COST.max(cost_of_lists / 12) {
                return None;
            }
            let first_group = blocks.last().map_or(0, |block| block.groups.end);
            let groups = first_group..first_group + degree as usize / 4 + 1;
            blocks.push(Block { groups, visits: visits.len() - first_visit });
        }
        if cost > 3 * nodes + 2 * graph.edge_count() {
            return None;
        }

        let column_count: usize = visits.iter().map(|visit| visit.columns as usize).sum();
        let mut columns = aligned_bytes(2 * lanes * column_count);
        let bytes: &mut [u8] = cast_slice_mut(&mut columns);
        let (mut filled, mut visits_left) = (0, visits.iter());
        let (first_columns, taken) = (&mut most, &mut needed);
        for (block, Block { visits, .. }) in blocks.iter().enumerate() {
            for visit in visits_left.by_ref().take(*visits) {
                first_columns[visit.page as usize] = filled;
                filled += visit.columns;
            }
            for position in block_positions(block) {
                let neighbors = || by_degree.neighbors(graph, position).map(|at| at as usize);
                for other in neighbors() {
                    let page = other / page_nodes;
                    let at = 2 * lanes * (first_columns[page] + taken.take(page)) as usize
                        + position % lanes;
                    bytes[at] = (other % page_nodes / 8) as u8;
                    bytes[at + lanes] = 1 << (other % 8);
                }
                taken.clear(neighbors().map(|other| other / page_nodes));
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
            visits,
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

    /// The position of the first hub that makes a step cheapest, if neighbours are scattered.
    fn first_hub(&self, lanes: usize, pages: usize, hub_cost: usize) -> usize {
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
        best.0
    }
}
