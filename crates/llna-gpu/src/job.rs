//! A network as the shader's tables and tasks.

use std::iter;
use std::ops::Range;

use bytemuck::cast_slice;
use llna_core::{Counter, HistogramPlan, LaneBits, LaneCounts};

use crate::kernel::{MAX_CUTS, TILE, Task, WORDS};

/// An entry of the shader's `tables`.
pub type Entry = [u32; 4];

/// Reading this many neighbours takes about as long as the rest of a node's update and tally.
const NEIGHBORS_A_COST: usize = 64;

/// One evolution of a network, with as many of its counters as a workgroup holds.
pub struct Job<'a> {
    /// The network's place among those given.
    pub network: usize,
    pub counters: Vec<Counter>,
    plan: &'a HistogramPlan,
    start: &'a [LaneBits],
    cuts: Vec<usize>,
}

impl<'a> Job<'a> {
    /// The jobs that between them fill every counter that the plan's bins need.
    pub fn split(network: usize, plan: &'a HistogramPlan, start: &'a [LaneBits]) -> Vec<Self> {
        let mut jobs: Vec<Self> = Vec::new();
        for counter @ (cut, _) in plan.counters() {
            let has_room = |job: &&mut Self| {
                job.counters.len() < TILE && (job.cuts.len() < MAX_CUTS || job.cuts.contains(&cut))
            };
            if let Some(job) = jobs.last_mut().filter(has_room) {
                job.counters.push(counter);
                job.cuts.push(cut);
                job.cuts.dedup();
            } else {
                jobs.push(Self { network, counters: vec![counter], plan, start, cuts: vec![cut] });
            }
        }
        jobs
    }

    /// The dead nodes put in front to fill the first tile. There is always one, to fill lists with.
    fn padding(&self) -> usize {
        TILE - self.start.len() % TILE
    }

    fn nodes(&self) -> usize {
        self.padding() + self.start.len()
    }

    /// The bytes of the present and the next state, for each block of rules.
    pub fn state_bytes(&self) -> usize {
        2 * self.nodes() * size_of::<LaneBits>()
    }

    /// The bytes of the counts, for each block of rules.
    pub fn count_bytes(&self) -> usize {
        self.counters.len() * size_of::<LaneCounts>()
    }

    /// The bytes that [`Job::write_tables`] adds.
    pub fn table_bytes(&self) -> usize {
        let thresholds = (self.plan.degrees().len() + 1) * (2 + self.cuts.len().div_ceil(4));
        let lists = self.plan.degrees().map(|d| d.positions.len() * list_entries(d.degree));
        (thresholds + lists.sum::<usize>() + self.nodes() + TILE) * size_of::<Entry>()
            + self.nodes() * size_of::<LaneBits>()
    }

    /// Appends the tables, and returns a task that points to them and has yet to be given tiles.
    pub fn write_tables(&self, tables: &mut Vec<Entry>) -> Task {
        let (padding, cut_fours) = (self.padding(), self.cuts.len().div_ceil(4));
        let place = |tables: &Vec<Entry>| tables.len() as u32;

        // Padding has no neighbours, reaches no threshold, and has its next state masked out.
        let mut nodes = vec![[0, 0, place(tables), 0]; padding];
        tables.extend(iter::repeat_n([1; 4], 2 + cut_fours));
        for table in self.plan.degrees() {
            let (degree, thresholds) = (table.degree as usize, place(tables));
            append(tables, 2, table.rule_thresholds.iter().copied());
            append(tables, cut_fours, self.cuts.iter().map(|&cut| table.cut_thresholds[cut]));
            for node in 0..table.positions.len() {
                nodes.push([table.degree, place(tables), thresholds, u32::MAX]);
                let neighbors = table.neighbors[node * degree..][..degree].iter();
                let words = neighbors.map(|&position| (position + padding as u32) * WORDS as u32);
                append(tables, list_entries(table.degree), words);
            }
        }
        let node_table = place(tables);
        tables.extend(nodes);

        let counter_table = place(tables);
        let selections = self.counters.iter().flat_map(|&(cut, state)| {
            let row = self.cuts.partition_point(|&earlier| earlier < cut);
            [row as u32, if state { 0 } else { u32::MAX }, 0, 0]
        });
        append(tables, TILE, selections);

        let start_table = place(tables);
        tables.extend_from_slice(cast_slice(&vec![LaneBits::default(); padding]));
        tables.extend_from_slice(cast_slice(self.start));

        Task {
            nodes: self.nodes() as u32,
            steps: self.plan.schedule().steps() as u32,
            transient: self.plan.schedule().transient() as u32,
            cut_fours: cut_fours as u32,
            counters: self.counters.len() as u32,
            node_table,
            counter_table,
            start_table,
            ..Task::default()
        }
    }

    /// Gives `task` its tiles, so that a round costs a workgroup at most `budget`, or one tile.
    /// A tile of low degrees costs 1.
    ///
    /// A small network stays with one workgroup for many steps. A large one is shared among many,
    /// which must all finish a step, and so a dispatch, before any starts the next.
    pub fn tasks(&self, task: Task, budget: usize) -> Vec<Task> {
        let mut costs = vec![1; self.nodes() / TILE];
        for table in self.plan.degrees() {
            let Range { start, end } = table.positions;
            let tiles = (start + self.padding()) / TILE..(end + self.padding()).div_ceil(TILE);
            costs[tiles].fill(1 + table.degree as usize / NEIGHBORS_A_COST);
        }
        let steps_a_round = (budget / costs.iter().sum::<usize>()) as u32;
        if steps_a_round >= 2 {
            return vec![Task { end_tile: costs.len() as u32, steps_a_round, ..task }];
        }
        // Short runs, so that a lone large network still fills the device.
        let (mut tasks, mut spent) = (Vec::<Task>::new(), 0);
        for (tile, cost) in (0..).zip(costs) {
            spent += cost;
            match tasks.last_mut() {
                Some(last) if spent <= budget / 4 => last.end_tile = tile + 1,
                _ => {
                    tasks.push(Task {
                        first_tile: tile,
                        end_tile: tile + 1,
                        steps_a_round: 1,
                        ..task
                    });
                    spent = cost;
                }
            }
        }
        tasks
    }
}

/// The shader reads eight neighbours at a time.
fn list_entries(degree: u32) -> usize {
    2 * (degree as usize).div_ceil(8)
}

/// Appends `entries` entries that hold `values`, then zeros.
fn append(tables: &mut Vec<Entry>, entries: usize, values: impl Iterator<Item = u32>) {
    let first = tables.len();
    tables.resize(first + entries, [0; 4]);
    for (slot, value) in tables[first..].as_flattened_mut().iter_mut().zip(values) {
        *slot = value;
    }
}
