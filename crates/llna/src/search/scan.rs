//! Giving every candidate rule its cheap score, block by block.

use std::time::{Duration, Instant};

use llna_core::{Ensemble, Graph, HistogramPlan, LANES, LaneBits, RuleBlock, Starts};
use rayon::prelude::*;

use super::score::{BINS, scores};
use super::{Device, Part, Search, Shard};
use crate::classes::pick;
use crate::host::advance;
use crate::{Error, Host};

/// The most work that an interruption loses, beyond the blocks in flight.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(3);
/// Blocks that each thread gets between two chances to save a checkpoint.
const BLOCKS_PER_THREAD: usize = 4;

/// A network with its start, ready to run.
type Prepared = (HistogramPlan, Vec<LaneBits>);
/// Takes the scores of the next blocks.
type Deliver<'a> = dyn FnMut(Vec<[f32; LANES]>) + 'a;

impl Search {
    /// Scores one part of the rules, resuming from the `host`'s checkpoint and saving new ones.
    pub fn scan(&self, part: Part, host: &dyn Host) -> Result<Shard, Error> {
        let (name, rules) = (self.shard_name(part), &self.rules[part.of(self.rules.len())]);
        let saved = host.load_checkpoint(&name).and_then(|bytes| Shard::from_bytes(&bytes).ok());
        let fresh = Shard { fingerprint: self.fingerprint, part, scores: Vec::new() };
        let mut shard = saved
            .filter(|saved| (saved.fingerprint, saved.part) == (fresh.fingerprint, part))
            .filter(|saved| saved.scores.len() <= rules.len())
            .unwrap_or(fresh);
        let (done, left) = rules.split_at(shard.scores.len());
        if !done.is_empty() {
            host.note(&format!("resuming after {} of {} rules", done.len(), rules.len()));
        }

        let networks: Vec<_> = self
            .scanned
            .par_iter()
            .map(|&place| self.prepare(&self.graphs[place]))
            .collect::<Result<_, _>>()?;
        let blocks: Vec<_> =
            left.par_chunks(LANES).map(RuleBlock::new).collect::<Result<_, _>>()?;
        let (mut last_saved, mut any_saved) = (Instant::now(), !done.is_empty());
        let mut deliver = |scores: Vec<[f32; LANES]>| {
            shard
                .scores
                .extend(scores.as_flattened().iter().take(rules.len() - shard.scores.len()));
            if last_saved.elapsed() >= CHECKPOINT_INTERVAL {
                host.save_checkpoint(&name, Some(&shard.to_bytes()));
                (last_saved, any_saved) = (Instant::now(), true);
            }
        };
        let outcome = match self.device {
            Device::Cpu => self.scan_on_cpu(&networks, &blocks, host, &mut deliver),
            Device::Gpu => self.scan_on_gpu(&networks, &blocks, host, &mut deliver),
        };
        if any_saved || (outcome.is_err() && !shard.scores.is_empty()) {
            host.save_checkpoint(&name, Some(&shard.to_bytes()));
        }
        outcome.map(|()| shard)
    }

    fn prepare(&self, graph: &Graph) -> Result<Prepared, Error> {
        let ensemble = Ensemble::new(graph);
        let start = ensemble.same_start(&Starts::new(graph, self.evolution.seed).deal(0))?;
        Ok((HistogramPlan::new(ensemble, BINS, self.evolution.schedule)?, start))
    }

    fn scan_on_cpu(
        &self,
        networks: &[Prepared],
        blocks: &[RuleBlock],
        host: &dyn Host,
        deliver: &mut Deliver<'_>,
    ) -> Result<(), Error> {
        host.begin("Scanning rules", blocks.len() * networks.len());
        let classes = pick(&self.classes, &self.scanned);
        let score = |block: &RuleBlock| {
            let run = |(plan, start): &Prepared| {
                let histograms = plan.run(block, start)?;
                advance(host, 1).map(|()| histograms)
            };
            // Idle threads take single networks, so none waits long at the end of a batch.
            let histograms: Result<Vec<_>, _> =
                networks.par_iter().with_max_len(1).map(run).collect();
            Ok(scores(&histograms?, &classes))
        };
        for batch in blocks.chunks(BLOCKS_PER_THREAD * rayon::current_num_threads()) {
            deliver(batch.par_iter().map(score).collect::<Result<_, Error>>()?);
        }
        Ok(())
    }

    #[cfg(feature = "gpu")]
    fn scan_on_gpu(
        &self,
        networks: &[Prepared],
        blocks: &[RuleBlock],
        host: &dyn Host,
        deliver: &mut Deliver<'_>,
    ) -> Result<(), Error> {
        let failed = |error: llna_gpu::GpuError| Error::Gpu(error.to_string());
        let gpu = llna_gpu::Gpu::open().map_err(failed)?;
        let kind = if gpu.is_software() { ", a software driver that runs on the CPU" } else { "" };
        host.note(&format!("scanning on {}{kind}", gpu.name()));
        host.begin("Scanning rules", blocks.len());
        let classes = pick(&self.classes, &self.scanned);
        gpu.histograms(networks, blocks, |_, batch| {
            deliver(batch.par_iter().map(|block| scores(block, &classes)).collect());
            host.advance(batch.len())
        })
        .map_err(failed)?;
        advance(host, 0)
    }

    #[cfg(not(feature = "gpu"))]
    fn scan_on_gpu(
        &self,
        _: &[Prepared],
        _: &[RuleBlock],
        _: &dyn Host,
        _: &mut Deliver<'_>,
    ) -> Result<(), Error> {
        Err(Error::Gpu("this build has no GPU support; build it with `--features gpu`".into()))
    }
}
