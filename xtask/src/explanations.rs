//! `cargo xtask explanations`: how well explanations find the groups that make molecules mutagenic.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use llna::explain::Explainer;
use llna::files::DatasetOptions;
use llna::{Classes, Graph, Model, Networks, Options};
use llna_eval::Forecast;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::console::print;

/// Every fifth molecule is tested, and the others train.
const STRIDE: usize = 5;
const SEEDS: u64 = 3;
/// The dataset's name for the mutagens.
const MUTAGENIC: &str = "0";

#[derive(clap::Args)]
pub struct Args {
    /// TUDataset's Mutagenicity, with PGExplainer's Mutagenicity_edge_gt.txt among its files
    folder: PathBuf,
}

pub fn run(Args { folder }: &Args) -> Result<()> {
    let corpus = llna::files::open(folder, &DatasetOptions::default(), &())?;
    let (classes, marked) = (corpus.classes()?, marked_atoms(folder)?);
    let (mut training, mut training_classes) = (Vec::new(), Vec::new());
    let (mut tested, mut marks, mut first_atom) = (Vec::new(), Vec::new(), 1);
    for (index, &class) in classes.indices().iter().enumerate() {
        let (graph, class) = (corpus.graph(index)?.into_owned(), &classes.names()[class]);
        let atoms = first_atom..first_atom + graph.node_count();
        first_atom = atoms.end;
        let own: Vec<_> = atoms.map(|atom| usize::from(marked.contains(&atom))).collect();
        if index % STRIDE != 0 {
            training.push(graph);
            training_classes.push(class);
        } else if class == MUTAGENIC && own.contains(&0) && own.contains(&1) {
            tested.push(graph);
            marks.push(own);
        }
    }
    print(format_args!(
        "{} molecules train; {} mutagens with marked atoms are explained",
        training.len(),
        tested.len()
    ))?;
    print(format_args!(
        "seed  ROC-AUC  fall without the top tenth  without a random tenth  mean size of that change"
    ))?;
    for seed in 0..SEEDS {
        let options = Options { seed, ..Options::default() };
        let model = Model::train(&training, &Classes::new(&training_classes)?, &options, &())?;
        let explainer = Explainer::new(&model, 0)?;
        let class = explainer.class(MUTAGENIC)?;
        let scores: Vec<_> = explainer
            .explain(&tested, Some(class), &())?
            .into_iter()
            .map(|one| one.nodes)
            .collect();
        let auc = |(scores, marks): (&Vec<f64>, &Vec<usize>)| {
            Some(
                Forecast::new(marks.clone(), scores.iter().flat_map(|&x| [-x, x]).collect())?.auc(),
            )
        };
        let auc = mean(scores.iter().zip(&marks).filter_map(auc));
        let top = falls(&model, class, &tested, |graph, node| scores[graph][node])?;
        let lot = |graph: usize, node: usize| {
            xxh3_64_with_seed(format!("{graph} {node}").as_bytes(), seed) as f64
        };
        let random = falls(&model, class, &tested, lot)?;
        let size = mean(random.iter().map(|fall| fall.abs()));
        print(format_args!(
            "{seed:4}  {auc:7.3}  {:26.3}  {:22.3}  {size:24.3}",
            mean(top),
            mean(random)
        ))?;
    }
    Ok(())
}

/// The ends of the marked bonds, numbered from 1 over all molecules.
fn marked_atoms(folder: &Path) -> Result<HashSet<usize>> {
    let read = |part: &str| {
        let path = folder.join(format!("Mutagenicity_{part}.txt"));
        std::fs::read_to_string(&path).with_context(|| path.display().to_string())
    };
    let (bonds, marks) = (read("A")?, read("edge_gt")?);
    let marked = bonds.lines().zip(marks.lines()).filter(|(_, mark)| mark.trim() == "1");
    marked.flat_map(|(bond, _)| bond.split(',')).map(|atom| Ok(atom.trim().parse()?)).collect()
}

/// How far the decision value of `class` falls for each graph without the tenth of its nodes that
/// have the highest `priority`.
fn falls(
    model: &Model,
    class: usize,
    graphs: &Vec<Graph>,
    priority: impl Fn(usize, usize) -> f64,
) -> Result<Vec<f64>> {
    let reduce = |(index, graph): (usize, &Graph)| {
        let mut nodes = Vec::from_iter(graph.nodes());
        nodes.sort_by(|&a, &b| priority(index, b as usize).total_cmp(&priority(index, a as usize)));
        graph.subgraph(&nodes[((nodes.len() + 5) / 10).max(1)..])
    };
    let reduced: Vec<_> = graphs.iter().enumerate().map(reduce).collect();
    let pairs = model.decide(graphs, &())?.into_iter().zip(model.decide(&reduced, &())?);
    Ok(pairs.map(|(whole, reduced)| whole.scores[class] - reduced.scores[class]).collect())
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = Vec::from_iter(values);
    values.iter().sum::<f64>() / values.len() as f64
}
