//! LLNA and LLNA-BP equal plain implementations on strings.

use std::collections::{BTreeMap, HashSet};

use llna_core::{Automaton, Graph, Rule, Schedule, Starts, Tep};
use llna_features::{BinaryPatterns, Llna};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn runs() -> impl Strategy<Value = (Graph, Tep)> {
    let edges = prop::collection::vec((0..60u32, 0..60u32), 0..150);
    let rows = prop_oneof![12..400usize, Just(64), Just(128)];
    (1..60u32, edges, any::<u32>(), rows).prop_map(|(nodes, edges, rule, rows)| {
        let edges = edges.iter().map(|(u, v)| (u % nodes, v % nodes));
        let graph = Graph::from_edges(nodes as usize, edges).unwrap();
        let (start, schedule) = (Starts::new(&graph, 0).deal(0), Schedule::new(rows, 0).unwrap());
        let run = Automaton::new(&graph).record(Rule::from_index(rule), &start, schedule);
        (graph, run.unwrap().1)
    })
}

fn columns(tep: &Tep) -> Vec<String> {
    let states = tep.states().unwrap();
    states.columns().into_iter().map(|column| column.iter().map(u8::to_string).collect()).collect()
}

fn histogram(bins: usize, values: impl Iterator<Item = usize>) -> Vec<f64> {
    let mut counts = vec![0.0; bins];
    values.for_each(|value| counts[value.min(bins - 1)] += 1.0);
    let total = counts.iter().sum::<f64>().max(1.0);
    counts.iter().map(|count| count / total).collect()
}

fn phrases(column: &str) -> usize {
    let (mut seen, mut start) = (HashSet::new(), 0);
    for end in 1..=column.len() {
        if seen.insert(&column[start..end]) {
            start = end;
        }
    }
    seen.len()
}

fn plain_llna(columns: &[String]) -> Vec<f64> {
    let rows = columns[0].len();
    let entropy = |column: &String| {
        let p = column.matches('1').count() as f64 / rows as f64;
        let bits = -p * p.log2() - (1.0 - p) * (1.0 - p).log2();
        if bits.is_nan() { 0 } else { (20.0 * bits) as usize }
    };
    let words = columns.iter().flat_map(|column| column.split('0')).filter(|word| !word.is_empty());
    // Every word in order of length is the column with the most phrases.
    let richest: String = (2..512u32).map(|word| format!("{word:b}")[1..].to_owned()).collect();
    let most = phrases(&richest[..rows]);
    [
        histogram(20, columns.iter().map(entropy)),
        histogram(20, words.map(|word| (word.len() - 1) / 2)),
        histogram(20, columns.iter().map(|column| 20 * phrases(column) / most)),
    ]
    .concat()
}

fn plain_patterns(graph: &Graph, columns: &[String], window: usize) -> Vec<f64> {
    let mut by_degree = BTreeMap::<u32, Vec<usize>>::new();
    for (node, column) in graph.nodes().zip(columns) {
        let value = |end: usize| usize::from_str_radix(&column[end - window..end], 2).unwrap();
        by_degree.entry(graph.degree(node)).or_default().extend((window..=column.len()).map(value));
    }
    let of = |values: &Vec<usize>| histogram(1 << window, values.iter().copied());
    let linked: Vec<_> = by_degree.range(1..).map(|(_, values)| of(values)).collect();
    let mean = |value: usize| linked.iter().map(|shares| shares[value] / linked.len() as f64).sum();
    let mut vector = of(&by_degree.values().flatten().copied().collect());
    vector.extend((0..1 << window).map(|value| -> f64 { mean(value) }));
    vector
}

fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12),
        "{found:?}\n{expected:?}"
    );
}

proptest! {
    #![proptest_config(Config {
        cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn llna((_, tep) in runs()) {
        assert_close(&Llna::describe(&tep), &plain_llna(&columns(&tep)));
    }

    #[test]
    fn binary_patterns((graph, tep) in runs(), window in 1..=12usize) {
        let found = BinaryPatterns::new(window).unwrap().describe(&graph, &tep).unwrap();
        assert_close(&found, &plain_patterns(&graph, &columns(&tep), window));
    }
}

#[test]
fn binary_patterns_of_a_worked_example() {
    // Under this rule everything dies, so the linked nodes give 1000 and the isolated one 0000.
    let graph = Graph::from_edges(3, [(0, 1)]).unwrap();
    let (rule, schedule) = ("B/S".parse().unwrap(), Schedule::new(4, 0).unwrap());
    let (_, tep) = Automaton::new(&graph).record(rule, &[true, true, false], schedule).unwrap();
    let patterns = BinaryPatterns::new(2).unwrap();
    let expected = [7. / 9., 0., 2. / 9., 0., 2. / 3., 0., 1. / 3., 0.];
    assert_close(&patterns.describe(&graph, &tep).unwrap(), &expected);
    assert_eq!(patterns.column_names()[2], "global_bp_10");
    assert!(BinaryPatterns::new(5).unwrap().describe(&graph, &tep).is_err());
}
