//! Reads files as the library does, and prints what it found or how long that took.
//!
//! `cargo run --release -p llna-netio --example read -- MODE PATH [OTHER]`

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use netio::{Dataset, DatasetOptions, Notes, ReadOptions};

const USAGE: &str = "usage: read graphs|time|features|list|splits PATH, or \
                     read labels|groups|start TABLE NETWORKS";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Err(error) = run(&arguments) else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let open = |path: &str, labels: Option<PathBuf>| {
        Dataset::open(&[path.into()], &DatasetOptions { labels, ..DatasetOptions::default() })
    };
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["graphs", path] => print_graphs(&open(path, None)?)?,
        ["time", path] => {
            let start = Instant::now();
            let dataset = open(path, None)?;
            let mut edges = 0;
            for index in 0..dataset.len() {
                edges += dataset.load(index)?.graph.edge_count();
            }
            println!(
                "{} networks, {edges} edges, {:.4} s",
                dataset.len(),
                start.elapsed().as_secs_f64()
            );
        }
        ["features", path] => {
            let table = netio::read_features(path)?;
            println!("{:?}\n{:?}\n{}", table.names, table.classes, table.values);
        }
        ["list", path] => netio::read_list(path)?.iter().for_each(|(_, item)| println!("{item}")),
        ["splits", path] => println!("{:?}", netio::read_splits(path)?),
        ["labels", table, path] => println!("{:?}", open(path, Some(table.into()))?.classes()?),
        ["groups", table, path] => {
            let dataset = open(path, None)?;
            println!("{:?}", dataset.read_groups(table, &Vec::from_iter(0..dataset.len()))?);
        }
        ["start", table, path] => {
            let network = netio::read_graph(path, &ReadOptions::default())?;
            println!("{:?}", netio::read_start(table, &network)?);
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn print_graphs(dataset: &Dataset) -> netio::Result<()> {
    let mut notes = Notes::default();
    for index in 0..dataset.len() {
        let network = dataset.load(index)?;
        let graph = &network.graph;
        let mut degrees: Vec<u32> = graph.nodes().map(|node| graph.degree(node)).collect();
        degrees.sort_unstable();
        println!("{} nodes, {} edges, degrees {degrees:?}", graph.node_count(), graph.edge_count());
        notes.merge(&network.notes);
    }
    dataset.notes().iter().chain(&notes.lines()).for_each(|note| eprintln!("note: {note}"));
    Ok(())
}
