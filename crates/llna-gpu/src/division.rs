//! Divides a search into batches of blocks, and its networks into groups that fit the device.

use std::cmp::Reverse;

use llna_core::{Counter, HistogramPlan, LaneBits, LaneCounts};

use crate::GpuError;
use crate::job::{Entry, Job};
use crate::kernel::{BLOCK_WORKGROUPS, Task};
use crate::limits::Limits;

pub type Network = (HistogramPlan, Vec<LaneBits>);

pub struct Division<'a> {
    /// The blocks of a full batch.
    pub blocks: usize,
    pub groups: Vec<Group<'a>>,
    networks: &'a [Network],
    /// For each network, its counters in ascending order, each with its group and place there.
    places: Vec<Vec<(Counter, usize, usize)>>,
}

/// Jobs that run together. Groups take turns in one buffer of states.
#[derive(Default)]
pub struct Group<'a> {
    jobs: Vec<Job<'a>>,
    table_bytes: usize,
    /// For a full batch.
    pub state_bytes: usize,
    /// For each block.
    pub counters: usize,
}

impl<'a> Division<'a> {
    pub fn new(networks: &'a [Network], blocks: usize, limits: &Limits) -> Result<Self, GpuError> {
        let mut jobs = Vec::new();
        for (network, (plan, start)) in networks.iter().enumerate() {
            let (states, nodes) = (start.len(), plan.ensemble().nodes().len());
            if states != nodes {
                return Err(GpuError::StateCount { network, states, nodes });
            }
            let degree = plan.degrees().last().map_or(0, |table| table.degree);
            if degree > limits.degree {
                return Err(GpuError::Degree { network, degree, limit: limits.degree });
            }
            jobs.extend(Job::split(network, plan, start));
        }

        let bins: usize = networks.iter().map(|(plan, _)| plan.bin_count()).sum();
        let counters: usize = jobs.iter().map(|job| job.counters.len()).sum();
        let block_bytes = bins.max(counters).max(1) * size_of::<LaneCounts>();
        let largest_state = jobs.iter().map(Job::state_bytes).max().unwrap_or(1);
        let most = (limits.batch_bytes / block_bytes)
            .min(limits.state_bytes / largest_state)
            .min(limits.workgroups / BLOCK_WORKGROUPS);
        // Equal batches leave no small last one.
        let blocks = blocks.div_ceil(blocks.div_ceil(most.max(1)).max(1)).max(1);

        let places = vec![Vec::new(); networks.len()];
        let mut division = Self { blocks, groups: Vec::new(), networks, places };
        jobs.into_iter().try_for_each(|job| division.add(job, limits))?;
        Ok(division)
    }

    fn add(&mut self, job: Job<'a>, limits: &Limits) -> Result<(), GpuError> {
        let (tables, states) = (job.table_bytes(), self.blocks * job.state_bytes());
        let counts = self.blocks * job.count_bytes();
        let (bytes, limit) = (tables.max(states).max(counts), limits.buffer_bytes);
        if bytes > limit {
            return Err(GpuError::TooLarge { network: job.network, bytes, limit });
        }
        let has_room = |group: &Group| {
            group.table_bytes + tables <= limit
                && group.state_bytes + states <= limits.state_bytes
                && group.count_bytes(self.blocks) + counts <= limit
        };
        if !self.groups.last().is_some_and(has_room) {
            self.groups.push(Group::default());
        }
        let index = self.groups.len() - 1;
        let group = &mut self.groups[index];
        let places = job.counters.iter().zip(group.counters..);
        self.places[job.network].extend(places.map(|(&counter, place)| (counter, index, place)));
        group.table_bytes += tables;
        group.state_bytes += states;
        group.counters += job.counters.len();
        group.jobs.push(job);
        Ok(())
    }

    /// Each network's bins under one `block` of a batch, from each group's `counts`.
    pub fn histograms(&self, counts: &[&[LaneCounts]], block: usize) -> Vec<Vec<LaneCounts>> {
        let histogram = |((plan, _), places): (&Network, &Vec<(Counter, usize, usize)>)| {
            plan.bins_from(|counter| {
                let (_, group, place) = places[places.partition_point(|place| place.0 < counter)];
                &counts[group][block * self.groups[group].counters + place]
            })
        };
        self.networks.iter().zip(&self.places).map(histogram).collect()
    }
}

impl Group<'_> {
    pub fn count_bytes(&self, blocks: usize) -> usize {
        blocks * self.counters * size_of::<LaneCounts>()
    }

    /// The shader's tables and tasks, for batches of up to `blocks`. The tasks that take the most
    /// rounds come first, so that those still running are always in front.
    pub fn tables_and_tasks(&self, blocks: usize, limits: &Limits) -> (Vec<Entry>, Vec<Task>) {
        let mut tables = Vec::with_capacity(self.table_bytes / size_of::<Entry>());
        let (mut tasks, mut state, mut first_counter) = (Vec::new(), 0, 0);
        for job in &self.jobs {
            let task = Task { state, first_counter, ..job.write_tables(&mut tables) };
            tasks.extend(job.tasks(task, limits.tiles));
            state += (blocks * job.state_bytes() / size_of::<u32>()) as u32;
            first_counter += task.counters;
        }
        debug_assert_eq!(size_of_val(&tables[..]), self.table_bytes);
        // Among equals, hubs start first: they finish last.
        tasks.sort_by_key(|task| Reverse((task.last_round(), task.end_tile)));
        (tables, tasks)
    }
}
