//! The network as the shuffle kernel reads it.
//!
//! The state is a bitset, cut into *pages* that one shuffle can reach. Nodes of similar degree
//! form a *block*, one node a lane. A *column* fetches one neighbour for each node of a block from
//! one page, as a byte index and a bit mask. Hubs would pad their block too much, so each has a
//! row of the adjacency matrix instead. Lattices and the like stay near the diagonal, and so need
//! few columns at any size; scattered neighbours get a [`Relay`].
//!
//! For example, with four lanes and one page. Node 9 is bit 1 of byte 1, so index 1 and mask 0b10:
//!
//! ```text
//! lane               0        1        2         3
//! its neighbours     9        2        0, 9      3, 8
//! column 0           1 0b10   0 0b100  0 0b1     0 0b1000
//! column 1           padding  padding  1 0b10    1 0b1
//! ```
//!
//! # Costs
//!
//! The layout is chosen by the estimated cycles of one step. A block of degree k pays
//! [`COLUMN_COST`] for each column, and for each *group* of eight of its 2(k + 1) slots twice: to
//! apply the rule and to tally. That is 2(k/4 + 1) = k/2 + 2 on top of the columns.
//!
//! With one page it has k columns. If neighbours are scattered over p pages, a node has k/p in
//! each, give or take √(k/p), and the block needs as many columns there as its worst lane: about
//! 1 + √(2k/p) more than the mean, and never more than k. That padding is charged for each page
//! after the first.
//!
//! A hub pays [`HUB_COST`], and for each vector of its row one cycle with 64 lanes, or two with 32,
//! where counting bits takes shuffles.

use std::ops::Range;

use bytemuck::cast_slice_mut;

use super::columns::{Block, COLUMN_COST, Gathers, Reads, Visit, aligned_bytes, page_bits};
use super::relay::Relay;
use crate::LaneBits;
use crate::by_degree::ByDegree;
use crate::simd::{Bits, Bytes, CpuPath, Kernel};

/// A lane holds `2 * alive neighbours + state` in a byte, and 255 marks an unused row.
const MAX_BLOCK_DEGREE: u32 = 126;
/// With more pages than this, a block costs no more: it has a relay, or lists are taken.
const SCATTERED_PAGES: usize = 8;
/// The rough cost of a hub in cycles, beside its row.
const HUB_COST: usize = 8;
/// For the near caches, the far one and memory: the cost of a step whose columns fill it, and how
/// many reads from lists, which have threads too, take as long as a unit of cost there.
const LEVELS: [(usize, usize); 3] = [(1 << 15, 2), (3 << 17, 5), (usize::MAX, 12)];

#[derive(Debug, Clone)]
pub(super) struct Layout {
    /// Whether the nodes need more than half a page.
    pub wide: bool,
    /// The pages of the states, and of any inboxes.
    pub pages: usize,
    pub relay: Option<Relay>,
    pub blocks: Vec<Block>,
    /// Block after block, the pages that its neighbours lie in.
    pub visits: Vec<Visit>,
    pub columns: Gathers,
    pub hub_positions: Range<usize>,
    /// For each hub, its first slot in the census.
    pub hub_slots: Vec<usize>,
    /// For each hub, a row of `row_vectors` vectors.
    pub hub_rows: Vec<LaneBits>,
    pub row_vectors: usize,
}

impl Layout {
    /// `None` where the neighbour `lists` themselves are faster, or `path` has no shuffles.
    pub fn new(by_degree: &ByDegree, lists: &[u32], path: CpuPath) -> Option<Self> {
        path.run(Builder { by_degree, lists })
    }
}

struct Builder<'a> {
    by_degree: &'a ByDegree,
    lists: &'a [u32],
}

impl Kernel for Builder<'_> {
    type Output = Option<Layout>;

    fn run_bits<V: Bits>(self) -> Option<Layout> {
        None
    }

    #[inline(always)]
    fn run_bytes<V: Bytes>(self) -> Option<Layout> {
        let Self { by_degree, lists } = self;
        let (nodes, lanes) = (by_degree.nodes.len(), size_of::<V>());
        if nodes == 0 {
            return None;
        }
        let (pages, row_vectors) = (nodes.div_ceil(page_bits::<V>()), nodes.div_ceil(8 * lanes));
        let hub_cost = HUB_COST + row_vectors * 64 / lanes;
        let first_hub = self.first_hub(lanes, pages.min(SCATTERED_PAGES), hub_cost);
        let starts = by_degree.list_starts();
        let mut reads =
            Reads { bits: &lists[..starts[first_hub]], starts: &starts[..=first_hub], pages };

        // The sum of k/2 + 2 over the blocks, each of which has `lanes` nodes.
        let tallying = COLUMN_COST * (reads.bits.len() / 2 + 2 * first_hub) / lanes;
        let budget = self.budget().checked_sub(tallying + (nodes - first_hub) * hub_cost)?;
        let relayed =
            Relay::cost::<V>(reads.bits.len(), pages).filter(|&cost| pages > 1 && cost <= budget);
        let mut relay = None;
        let inbox_bits;
        // A relay takes longer to lay out, so it must save a third.
        let direct = reads.visits::<V>(relayed.map_or(budget, |cost| 3 * cost / 2));
        let (blocks, visits) = match direct {
            Some(direct) => direct,
            None => {
                let built;
                (built, inbox_bits) = relayed.map(|_| Relay::new::<V>(reads))?;
                reads = Reads { bits: &inbox_bits, pages: pages + built.inboxes, ..reads };
                relay = Some(built);
                reads.visits::<V>(usize::MAX)?
            }
        };

        let hub_positions = first_hub..nodes;
        let mut hub_rows = aligned_bytes(hub_positions.len() * row_vectors * lanes);
        let rows = cast_slice_mut::<_, u8>(&mut hub_rows).chunks_mut(row_vectors * lanes);
        for (position, row) in hub_positions.clone().zip(rows) {
            for &other in &lists[starts[position]..starts[position + 1]] {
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
            wide: nodes > page_bits::<V>() / 2,
            pages: reads.pages,
            relay,
            columns: reads.columns::<V>(&blocks, &visits),
            blocks,
            visits,
            hub_positions,
            hub_slots,
            hub_rows,
            row_vectors,
        })
    }
}

impl Builder<'_> {
    /// The highest cost of a step at which shuffles beat lists.
    fn budget(&self) -> usize {
        // A step on lists takes as long as one read an arc, three a node, and 1,024 to set up. At
        // each level, shuffles win if cost · reads ≤ list_reads and their columns have room there.
        let list_reads = 1024 + 3 * self.by_degree.nodes.len() + self.lists.len();
        LEVELS.iter().map(|&(room, reads)| room.min(list_reads / reads)).max().unwrap_or(0)
    }

    /// The position of the first hub that makes a step cheapest, if neighbours are scattered.
    fn first_hub(&self, lanes: usize, pages: usize, hub_cost: usize) -> usize {
        let nodes = self.by_degree.nodes.len();
        let (mut best, mut earlier_blocks) = ((0, nodes * hub_cost), 0);
        for class in self.by_degree.classes.iter().take_while(|c| c.degree <= MAX_BLOCK_DEGREE) {
            // See the costs at the top of this file.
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
