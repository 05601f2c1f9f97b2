//! Four runs that were worked in exact fractions.

use llna_core::{Automaton, Bins, CpuPath, Graph, Rule, Schedule, reference};
use llna_features::Omega;

#[derive(serde::Deserialize)]
struct Case {
    name: String,
    nodes: usize,
    edges: Vec<(u32, u32)>,
    rule: Rule,
    start: String,
    steps: usize,
    transient: usize,
    bins: Vec<Bins>,
    last_row: String,
    omega: Vec<f64>,
}

#[test]
fn every_kernel_gives_the_worked_values() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("../fixtures/golden.json")).unwrap();
    assert_eq!(cases.len(), 4);
    for case in cases {
        let graph = Graph::from_edges(case.nodes, case.edges).unwrap();
        let states = |row: &str| row.bytes().map(|state| state == b'1').collect::<Vec<_>>();
        let (start, schedule) =
            (states(&case.start), Schedule::new(case.steps, case.transient).unwrap());
        let omega = Omega { bins: case.bins };
        let kernels = (CpuPath::available().into_iter())
            .map(|path| Automaton::with_path(&graph, path).record(case.rule, &start, schedule));
        for run in kernels.chain([reference::run(&graph, case.rule, &start, schedule)]) {
            let (census, tep) = run.unwrap();
            let last_row: Vec<_> =
                graph.nodes().map(|node| tep.state(tep.rows() - 1, node)).collect();
            assert_eq!(last_row, states(&case.last_row), "{}", case.name);
            let found = omega.describe(&census);
            assert_eq!([found.len(), omega.column_names().len()], [case.omega.len(); 2]);
            for (found, expected) in found.iter().zip(&case.omega) {
                assert!((found - expected).abs() < 1e-12, "{}: {found} {expected}", case.name);
            }
        }
    }
}
