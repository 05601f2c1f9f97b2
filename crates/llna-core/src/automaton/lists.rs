//! The one-rule kernel on neighbour lists: any CPU, any size, many threads.
//!
//! Nodes of one degree lie together, so their lists need no offsets and their loop unrolls. A
//! node's *slot*, `2 * alive neighbours + state`, indexes both the census and the next states. For
//! example, a dead node of degree 3 whose neighbours are 1, 0, 1 has slot 4: `counts[4]` goes up,
//! and its next state is `transitions[4]`.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use prefetch_index::prefetch_index;
use rayon::prelude::*;

use super::Run;
use crate::bits::{pack, unpack};
use crate::by_degree::{DegreeClass, unroll_by_degree};

/// Nodes plus list entries in one piece of work.
const PIECE_WORK: usize = 1 << 15;
/// With less work than this in a step, waking threads costs more than it saves.
const THREADED_WORK: usize = 1 << 18;

const SMALL_NODES: usize = 1 << 16;
/// From this many nodes on, neighbours are read from a bit each: more work than from a byte each,
/// but it stays in the cache.
const PACKED_NODES: usize = 1 << 21;

/// How many list entries ahead memory is asked for.
const PREFETCH_DISTANCE: usize = 1024;

/// The states, as neighbours read them.
trait States: Sync {
    const LARGE: bool = true;

    fn of(&self, position: u32) -> usize;
}

/// A small network's, padded so that no read needs a bounds check.
impl States for [u8; SMALL_NODES] {
    const LARGE: bool = false;

    #[inline(always)]
    fn of(&self, position: u32) -> usize {
        self[usize::from(position as u16)].into()
    }
}

impl States for [u8] {
    #[inline(always)]
    fn of(&self, position: u32) -> usize {
        self[position as usize].into()
    }
}

impl States for [u64] {
    #[inline(always)]
    fn of(&self, position: u32) -> usize {
        (self[position as usize / 64] >> (position % 64) & 1) as usize
    }
}

/// One thread's own byte a node. Cores pass the states as bits, an eighth of the traffic.
#[derive(Default)]
struct OwnCopy {
    step: Option<usize>,
    states: Vec<[[u8; 8]; 8]>,
}

impl OwnCopy {
    fn at(&mut self, step: usize, packed: &[u64]) -> &[u8] {
        if self.step.replace(step) != Some(step) {
            self.states.clear();
            self.states.extend(packed.iter().map(|word| word.to_le_bytes().map(unpack)));
        }
        self.states.as_flattened().as_flattened()
    }
}

/// Some nodes of one degree, with a census of their own so that threads share nothing.
struct Piece<'a> {
    class: &'a DegreeClass,
    positions: Range<usize>,
    neighbors: &'a [u32],
    transitions: &'a [u8],
    /// Two counts a slot, used in turn, so that an increment seldom waits for the one before.
    counts: Vec<[u64; 2]>,
}

/// Returns the count of each slot.
pub(super) fn evolve(neighbors: &[u32], mut run: Run<'_, '_>) -> Vec<u64> {
    let mut pieces = Vec::new();
    for class in &run.by_degree.classes {
        for positions in class.chunks((PIECE_WORK / (class.degree as usize + 1)).max(16)) {
            let neighbors = &neighbors[class.neighbors(&positions)];
            let transitions = &run.transitions[class.slots()];
            let counts = vec![[0; 2]; transitions.len()];
            pieces.push(Piece { class, positions, neighbors, transitions, counts });
        }
    }
    let nodes = &run.by_degree.nodes;
    let threaded = nodes.len() + neighbors.len() >= THREADED_WORK;

    let mut now: Vec<u8> = nodes.iter().map(|&node| run.start[node as usize].into()).collect();
    now.resize(nodes.len().next_multiple_of(64).max(SMALL_NODES), 0);
    let (mut next, mut packed) = (now.clone(), Vec::new());
    let threads = if threaded { rayon::current_num_threads() } else { 1 };
    let copies: Vec<Mutex<OwnCopy>> = (0..threads).map(|_| Mutex::default()).collect();
    for step in 0..run.schedule.steps() {
        if step == run.schedule.transient() {
            pieces.iter_mut().for_each(|piece| piece.counts.fill([0; 2]));
        }
        if let Some(recorder) = run.recorder.as_mut().filter(|_| step >= run.schedule.transient()) {
            recorder.push(now.as_chunks().0.iter().map(pack));
        }
        let (pieces, next_states) = (&mut pieces[..], &mut next[..]);
        if let Ok(small) = <&[u8; SMALL_NODES]>::try_from(&now[..]) {
            for_each_piece(pieces, next_states, threaded, |piece, next| {
                piece.advance(small, &now, next)
            });
        } else if copies.len() == 1 && nodes.len() < PACKED_NODES {
            for_each_piece(pieces, next_states, false, |piece, next| {
                piece.advance(&now[..], &now, next)
            });
        } else {
            now.as_chunks().0.par_iter().with_min_len(1024).map(pack).collect_into_vec(&mut packed);
            for_each_piece(pieces, next_states, threaded, |piece, next| {
                if nodes.len() >= PACKED_NODES {
                    return piece.advance(&packed[..], &now, next);
                }
                let own = &copies[rayon::current_thread_index().unwrap_or(0) % copies.len()];
                let mut copy = own.lock().unwrap_or_else(PoisonError::into_inner);
                piece.advance(copy.at(step, &packed), &now, next);
            });
        }
        std::mem::swap(&mut now, &mut next);
    }

    let mut counts = vec![0; run.transitions.len()];
    for piece in pieces {
        for (total, [even, odd]) in counts[piece.class.slots()].iter_mut().zip(piece.counts) {
            *total += even + odd;
        }
    }
    counts
}

/// Gives `advance` each piece with its part of `next`.
fn for_each_piece(
    pieces: &mut [Piece<'_>],
    mut next: &mut [u8],
    threaded: bool,
    advance: impl Fn(&mut Piece<'_>, &mut [u8]) + Sync,
) {
    let work = pieces.iter_mut().map(|piece| {
        let own;
        (own, next) = std::mem::take(&mut next).split_at_mut(piece.positions.len());
        (piece, own)
    });
    if threaded {
        let work: Vec<_> = work.collect();
        work.into_par_iter().with_max_len(4).for_each(|(piece, next)| advance(piece, next));
    } else {
        work.for_each(|(piece, next)| advance(piece, next));
    }
}

impl Piece<'_> {
    fn advance<S: States + ?Sized>(&mut self, states: &S, now: &[u8], next: &mut [u8]) {
        let degree = self.class.degree as usize;
        unroll_by_degree!(
            degree,
            advance_unrolled::<S>(self, states, now, next),
            advance(degree, self, states, now, next)
        );
    }
}

#[inline(never)]
fn advance_unrolled<S: States + ?Sized, const DEGREE: usize>(
    piece: &mut Piece<'_>,
    states: &S,
    now: &[u8],
    next: &mut [u8],
) {
    advance(DEGREE, piece, states, now, next);
}

#[inline(always)]
fn advance<S: States + ?Sized>(
    degree: usize,
    piece: &mut Piece<'_>,
    states: &S,
    now: &[u8],
    next: &mut [u8],
) {
    let slots = 2 * (degree + 1);
    let (counts, transitions) = (&mut piece.counts[..slots], &piece.transitions[..slots]);
    let own = &now[piece.positions.clone()];
    // First the scattered reads alone, so that many are in flight at once; then the rest.
    let mut lists = piece.neighbors;
    let mut alive = [0u32; 64];
    for (next, own) in next.chunks_mut(64).zip(own.chunks(64)) {
        for alive in &mut alive[..own.len()] {
            let neighbors;
            (neighbors, lists) = lists.split_at(degree);
            let mut sum = 0;
            for line in neighbors.chunks(16) {
                if S::LARGE {
                    // Among the scattered reads, the CPU loses track of this stream.
                    prefetch_index(line, PREFETCH_DISTANCE);
                }
                sum += line.iter().map(|&other| states.of(other)).sum::<usize>();
            }
            *alive = sum as u32;
        }
        for (index, ((next, &state), &alive)) in next.iter_mut().zip(own).zip(&alive).enumerate() {
            let slot = 2 * alive as usize + usize::from(state);
            counts[slot][index % 2] += 1;
            *next = transitions[slot];
        }
    }
}
