//! Every kernel that this CPU can run equals the reference bit for bit.

use llna_core::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Random edges, hubs of falling degree, and a few nodes that stay isolated.
fn network(nodes: u32, mean_degree: u32, hubs: u32, seed: u64) -> Graph {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let linked = nodes - nodes / 30;
    let mut node = || rng.random_range(0..linked);
    let mut edges: Vec<_> = (0..nodes * mean_degree / 2).map(|_| (node(), node())).collect();
    for rank in 1..=hubs {
        let hub = node();
        edges.extend((0..nodes / rank).map(|_| (hub, node())));
    }
    Graph::from_edges(nodes as usize, edges).unwrap()
}

fn networks(nodes: impl Strategy<Value = u32>) -> impl Strategy<Value = Graph> {
    let mean_degree = prop_oneof![4 => 0..20u32, 1 => 20..140u32];
    let hubs = prop_oneof![Just(0), 1..4u32, 4..100u32];
    (nodes, mean_degree, hubs, any::<u64>())
        .prop_map(|(n, k, hubs, seed)| network(n, k, hubs, seed))
}

fn near_vector_sizes() -> impl Strategy<Value = u32> {
    let near = prop::sample::select(vec![32u32, 64, 128, 256, 512, 1024, 2048, 4096]);
    prop_oneof![1 => 1..300u32, 3 => (near, 0..5u32).prop_map(|(size, offset)| size + offset - 2)]
}

fn schedules(most_rows: usize) -> impl Strategy<Value = Schedule> {
    (1..most_rows, 0..5usize).prop_map(|(rows, skip)| Schedule::new(rows + skip, skip).unwrap())
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn assert_one_rule_kernels(graph: &Graph, rule: Rule, schedule: Schedule) {
    let start = Starts::new(graph, 3).deal(rule.index().into());
    let expected = reference::run(graph, rule, &start, schedule).unwrap();
    for path in CpuPath::available() {
        let automaton = Automaton::with_path(graph, path);
        assert!(automaton.record(rule, &start, schedule).unwrap() == expected, "{path:?}");
        assert!(automaton.census(rule, &start, schedule).unwrap() == expected.0, "{path:?}");
    }
}

fn global_histograms(census: &Census, bins: [Bins; 2]) -> Vec<u32> {
    let mut histograms = bins.map(|bins| vec![0; bins.count()]);
    for ((pattern, bins), cells) in Pattern::BOTH.into_iter().zip(bins).zip(&mut histograms) {
        for part in census.degrees() {
            for (state, alive, count) in part.entries() {
                cells[pattern.bin(bins, part.degree(), state, alive)] += count as u32;
            }
        }
    }
    histograms.concat()
}

/// A rule and a start of its own for each lane.
fn lanes(graph: &Graph, seed: u64) -> (Vec<Rule>, Vec<Vec<bool>>, Vec<LaneBits>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let rules = (0..LANES).map(|_| Rule::from_index(rng.random())).collect();
    let dealer = Starts::new(graph, seed);
    let starts: Vec<_> = (0..LANES as u64).map(|lane| dealer.deal(lane)).collect();
    let of_node = |&node: &u32| LaneBits::from_fn(|lane| starts[lane][node as usize]);
    let state = Ensemble::new(graph).nodes().iter().map(of_node).collect();
    (rules, starts, state)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn one_rule(graph in networks(near_vector_sizes()), rule: u32, schedule in schedules(70)) {
        assert_one_rule_kernels(&graph, Rule::from_index(rule), schedule);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn lane_histograms(
        graph in networks(prop_oneof![1..40u32, 40..700u32]),
        bins in [1..45usize, 1..45usize],
        schedule in schedules(25),
        seed: u64,
    ) {
        let bins = bins.map(|count| Bins::new(count).unwrap());
        let (rules, starts, state) = lanes(&graph, seed);
        let automaton = Automaton::new(&graph);
        let expected: Vec<_> = (rules.iter().zip(&starts))
            .map(|(&rule, start)| automaton.census(rule, start, schedule).unwrap())
            .map(|census| global_histograms(&census, bins))
            .collect();
        for path in CpuPath::available() {
            let plan = HistogramPlan::new(Ensemble::with_path(&graph, path), bins, schedule).unwrap();
            let cells = plan.run(&RuleBlock::new(&rules).unwrap(), &state).unwrap();
            for (lane, expected) in expected.iter().enumerate() {
                let found: Vec<_> = cells.iter().map(|bin| bin[lane]).collect();
                prop_assert_eq!(&found, expected, "lane {} on {:?}", lane, path);
            }
        }
    }

    #[test]
    fn lane_steps_and_counts(graph in networks(1..400u32), seed: u64) {
        let (rules, starts, state) = lanes(&graph, seed);
        let second_row = Schedule::new(2, 1).unwrap();
        let expected: Vec<_> = (rules.iter().zip(&starts))
            .map(|(&rule, start)| reference::run(&graph, rule, start, second_row).unwrap().1)
            .collect();
        for path in CpuPath::available() {
            let ensemble = Ensemble::with_path(&graph, path);
            let mut next = vec![LaneBits::splat(true); state.len()];
            ensemble.step(&RuleBlock::new(&rules).unwrap(), &state, &mut next).unwrap();
            for (&node, &bits) in ensemble.nodes().iter().zip(&next) {
                prop_assert_eq!(bits, LaneBits::from_fn(|lane| expected[lane].state(0, node)));
            }
            let alive = |lane| next.iter().filter(|bits| bits.get(lane)).count() as u32;
            let [none, all] = [false, true].map(LaneBits::splat);
            let survives = Transitions { from: all, to: all, to_any: none };
            prop_assert_eq!(survives.count(&next, &next), std::array::from_fn(alive));
        }
    }
}

#[test]
fn long_runs_and_the_empty_graph() {
    let rule = "B135678/S03456".parse().unwrap();
    assert_one_rule_kernels(&network(150, 6, 2, 1), rule, Schedule::new(9000, 7).unwrap());
    assert_one_rule_kernels(&Graph::from_edges(0, []).unwrap(), rule, Schedule::PUBLISHED);
}

#[test]
fn large_networks_at_any_thread_count() {
    let rule = "B01678/S0457".parse().unwrap();
    for (nodes, mean_degree, threads) in [
        (20_000, 6, 1),
        (30_000, 50, 1),
        (70_000, 6, 1),
        (70_000, 6, 3),
        (300_000, 4, 3),
        (2_100_000, 1, 3),
    ] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (graph, schedule) = (network(nodes, mean_degree, 2, 2), Schedule::new(5, 2).unwrap());
        pool.install(|| assert_one_rule_kernels(&graph, rule, schedule));
    }
}

#[test]
fn large_networks_with_near_neighbours() {
    let (nodes, side) = (150_000u32, 300);
    let lattice = (side..nodes).flat_map(|node| [(node - 1, node), (node - side, node)]);
    let hub = (0..nodes).step_by(7).map(|node| (5, node));
    let graph = Graph::from_edges(nodes as usize, lattice.chain(hub)).unwrap();
    assert_one_rule_kernels(
        &graph,
        "B135678/S03456".parse().unwrap(),
        Schedule::new(5, 2).unwrap(),
    );
}

#[test]
fn lane_steps_on_a_network_that_threads_share() {
    let (graph, rule) = (network(80_000, 12, 3, 4), "B01678/S0457".parse().unwrap());
    let start = Starts::new(&graph, 0).deal(0);
    let (_, expected) = reference::run(&graph, rule, &start, Schedule::new(2, 1).unwrap()).unwrap();
    for path in CpuPath::available() {
        let ensemble = Ensemble::with_path(&graph, path);
        let (rules, state) =
            (RuleBlock::new(&[rule; LANES]).unwrap(), ensemble.same_start(&start).unwrap());
        let mut next = state.clone();
        ensemble.step(&rules, &state, &mut next).unwrap();
        let of_node = |&node: &u32| LaneBits::splat(expected.state(0, node));
        assert!(ensemble.nodes().iter().map(of_node).eq(next), "{path:?}");
        assert!(ensemble.step(&rules, &state, &mut []).is_err());
    }
}

#[test]
fn pattern_matrices_hold_each_cells_value() {
    let graph = network(300, 6, 1, 3);
    let (rule, start) = ("B135678/S03456".parse().unwrap(), Starts::new(&graph, 0).deal(0));
    let (_, tep) = reference::run(&graph, rule, &start, Schedule::new(77, 2).unwrap()).unwrap();
    for ((row, node), &state) in tep.states().unwrap().indexed_iter() {
        assert_eq!(state, u8::from(tep.state(row, node as u32)));
    }
    for pattern in Pattern::BOTH {
        let cells = tep.pattern(&graph, pattern).unwrap();
        assert_eq!(cells.dim(), (75, 300));
        for ((row, node), &cell) in cells.indexed_iter() {
            assert_eq!(cell, tep.value(&graph, pattern, row, node as u32));
        }
    }
}

#[test]
fn inverted_neighbours_equal_the_reference() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    for (nodes, mean_degree, hubs) in [(1, 0, 0), (90, 4, 2), (300, 14, 30), (17_000, 3, 1)] {
        let graph = network(nodes, mean_degree, hubs, 1);
        let rules: Vec<_> = (0..LANES).map(|_| Rule::from_index(rng.random())).collect();
        let mut random_rows = |count| Vec::from_iter((0..count).map(|_| LaneBits(rng.random())));
        let (rows, start) = (random_rows(7), random_rows(nodes));
        let type_of = |u: u32, v: u32| (3 * u + v) % 7;
        for path in CpuPath::available() {
            let ensemble = Ensemble::with_path(&graph, path);
            let order = || ensemble.nodes().iter().copied();
            let arcs = order().flat_map(|u| graph.neighbors(u).iter().map(move |&v| (u, v)));
            let types: Vec<_> = arcs.map(|(u, v)| type_of(u, v)).collect();
            let state: Vec<_> = order().map(|node| start[node as usize]).collect();
            let (block, mut next) = (RuleBlock::new(&rules).unwrap(), state.clone());
            let inversions = Inversions::new(&types, &rows).unwrap();
            ensemble.step_inverting(&block, inversions, &state, &mut next).unwrap();
            for lane in (0..LANES).step_by(73) {
                let now: Vec<_> = start.iter().map(|bits| bits.get(lane)).collect();
                let inverts = |u, v| rows[type_of(u, v) as usize].get(lane);
                let expected = reference::step(&graph, rules[lane], &now, inverts);
                let found = next.iter().map(|bits| bits.get(lane));
                assert!(found.eq(order().map(|node| expected[node as usize])), "{path:?}");
            }
        }
    }
    assert!(Inversions::new(&[0, 1], &[LaneBits::default()]).is_err());
}
