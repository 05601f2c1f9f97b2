//! What weights, direction and attributes cost, and whether it matters where their scales come from.

use std::path::Path;

use anyhow::Result;
use llna::study::{Protocol, Study};
use llna::{Classes, Describer, Folds, Graph, Method, Model, Networks, Options};
use netgraph::{Column, EdgeData};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::commands::measure;
use super::networks::network;
use super::tables::{duration, ratio, show};
use super::timing::{build_llna, seconds};
use crate::sets::location;

pub fn run(datasets: &Path, scratch: &Path) -> Result<()> {
    costs()?;
    scales(datasets)?;
    write_matrices(&scratch.join("matrices"), 1000, 400)?;
    let cost = measure(&build_llna("")?, scratch, "evaluate matrices")?;
    let row = vec!["1,000 dense matrices of 400 nodes, as CSV".into(), cost];
    show("`evaluate` on all cores", &["Networks", "Time and peak memory"], &[row])
}

fn costs() -> Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut rows = Vec::new();
    for (nodes, degree) in [(30, 4), (1000, 8), (100_000, 8), (400, 399)] {
        let mut noise = |count| Vec::from_iter((0..count).map(|_| rng.random::<f32>()));
        // Different networks keep the processor from learning one by heart.
        let plain = (0..(20_000 / nodes).clamp(1, 20) as u64)
            .map(|seed| network("er", nodes, degree, seed));
        let plain = plain.collect::<Result<Vec<_>>>()?;
        let with_data = |graph: &Graph| {
            let ends: Vec<_> = graph.edges().collect();
            let data = EdgeData { weights: Some(noise(ends.len())), ..EdgeData::default() };
            let numbers = (0..8).map(|_| Column::new("", noise(nodes))).collect();
            Graph::from_edge_list(nodes, &ends, data)?.with_node_numbers(numbers)
        };
        let rich = plain.iter().map(with_data).collect::<Result<Vec<_>, _>>()?;
        let time = |graphs: &Vec<Graph>| {
            let describer = Describer::new(&[Options::default().descriptor(graphs)?])?;
            let all = seconds(|| {
                graphs.iter().try_for_each(|graph| Ok(describer.describe(graph).map(drop)?))
            })?;
            anyhow::Ok(all / graphs.len() as f64)
        };
        let (plain, rich) = (time(&plain)?, time(&rich)?);
        let network = format!("{nodes} nodes, mean degree {degree}");
        rows.push(vec![network, duration(plain), duration(rich), ratio(rich, plain)]);
    }
    let header = ["Network", "Plain", "With weights and 8 node numbers", "Ratio"];
    show("The bank's vector of a random network", &header, &rows)
}

fn scales(datasets: &Path) -> Result<()> {
    let mut rows = Vec::new();
    for name in ["ENZYMES", "Synthie", "COX2_MD"] {
        let Some(path) = location(datasets, name) else { continue };
        let corpus = llna::files::open(&path, &Default::default(), &())?;
        let (classes, mut sums) = (corpus.classes()?, [0.0; 2]);
        let graphs = |part: &[usize]| -> Result<Vec<Graph>> {
            part.iter().map(|&at| Ok(corpus.graph(at)?.into_owned())).collect()
        };
        let class = |at: usize| classes.names()[classes.indices()[at]].as_str();
        for seed in 0..3 {
            let options = Options { methods: vec![Method::Bank], seed, ..Options::default() };
            let folds = Folds::stratified(classes.indices(), 5, 1, seed)?;
            for (_, training, test) in folds.iter() {
                let known = Classes::new(&Vec::from_iter(training.iter().map(|&at| class(at))))?;
                let model = Model::train(&graphs(&training)?, &known, &options, &())?;
                let answers = model.decide(&graphs(test)?, &())?.into_iter().zip(test);
                let right =
                    answers.filter(|(answer, at)| model.classes()[answer.class] == class(**at));
                sums[1] += right.count() as f64 / corpus.count() as f64;
            }
            let protocol = Protocol { given: Some(folds), ..Protocol::default() };
            let study = Study::new(&corpus, &classes, &protocol, &options, &())?;
            sums[0] += study.methods[0].figure("accuracy").unwrap_or(f64::NAN);
        }
        let [all, own] = sums.map(|sum| format!("{:.1}", 100.0 * sum / 3.0));
        rows.push(vec![name.into(), all, own]);
    }
    let header = ["Dataset", "Scales from all networks", "From each training part"];
    show("Accuracy % of the bank in five folds, mean of three seeds", &header, &rows)
}

/// Writes symmetric matrices of random weights in two classes, which differ in six edges.
fn write_matrices(folder: &Path, count: usize, nodes: usize) -> Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let cells: Vec<String> = (0..2000).map(|at| format!("{:.3}", f64::from(at) / 1000.0)).collect();
    for index in 0..count {
        let mut matrix = vec![vec!["0"; nodes]; nodes];
        for (u, v) in (0..nodes).flat_map(|u| (0..u).map(move |v| (u, v))) {
            let change = if index % 2 == 1 && u < 4 { 1000 } else { 0 };
            let cell = &cells[rng.random_range(1..1000) + change];
            (matrix[u][v], matrix[v][u]) = (cell, cell);
        }
        let class = folder.join(["a", "b"][index % 2]);
        std::fs::create_dir_all(&class)?;
        let text: String = matrix.iter().map(|row| row.join(",") + "\n").collect();
        std::fs::write(class.join(format!("{index}.csv")), text)?;
    }
    Ok(())
}
