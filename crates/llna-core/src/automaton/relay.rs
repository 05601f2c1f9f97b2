//! A first round of shuffles, for neighbours that are scattered over many pages.
//!
//! A block's columns would then be mostly padding. So each page first hands the bits that are
//! wanted of it to *inboxes*: further pages, each with all that a few blocks read.
//!
//! Say that a block reads bits a and b of page 0, c of page 1, and d and e of page 2. One column of
//! each page stores its *share* in the inbox, padded to whole bytes: `ab...... c....... de......`.
//! The block then reads all five from that one page.

use bytemuck::cast_slice_mut;

use super::columns::{COLUMN_COST, Gathers, Reads, page_bits};
use crate::LaneBits;
use crate::simd::Bytes;

#[derive(Debug, Clone)]
pub(super) struct Relay {
    /// For each page of states, the byte of the inboxes at which each of its columns is stored.
    targets: Vec<Vec<u32>>,
    columns: Gathers,
    pub inboxes: usize,
}

impl Relay {
    /// About what the columns of both rounds cost for `reads` from `pages`, if an inbox has room.
    ///
    /// An inbox loses half a byte to each page's share, and keeps one column free at its end:
    /// room = page bits − 4 · pages − lanes. So there are ⌈reads / room⌉ inboxes. Filling one takes
    /// room / lanes columns, plus half a column of padding for each page, and at least one column
    /// a page. The second round takes reads / lanes columns, and about an eighth more for blocks of
    /// mixed degrees or in two inboxes.
    pub fn cost<V: Bytes>(reads: usize, pages: usize) -> Option<usize> {
        let lanes = size_of::<V>();
        let room =
            page_bits::<V>().checked_sub(4 * pages + lanes).filter(|&room| room > 4 * pages)?;
        let handing_over = reads.div_ceil(room) * pages.max(room / lanes + pages / 2);
        Some(COLUMN_COST * (handing_over + reads / lanes * 9 / 8))
    }

    /// The relay, and the bit that each read is of with it. The inboxes follow the states.
    pub fn new<V: Bytes>(reads: Reads<'_>) -> (Self, Vec<u32>) {
        let (lanes, page_bytes) = (size_of::<V>(), size_of::<V::Page>());
        let (mut relayed, mut inboxes) = (vec![0; reads.bits.len()], 0);
        let mut targets = vec![Vec::new(); reads.pages];
        // For each page, the bit that each lane of each of its columns fetches.
        let mut fetched = vec![Vec::new(); reads.pages];
        let mut close = |shares: &mut [Vec<usize>]| {
            let mut byte = inboxes * page_bytes;
            for ((share, targets), fetched) in shares.iter_mut().zip(&mut targets).zip(&mut fetched)
            {
                for (place, &read) in share.iter().enumerate() {
                    relayed[read] = (8 * (reads.pages * page_bytes + byte) + place) as u32;
                    fetched.push(reads.bits[read]);
                }
                fetched.resize(fetched.len().next_multiple_of(lanes), 0);
                targets.extend(
                    (0..share.len().div_ceil(lanes)).map(|at| (byte + at * lanes / 8) as u32),
                );
                byte += share.len().div_ceil(8);
                share.clear();
            }
            inboxes += 1;
        };

        let (mut shares, mut bytes) = (vec![Vec::new(); reads.pages], 0);
        for starts in reads.blocks::<V>() {
            // Column by column, so that a block in two inboxes needs at most one more.
            for column in 0..starts[starts.len() - 1] - starts[starts.len() - 2] {
                for ends in starts.windows(2).filter(|ends| ends[0] + column < ends[1]) {
                    // A column is stored whole, and must not reach into the next inbox.
                    if bytes + lanes / 8 == page_bytes {
                        close(&mut shares);
                        bytes = 0;
                    }
                    let read = ends[0] + column;
                    let share = &mut shares[reads.bits[read] as usize / page_bits::<V>()];
                    bytes += usize::from(share.len() % 8 == 0);
                    share.push(read);
                }
            }
        }
        close(&mut shares);

        let mut columns = Gathers::blank::<V>(targets.iter().map(Vec::len).sum());
        for (column, bits) in fetched.iter().flat_map(|bits| bits.chunks(lanes)).enumerate() {
            (0..).zip(bits).for_each(|(lane, &bit)| columns.set::<V>(column, lane, bit as usize));
        }
        (Self { targets, columns, inboxes }, relayed)
    }

    /// Fills the inboxes from the states before them. What a column stores beyond its share is
    /// overwritten by the later pages, or never read.
    #[inline(always)]
    pub fn hand_over<V: Bytes>(&self, memory: &mut [LaneBits]) {
        let (pages, inboxes) =
            cast_slice_mut::<_, V::Page>(memory).split_at_mut(self.targets.len());
        let (inboxes, stored) = (cast_slice_mut::<_, u8>(inboxes), size_of::<V>() / 8);
        let mut columns = self.columns.vectors::<V>().iter();
        for (&page, targets) in pages.iter().zip(&self.targets) {
            for (&target, &[indices, masks]) in targets.iter().zip(&mut columns) {
                let bits = V::look_up::<true>(&page, indices).shared_lanes(masks).to_le_bytes();
                inboxes[target as usize..][..stored].copy_from_slice(&bits[..stored]);
            }
        }
    }
}
