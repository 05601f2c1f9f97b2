//! The columns that fetch the neighbours of the shuffle kernel's blocks.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice_mut};

use crate::LaneBits;
use crate::simd::Bytes;

/// The rough cost of a column, in cycles.
pub(super) const COLUMN_COST: usize = 2;

/// The bits of a page.
pub(super) const fn page_bits<V: Bytes>() -> usize {
    8 * size_of::<V::Page>()
}

/// Zeroed memory, aligned for any vector.
#[inline(always)]
pub(super) fn aligned_bytes(bytes: usize) -> Vec<LaneBits> {
    vec![LaneBits::zeroed(); bytes.div_ceil(size_of::<LaneBits>())]
}

/// For each column, a vector of byte indices and one of bit masks. An empty mask is padding.
#[derive(Debug, Clone, Default)]
pub(super) struct Gathers(Vec<LaneBits>);

impl Gathers {
    #[inline(always)]
    pub fn blank<V: Bytes>(count: usize) -> Self {
        Self(aligned_bytes(2 * size_of::<V>() * count))
    }

    /// Has a lane of a column fetch `bit` from the page that holds it.
    #[inline(always)]
    pub fn set<V: Bytes>(&mut self, column: usize, lane: usize, bit: usize) {
        let (bytes, at) =
            (cast_slice_mut::<_, u8>(&mut self.0), 2 * size_of::<V>() * column + lane);
        bytes[at] = (bit % page_bits::<V>() / 8) as u8;
        bytes[at + size_of::<V>()] = 1 << (bit % 8);
    }

    #[inline(always)]
    pub fn vectors<V: Bytes>(&self) -> &[[V; 2]] {
        bytemuck::cast_slice::<_, V>(&self.0).as_chunks().0
    }
}

#[derive(Debug, Clone)]
pub(super) struct Block {
    /// The block's slots, eight to a group.
    pub groups: Range<usize>,
    pub visits: usize,
}

/// The columns that one block takes from one page.
#[derive(Debug, Clone, Copy)]
pub(super) struct Visit {
    pub page: u32,
    pub columns: u32,
}

/// The bits that the nodes of all blocks read, node after node.
#[derive(Clone, Copy)]
pub(super) struct Reads<'a> {
    pub bits: &'a [u32],
    /// Where each node's begin, and where the last one's end. No node has fewer than the one before.
    pub starts: &'a [usize],
    pub pages: usize,
}

impl<'a> Reads<'a> {
    /// For each block, its nodes' part of `starts`.
    #[inline(always)]
    pub fn blocks<V: Bytes>(&self) -> impl Iterator<Item = &'a [usize]> + use<'a, V> {
        let (starts, nodes) = (self.starts, self.starts.len() - 1);
        (0..nodes)
            .step_by(size_of::<V>())
            .map(move |at| &starts[at..=nodes.min(at + size_of::<V>())])
    }

    /// The blocks and their visits, unless a step would cost more than `budget`.
    #[inline(always)]
    pub fn visits<V: Bytes>(&self, budget: usize) -> Option<(Vec<Block>, Vec<Visit>)> {
        let (mut blocks, mut visits, mut cost) = (Vec::<Block>::new(), Vec::new(), 0);
        let (mut met, mut most) = (PageCounts::new(self.pages), vec![0; self.pages]);
        for starts in self.blocks::<V>() {
            let degree = starts[starts.len() - 1] - starts[starts.len() - 2];
            let first_visit = visits.len();
            if self.pages == 1 {
                most[0] = degree;
                visits.push(Visit { page: 0, columns: 0 });
            }
            for ends in starts.windows(2).filter(|_| self.pages > 1) {
                let pages =
                    self.bits[ends[0]..ends[1]].iter().map(|&b| b as usize / page_bits::<V>());
                for page in pages.clone() {
                    if most[page] == 0 {
                        visits.push(Visit { page: page as u32, columns: 0 });
                    }
                    most[page] = most[page].max(met.take(page) + 1);
                }
                met.clear(pages);
            }
            for visit in &mut visits[first_visit..] {
                visit.columns = std::mem::take(&mut most[visit.page as usize]) as u32;
                cost += COLUMN_COST * visit.columns as usize;
            }
            if cost > budget {
                return None;
            }
            let first_group = blocks.last().map_or(0, |block| block.groups.end);
            let groups = first_group..first_group + degree / 4 + 1;
            blocks.push(Block { groups, visits: visits.len() - first_visit });
        }
        Some((blocks, visits))
    }

    #[inline(always)]
    pub fn columns<V: Bytes>(&self, blocks: &[Block], visits: &[Visit]) -> Gathers {
        let mut columns = Gathers::blank::<V>(visits.iter().map(|v| v.columns as usize).sum());
        let (mut met, mut first_columns) = (PageCounts::new(self.pages), vec![0; self.pages]);
        let (mut filled, mut visits) = (0, visits.iter());
        for (block, starts) in blocks.iter().zip(self.blocks::<V>()) {
            for visit in visits.by_ref().take(block.visits) {
                first_columns[visit.page as usize] = filled;
                filled += visit.columns as usize;
            }
            for (lane, ends) in starts.windows(2).enumerate() {
                let bits = self.bits[ends[0]..ends[1]].iter().map(|&bit| bit as usize);
                for bit in bits.clone() {
                    let page = bit / page_bits::<V>();
                    columns.set::<V>(first_columns[page] + met.take(page), lane, bit);
                }
                met.clear(bits.map(|bit| bit / page_bits::<V>()));
            }
        }
        columns
    }
}

/// How many of one node's reads were met in each page.
struct PageCounts(Vec<u8>);

impl PageCounts {
    /// So many are cleared by one instruction.
    const FEW: usize = 32;

    fn new(pages: usize) -> Self {
        Self(vec![0; pages.max(Self::FEW)])
    }

    /// Counts one more, and gives the count before.
    #[inline(always)]
    fn take(&mut self, page: usize) -> usize {
        self.0[page] += 1;
        usize::from(self.0[page] - 1)
    }

    #[inline(always)]
    fn clear(&mut self, met: impl Iterator<Item = usize>) {
        match <&mut [u8; Self::FEW]>::try_from(&mut self.0[..]) {
            Ok(few) => *few = [0; _],
            Err(_) => met.for_each(|page| self.0[page] = 0),
        }
    }
}
