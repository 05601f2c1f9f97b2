//! The one-rule kernel and the descriptors, against the yardstick.

use anyhow::Result;
use llna::{Describer, Graph, Method, Options};
use llna_core::{Automaton, CpuPath, Schedule, Starts};

use super::networks::{METHODS, MODELS, network};
use super::tables::{duration, ratio, show};
use super::timing::{Yardstick, on_threads, seconds};

/// Different networks that a descriptor is timed on, so that the CPU cannot learn one by heart.
const VARIETY: u64 = 40;

fn evolve(graph: &Graph, path: CpuPath) -> Result<f64> {
    let (automaton, start) = (Automaton::with_path(graph, path), Starts::new(graph, 0).deal(0));
    seconds(|| Ok(automaton.census(Options::DEFAULT_RULE, &start, Schedule::PUBLISHED)?))
}

pub fn evolution(yardstick: &Yardstick) -> Result<()> {
    let mut cases = vec![("er, N = 1000, k = 8".to_owned(), vec![network("er", 1000, 8, 0)?])];
    for model in MODELS {
        let sizes = [500, 1000, 1500, 2000].into_iter().flat_map(|n| [4, 10, 16].map(|k| (n, k)));
        let graphs = sizes.map(|(nodes, degree)| network(model, nodes, degree, 0));
        cases.push((
            format!("{model}, N = 500 to 2000, k = 4 to 16"),
            graphs.collect::<Result<_>>()?,
        ));
    }
    let scale_free = [0.5, 1.5, 2.0]
        .map(|alpha| netgen::Model::Ba { alpha })
        .into_iter()
        .chain([netgen::Model::Dm]);
    let graphs = scale_free.map(|model| Ok(netgen::Generator::new(model, 1000, 8.0)?.generate(0)));
    cases.push(("ba with α = 0.5, 1.5 and 2, and dm".into(), graphs.collect::<Result<_>>()?));

    let paths = CpuPath::available();
    let mut rows = Vec::new();
    for (name, graphs) in cases {
        let mut ranges = vec![(f64::MAX, 0.0f64); paths.len()];
        for graph in &graphs {
            let plain = yardstick.seconds(graph)?;
            for (&path, (least, most)) in paths.iter().zip(&mut ranges) {
                let speed = plain / evolve(graph, path)?;
                (*least, *most) = (least.min(speed), most.max(speed));
            }
        }
        let range = |(least, most): (f64, f64)| match graphs.len() {
            1 => ratio(least, 1.0),
            _ => format!("{least:.1} to {most:.1}×"),
        };
        rows.push([name].into_iter().chain(ranges.into_iter().map(range)).collect());
    }
    let header: Vec<_> =
        ["Networks"].into_iter().chain(paths.iter().map(|path| path.name())).collect();
    show("Evolution with census, as a multiple of the yardstick's speed", &header, &rows)
}

pub fn describer(method: Method) -> Result<Describer> {
    Ok(Describer::new(&[
        Options { methods: vec![method], ..Options::default() }.descriptor(&Vec::new())?
    ])?)
}

pub fn describe(yardstick: &Yardstick) -> Result<()> {
    let mut rows = Vec::new();
    for (model, nodes, degree) in
        [("er", 1000, 8), ("ws", 500, 4), ("ba", 2000, 4), ("geo", 2000, 16)]
    {
        let graphs = (0..VARIETY).map(|seed| network(model, nodes, degree, seed));
        let graphs: Vec<_> = graphs.collect::<Result<_>>()?;
        let plain = yardstick.seconds(&graphs[0])?;
        let mut row = vec![format!("{model}, N = {nodes}, k = {degree}")];
        for method in METHODS {
            let (describer, mut turn) = (describer(method)?, graphs.iter().cycle());
            let ours =
                seconds(|| Ok(turn.next().map(|graph| describer.describe(graph)).transpose()?))?;
            row.push(format!("{} ({})", duration(ours), ratio(plain, ours)));
        }
        rows.push(row);
    }
    let header: Vec<_> = ["Networks"].into_iter().chain(METHODS.map(Method::name)).collect();
    show(
        "From a graph to its vector, and that speed against the yardstick's bare evolution",
        &header,
        &rows,
    )
}

pub fn large(yardstick: &Yardstick) -> Result<()> {
    let mut rows = Vec::new();
    for model in ["er", "ba"] {
        let graph = network(model, 1_000_000, 8, 0)?;
        let plain = yardstick.seconds(&graph)?;
        let one = evolve(&graph, CpuPath::best())?;
        let two = on_threads(2, || evolve(&graph, CpuPath::best()))?;
        rows.push(vec![
            format!("{model}, k = 8"),
            duration(one),
            ratio(plain, one),
            ratio(one, two),
        ]);
    }
    let header = ["Network", "Time", "Against the yardstick", "Two threads against one"];
    show("Evolution with census on a million nodes", &header, &rows)
}
