//! The shader's shape, and the records that it reads.

use bytemuck::{Pod, Zeroable};
use llna_core::LANES;

/// The 32-bit words of automata that a workgroup runs: one 32-byte memory sector a node.
pub const WORDS: usize = 8;
/// The words of a block of rules.
pub const BLOCK_WORDS: usize = LANES / 32;
/// The workgroups that share a block of rules.
pub const BLOCK_WORKGROUPS: usize = BLOCK_WORDS / WORDS;
/// The nodes that a workgroup advances at once, which is also its number of counters.
pub const TILE: usize = 32;
/// The cuts that workgroup memory holds, a multiple of 4. It suffices for 10 and 20 bins.
pub const MAX_CUTS: usize = 20;
/// The most tiles that a thread's counter can take in one dispatch.
pub const MAX_TILES: usize = 255;

/// The shader's text.
pub fn source() -> String {
    let constants =
        [("WORDS", WORDS), ("BLOCK_WORDS", BLOCK_WORDS), ("TILE", TILE), ("MAX_CUTS", MAX_CUTS)];
    let lines = constants.map(|(name, value)| format!("const {name} = {value}u;\n"));
    lines.concat() + include_str!("kernel.wgsl")
}

/// The shader's `Dispatch`.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Dispatch {
    pub round: u32,
    pub first_task: u32,
    pub block_counters: u32,
    pub unused: u32,
}

/// The shader's `Task`.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Task {
    pub first_tile: u32,
    pub end_tile: u32,
    pub nodes: u32,
    pub steps: u32,
    pub transient: u32,
    pub steps_a_round: u32,
    pub cut_fours: u32,
    pub counters: u32,
    pub first_counter: u32,
    pub node_table: u32,
    pub counter_table: u32,
    pub start_table: u32,
    pub state: u32,
}

impl Task {
    /// The last round in which this task has work.
    pub fn last_round(&self) -> u32 {
        self.steps.div_ceil(self.steps_a_round)
    }
}
