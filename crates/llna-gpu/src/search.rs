//! A search on the device, in batches that overlap with the host's work.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use llna_core::{HistogramPlan, LaneBits, RuleBlock};

use crate::division::Division;
use crate::run::{Batch, Run};
use crate::{Gpu, GpuError};

impl Gpu {
    /// Computes [`HistogramPlan::run`] for every block of rules and every network with its start.
    ///
    /// `consume` gets the batches in order, each with the index of its first block, until it
    /// breaks. It runs on the calling thread, while the device works on the next batch. A batch
    /// takes up to 64 MiB, or what one block needs, and the host holds three at a time.
    pub fn histograms(
        &self,
        networks: &[(HistogramPlan, Vec<LaneBits>)],
        blocks: &[RuleBlock],
        mut consume: impl FnMut(usize, Batch) -> ControlFlow<()>,
    ) -> Result<(), GpuError> {
        let division = Division::new(networks, blocks.len(), &self.limits)?;
        let run = &Run::new(self, &division)?;
        let batches = || blocks.chunks(division.blocks).enumerate();
        thread::scope(|scope| {
            // Without a buffer, batch n + 2 starts only when batch n has left their common side.
            let (sender, computed) = mpsc::sync_channel(0);
            let feed = move || {
                for (index, blocks) in batches() {
                    let outcome = run.compute(blocks, index % 2);
                    let failed = outcome.is_err();
                    if sender.send(outcome).is_err() || failed {
                        break;
                    }
                }
            };
            let feeder =
                thread::Builder::new().spawn_scoped(scope, feed).map_err(GpuError::device)?;
            let deliver = || {
                for ((index, blocks), outcome) in batches().zip(computed) {
                    outcome?;
                    if consume(index * division.blocks, run.read(blocks.len(), index % 2)?)
                        .is_break()
                    {
                        break;
                    }
                }
                Ok(())
            };
            let outcome = deliver();
            run.abandon();
            feeder.join().or(Err(GpuError::device("its driver failed")))?;
            outcome
        })
    }
}
