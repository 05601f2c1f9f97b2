//! Very many networks, in families of near relatives: what an approximation loses first.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use llna::Graph;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

use super::commands::measure;
use super::formats::write_tu;
use super::networks::network;
use super::tables::{duration, show};
use super::timing::build_llna;
use crate::programs::output;

const MEMBERS: usize = 10;

/// Writes a TU set of families. Each has a random network of 20 nodes and 34 edges, of which every
/// member lacks another, and one of so many `classes`. `numbers.csv` gives each a random number.
pub fn write_families(
    folder: &Path,
    count: usize,
    members: usize,
    classes: usize,
    seed: u64,
) -> Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let pairs: Vec<(u32, u32)> = (0..20).flat_map(|u| (0..u).map(move |v| (u, v))).collect();
    let (mut numbers, mut row) = (String::from("graph,number\n"), 0);
    let families = (0..count / members).flat_map(|family| {
        let edges: Vec<_> = sample(&mut rng, pairs.len(), 34).iter().map(|at| pairs[at]).collect();
        let class = if classes > 2 { family % classes } else { rng.random_range(0..classes) };
        let number: f64 = rng.sample(StandardNormal);
        for _ in 0..members {
            row += 1;
            let _ = writeln!(numbers, "{row},{number:.4}");
        }
        (0..members).map(move |lacking| {
            let kept =
                edges.iter().enumerate().filter(|edge| edge.0 != lacking).map(|edge| *edge.1);
            Ok((Graph::from_edges(20, kept)?, class))
        })
    });
    write_tu(folder, families)?;
    Ok(std::fs::write(folder.with_extension("csv"), numbers)?)
}

pub fn run(scratch: &Path) -> Result<()> {
    let llna = build_llna("")?;
    let evaluate = |folder: &Path, more: &[&std::ffi::OsStr], key: &str| -> Result<[String; 2]> {
        let mut command = Command::new(&llna);
        command.args(["evaluate", "--folds", "3", "--repeats", "1", "--json"]).arg(folder);
        let (json, seconds) = output(command.args(more))?;
        let figure = serde_json::from_str::<Value>(&json)?[key].as_f64().context("no figure")?;
        Ok([format!("{:.1}", 100.0 * figure), duration(seconds)])
    };
    let mut rows = Vec::new();
    // With three folds, ridge is exact up to 15,000 networks and the SVM up to 20,000.
    for count in [14_990, 15_010, 20_000, 20_010, 60_000] {
        let folder = scratch.join(format!("families-{count}"));
        write_families(&folder, count, MEMBERS, 2, 0)?;
        let numbers = folder.with_extension("csv");
        let classes = evaluate(&folder, &[], "accuracy")?;
        let numbers = evaluate(&folder, &["--labels".as_ref(), numbers.as_ref()], "r2")?;
        rows.push([count.to_string()].into_iter().chain(classes).chain(numbers).collect());
    }
    let header = ["Networks", "Accuracy %", "Time", "R² %", "Time"];
    show(
        "`evaluate` in 3 folds on all cores, on families of 10 with a random class or number each",
        &header,
        &rows,
    )?;

    write_families(&scratch.join("million"), 1_000_000, MEMBERS, 2, 1)?;
    write_families(&scratch.join("thousand"), 1000, MEMBERS, 2, 2)?;
    write_families(&scratch.join("classes"), 3000, 3, 1000, 3)?;
    let jobs = [
        ("A million networks", "train million -o model"),
        ("1,000 networks against that million", "predict model thousand"),
        ("3,000 networks in 1,000 classes", "train classes -o model"),
        ("The same", "evaluate classes --repeats 1"),
        ("The same", "evaluate classes"),
    ];
    let rows = jobs.map(|(what, line)| {
        Ok(vec![what.into(), format!("`{line}`"), measure(&llna, scratch, line)?])
    });
    let rows: Result<Vec<_>> = rows.into_iter().collect();
    show("Whole commands on all cores", &["Networks", "Command", "Time and memory"], &rows?)
}

/// Writes so many random networks of 1,000 nodes as edge lists.
pub fn write_random(folder: &Path, count: u64) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    (0..count).try_for_each(|seed| {
        Ok(netio::write_edge_list(
            folder.join(format!("{seed}.edges")),
            &network("er", 1000, 8, seed)?,
        )?)
    })
}
