//! A search's buffers on the device, and the dispatches of a batch.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use bytemuck::{bytes_of, cast_slice, try_cast_slice};
use llna_core::{LaneBits, LaneCounts, RuleBlock};
use rayon::prelude::*;
use wgpu::{Buffer, BufferUsages, CommandEncoder, SubmissionIndex};

use crate::division::{Division, Group};
use crate::kernel::{BLOCK_WORKGROUPS, Dispatch, Task};
use crate::{Gpu, GpuError};

/// The histograms of some blocks of rules, indexed by block, network and bin.
pub type Batch = Vec<Vec<Vec<LaneCounts>>>;

/// Enough submissions to keep a device busy, and far fewer than Metal's limit.
const MAX_QUEUED: usize = 16;

pub struct Run<'a> {
    gpu: &'a Gpu,
    division: &'a Division<'a>,
    dispatch: Buffer,
    rules: Buffer,
    counts: Buffer,
    groups: Vec<LoadedGroup>,
    /// Set when nobody waits for the batch in progress.
    abandoned: AtomicBool,
}

struct LoadedGroup {
    tasks: Vec<Task>,
    bindings: wgpu::BindGroup,
    /// The host reads one batch from one while the device fills the other.
    read_back: [Buffer; 2],
}

impl<'a> Run<'a> {
    pub fn new(gpu: &'a Gpu, division: &'a Division<'a>) -> Result<Self, GpuError> {
        use BufferUsages as Usage;
        let buffer = |bytes: usize, usage| {
            let size = bytes as u64;
            let wanted =
                wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
            let buffer = gpu.device.create_buffer(&wanted);
            gpu.check().map(|()| buffer)
        };
        let filled = |bytes: &[u8]| {
            let buffer = buffer(bytes.len(), Usage::STORAGE | Usage::COPY_DST)?;
            gpu.queue.write_buffer(&buffer, 0, bytes);
            Ok::<_, GpuError>(buffer)
        };
        let count_bytes = |group: &Group| group.count_bytes(division.blocks);
        let most_counts = division.groups.iter().map(count_bytes).max().unwrap_or(0);
        let most_states = division.groups.iter().map(|group| group.state_bytes).max().unwrap_or(0);
        let rule_bytes = division.blocks * size_of::<[[LaneBits; 9]; 2]>();

        let dispatch = buffer(size_of::<Dispatch>(), Usage::UNIFORM | Usage::COPY_DST)?;
        let rules = buffer(rule_bytes, Usage::STORAGE | Usage::COPY_DST)?;
        let states = buffer(most_states, Usage::STORAGE)?;
        let counts = buffer(most_counts, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST)?;
        let mut groups = Vec::new();
        for group in &division.groups {
            let (tables, tasks) = group.tables_and_tasks(division.blocks, &gpu.limits);
            let (task_list, tables) = (filled(cast_slice(&tasks))?, filled(cast_slice(&tables))?);
            let entries: Vec<_> = (0..)
                .zip([&dispatch, &task_list, &tables, &rules, &states, &counts])
                .map(|(binding, buffer)| wgpu::BindGroupEntry {
                    binding,
                    resource: buffer.as_entire_binding(),
                })
                .collect();
            let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &gpu.pipeline.get_bind_group_layout(0),
                entries: &entries,
            });
            let readable = || buffer(count_bytes(group), Usage::MAP_READ | Usage::COPY_DST);
            groups.push(LoadedGroup { tasks, bindings, read_back: [readable()?, readable()?] });
            // Frees the upload's copy before the next is made.
            gpu.wait(gpu.queue.submit([]))?;
        }
        Ok(Self {
            gpu,
            division,
            dispatch,
            rules,
            counts,
            groups,
            abandoned: AtomicBool::new(false),
        })
    }

    /// Makes [`Run::compute`] return early, with counts that must not be read.
    pub fn abandon(&self) {
        self.abandoned.store(true, Ordering::Relaxed);
    }

    /// Runs `blocks`, and returns when their counts can be read from `side`, 0 or 1.
    pub fn compute(&self, blocks: &[RuleBlock], side: usize) -> Result<(), GpuError> {
        let Gpu { queue, pipeline, limits, .. } = self.gpu;
        let rules: Vec<_> = blocks.iter().map(|block| *block.next_states()).collect();
        queue.write_buffer(&self.rules, 0, cast_slice(&rules));
        let width = blocks.len() * BLOCK_WORKGROUPS;
        let height = (limits.workgroups / width).max(1);
        let mut queued = VecDeque::new();
        for (group, loaded) in self.division.groups.iter().zip(&self.groups) {
            let bytes = group.count_bytes(blocks.len()) as u64;
            self.submit(&mut queued, |commands| {
                commands.clear_buffer(&self.counts, 0, Some(bytes))
            })?;
            for round in 0..=loaded.tasks.first().map_or(0, Task::last_round) {
                let running = loaded.tasks.partition_point(|task| task.last_round() >= round);
                for first in (0..running).step_by(height) {
                    if self.abandoned.load(Ordering::Relaxed) {
                        return self.gpu.wait(None);
                    }
                    let (first_task, block_counters) = (first as u32, group.counters as u32);
                    let dispatch = Dispatch { round, first_task, block_counters, unused: 0 };
                    queue.write_buffer(&self.dispatch, 0, bytes_of(&dispatch));
                    self.submit(&mut queued, |commands| {
                        let mut pass = commands.begin_compute_pass(&Default::default());
                        pass.set_pipeline(pipeline);
                        pass.set_bind_group(0, &loaded.bindings, &[]);
                        pass.dispatch_workgroups(
                            width as u32,
                            height.min(running - first) as u32,
                            1,
                        );
                    })?;
                }
            }
            self.submit(&mut queued, |commands| {
                commands.copy_buffer_to_buffer(&self.counts, 0, &loaded.read_back[side], 0, bytes);
            })?;
        }
        self.map(side)
    }

    /// Each dispatch is a submission of its own, since watchdogs time submissions.
    fn submit(
        &self,
        queued: &mut VecDeque<SubmissionIndex>,
        record: impl FnOnce(&mut CommandEncoder),
    ) -> Result<(), GpuError> {
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        record(&mut commands);
        let submission = self.gpu.queue.submit([commands.finish()]);
        self.gpu.check()?;
        queued.push_back(submission.ok_or_else(|| GpuError::device("it refused the work"))?);
        if queued.len() > MAX_QUEUED { self.gpu.wait(queued.pop_front()) } else { Ok(()) }
    }

    fn map(&self, side: usize) -> Result<(), GpuError> {
        let (sender, outcomes) = mpsc::channel();
        for group in &self.groups {
            let sender = sender.clone();
            // Nobody listens any more if the wait below has failed.
            let report = move |outcome| drop(sender.send(outcome));
            group.read_back[side].map_async(wgpu::MapMode::Read, .., report);
        }
        drop(sender);
        self.gpu.wait(None)?;
        outcomes.iter().try_for_each(|outcome| outcome.map_err(GpuError::device))
    }

    /// The histograms of the `blocks` blocks that were computed into `side`, which is then free.
    pub fn read(&self, blocks: usize, side: usize) -> Result<Batch, GpuError> {
        let buffers = || self.groups.iter().map(|group| &group.read_back[side]);
        let views: Result<Vec<_>, _> =
            buffers().map(|buffer| buffer.get_mapped_range(..)).collect();
        let views = views.map_err(GpuError::device)?;
        let counts: Result<Vec<&[LaneCounts]>, _> =
            views.iter().map(|view| try_cast_slice(view)).collect();
        let counts = counts.map_err(GpuError::device)?;
        let batch = (0..blocks)
            .into_par_iter()
            .map(|block| self.division.histograms(&counts, block))
            .collect();
        drop(views);
        buffers().for_each(Buffer::unmap);
        self.gpu.check().map(|()| batch)
    }
}
