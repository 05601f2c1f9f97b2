//! Comparisons with the CPU. They sit inside the crate to force small limits and faults.

use std::io::Write;
use std::ops::ControlFlow;

use llna_core::{Bins, Ensemble, Graph, HistogramPlan, LANES, LaneBits, Rule, RuleBlock, Schedule};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::division::{Division, Network};
use crate::limits::Limits;
use crate::{Gpu, GpuError};

const SEARCH_BINS: [usize; 2] = [10, 20];

fn open() -> Option<Gpu> {
    let required = std::env::var_os("LLNA_REQUIRE_GPU").is_some_and(|value| value == "1");
    match Gpu::open() {
        Err(error @ GpuError::NoAdapter) if !required => {
            // The test harness hides `eprintln!`, but not this.
            writeln!(std::io::stderr(), "skipped: {error}").unwrap();
            None
        }
        opened => Some(opened.unwrap()),
    }
}

/// Random edges among `nodes`, and for each of `hubs` one more node with that degree.
fn graph(nodes: u32, edges: usize, hubs: &[u32]) -> Graph {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(nodes.into());
    let mut node = || random.random_range(0..nodes);
    let mut edges: Vec<_> = (0..edges).map(|_| (node(), node())).collect();
    for (hub, &degree) in (nodes..).zip(hubs) {
        edges.extend((0..degree).map(|node| (hub, node)));
    }
    Graph::from_edges(nodes as usize + hubs.len(), edges).unwrap()
}

/// Each lane has a start of its own, from all dead in the first lane to all alive in the last.
fn network(graph: &Graph, bins: [usize; 2], steps: usize, transient: usize) -> Network {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut bit = |lane| random.random_range(0..LANES - 1) < lane;
    let start = graph.nodes().map(|_| LaneBits::from_fn(&mut bit)).collect();
    let (bins, schedule) =
        (bins.map(|count| Bins::new(count).unwrap()), Schedule::new(steps, transient));
    (HistogramPlan::new(Ensemble::new(graph), bins, schedule.unwrap()).unwrap(), start)
}

fn blocks(count: usize) -> Vec<RuleBlock> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut rule = |_| Rule::from_index(random.random_range(0..Rule::COUNT));
    (0..count)
        .map(|_| RuleBlock::new(&std::array::from_fn::<_, LANES, _>(&mut rule)).unwrap())
        .collect()
}

/// Returns the number of batches.
fn assert_equals_cpu(gpu: &Gpu, networks: &[Network], blocks: &[RuleBlock]) -> usize {
    let (mut done, mut batches) = (0, 0);
    let compare = |first_block, batch: crate::Batch| {
        assert_eq!(first_block, done);
        for histograms in batch {
            assert_eq!(histograms.len(), networks.len());
            for (index, ((plan, start), found)) in networks.iter().zip(histograms).enumerate() {
                let expected = plan.run(&blocks[done], start).unwrap();
                assert!(found == expected, "block {done} differs on network {index}");
            }
            done += 1;
        }
        batches += 1;
        ControlFlow::Continue(())
    };
    gpu.histograms(networks, blocks, compare).unwrap();
    assert_eq!(done, blocks.len());
    batches
}

fn refusal(gpu: &Gpu, networks: &[Network]) -> GpuError {
    gpu.histograms(networks, &blocks(1), |_, _| panic!("nothing should be delivered")).unwrap_err()
}

#[test]
fn the_published_schedule_equals_the_cpu() {
    let Some(gpu) = open() else { return };
    let graphs = [graph(500, 2000, &[]), graph(10, 14, &[]), graph(120, 100, &[20, 90])];
    assert_equals_cpu(&gpu, &graphs.map(|graph| network(&graph, SEARCH_BINS, 350, 20)), &blocks(2));
}

#[test]
fn tiny_networks_isolated_nodes_and_whole_tiles_equal_the_cpu() {
    let Some(gpu) = open() else { return };
    let sizes = [(0, 0), (1, 0), (2, 5), (31, 9), (32, 60), (33, 400), (64, 0)];
    let networks =
        sizes.map(|(nodes, edges)| network(&graph(nodes, edges, &[]), SEARCH_BINS, 9, 0));
    assert_equals_cpu(&gpu, &networks, &blocks(1));
    assert_equals_cpu(&gpu, &networks[..1], &blocks(2));
    assert_equals_cpu(&gpu, &[], &blocks(2));
    assert_eq!(assert_equals_cpu(&gpu, &networks, &[]), 0);
}

#[test]
fn degrees_around_each_change_of_width_equal_the_cpu() {
    let Some(gpu) = open() else { return };
    let hubs = [7, 8, 9, 14, 15, 16, 17, 127, 128, 254, 255, 256, 257, 512, 4094, 4095, 4096];
    assert_equals_cpu(&gpu, &[network(&graph(4200, 3000, &hubs), SEARCH_BINS, 5, 0)], &blocks(1));
}

#[test]
fn a_large_network_with_the_software_drivers_highest_degree_equals_the_cpu() {
    let Some(gpu) = open() else { return };
    let large = graph(1 << 18, 100_000, &[65_535, 1 << 18]);
    assert_equals_cpu(&gpu, &[network(&large, SEARCH_BINS, 2, 0)], &blocks(1));
}

#[test]
fn more_blocks_than_a_whole_search_equal_the_cpu() {
    let Some(gpu) = open() else { return };
    assert_equals_cpu(&gpu, &[network(&graph(10, 20, &[]), SEARCH_BINS, 2, 1)], &blocks(513));
}

#[test]
fn a_counter_holds_a_whole_dispatch() {
    let Some(gpu) = open() else { return };
    // Without rules all die, so one counter takes every cell.
    let networks = [network(&graph(31, 40, &[]), SEARCH_BINS, 600, 0)];
    assert_equals_cpu(&gpu, &networks, &[RuleBlock::new(&[]).unwrap()]);
}

#[test]
fn other_bins_equal_the_cpu() {
    let Some(gpu) = open() else { return };
    let graph = graph(300, 900, &[100, 200, 299]);
    let networks = [[1, 1], [7, 13], [40, 100]].map(|bins| network(&graph, bins, 6, 2));
    assert_equals_cpu(&gpu, &networks, &blocks(1));
}

#[test]
fn the_search_bins_take_one_evolution_and_thirty_counters() {
    let (plan, start) = network(&graph(400, 600, &[10, 33, 100, 101, 399]), SEARCH_BINS, 2, 0);
    let jobs = crate::job::Job::split(0, &plan, &start);
    assert_eq!(jobs.iter().map(|job| job.counters.len()).collect::<Vec<_>>(), [30]);
}

#[test]
fn small_limits_change_nothing() {
    let Some(mut gpu) = open() else { return };
    let graphs =
        [graph(700, 2000, &[300]), graph(40, 90, &[]), graph(500, 900, &[]), graph(9, 9, &[])];
    let networks: Vec<_> =
        (5..).zip(&graphs).map(|(steps, graph)| network(graph, SEARCH_BINS, steps, 3)).collect();
    let roomy = gpu.limits;
    // Each with the batches and groups that it must cause.
    for (limits, batches, groups) in [
        (Limits { batch_bytes: 500_000, ..roomy }, 3, 1),
        (Limits { state_bytes: 1, ..roomy }, 5, 4),
        (Limits { buffer_bytes: 130_000, batch_bytes: 1, ..roomy }, 5, 2),
        (Limits { workgroups: 6, tiles: 12, ..roomy }, 2, 1),
        (Limits { tiles: 1, ..roomy }, 1, 1),
    ] {
        gpu.limits = limits;
        assert_eq!(
            Division::new(&networks, 5, &limits).unwrap().groups.len(),
            groups,
            "{limits:?}"
        );
        assert_eq!(assert_equals_cpu(&gpu, &networks, &blocks(5)), batches, "{limits:?}");
    }
}

#[test]
fn a_break_ends_the_search_and_leaves_the_gpu_usable() {
    let Some(mut gpu) = open() else { return };
    gpu.limits.batch_bytes = 1;
    let networks = [network(&graph(50, 99, &[]), SEARCH_BINS, 9, 1)];
    let mut calls = 0;
    let stop = |_, _| {
        calls += 1;
        ControlFlow::Break(())
    };
    gpu.histograms(&networks, &blocks(6), stop).unwrap();
    assert_eq!(calls, 1);
    assert_equals_cpu(&gpu, &networks, &blocks(2));
}

#[test]
fn what_does_not_fit_is_refused() {
    let Some(mut gpu) = open() else { return };
    let mut networks = [network(&graph(50, 0, &[40]), SEARCH_BINS, 3, 1)];
    gpu.limits.buffer_bytes = 1000;
    assert!(matches!(refusal(&gpu, &networks), GpuError::TooLarge { network: 0, limit: 1000, .. }));
    gpu.limits.degree = 39;
    assert_eq!(refusal(&gpu, &networks), GpuError::Degree { network: 0, degree: 40, limit: 39 });
    networks[0].1.pop();
    assert_eq!(
        refusal(&gpu, &networks),
        GpuError::StateCount { network: 0, states: 50, nodes: 51 }
    );
}

#[test]
fn a_lost_device_is_an_error() {
    let Some(mut gpu) = open() else { return };
    gpu.limits.batch_bytes = 1;
    let networks = [network(&graph(50, 99, &[]), SEARCH_BINS, 9, 1)];
    let lose = |_, _| {
        gpu.device.destroy();
        ControlFlow::Continue(())
    };
    let outcome = gpu.histograms(&networks, &blocks(6), lose);
    assert!(matches!(outcome, Err(GpuError::Device(_))), "{outcome:?}");
    assert!(matches!(refusal(&gpu, &networks), GpuError::Device(_)));
}
