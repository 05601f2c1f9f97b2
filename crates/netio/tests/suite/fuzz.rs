//! Seeded mutation of good files: any result will do but a panic or an error of several lines.
//!
//! `NETIO_FUZZ_ROUNDS=5000 cargo test -p llna-netio fuzz` digs deeper.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use netio::{Dataset, DatasetOptions, Format, ReadOptions};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::datasets::TU;
use crate::{Scratch, fixture, open, read};

const PIECES: &[&str] = &[
    "\n",
    "\r",
    "\r\n",
    " ",
    "\t",
    ",",
    ";",
    "|",
    "\"",
    "\"\"",
    "#",
    " # a",
    "%",
    "{",
    "}",
    "(",
    ",)",
    "[",
    "]",
    "<",
    ">",
    "/>",
    "&",
    ":",
    "~",
    "*",
    "-",
    "0",
    "1",
    "NA",
    "é",
    "\u{a0}",
    "\u{feff}",
    "sep=",
    "4294967296",
    "999999999999999999",
    "*Matrix\n",
    "*Vertices 0\n",
    "source",
    "graph [",
];

fn mutated(seed: &[u8], rng: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    for _ in 0..rng.random_range(1..8) {
        // Half of the changes fall near the start, where most decisions are made.
        let reach = if rng.random() { 48 } else { usize::MAX };
        let start = rng.random_range(0..=bytes.len().min(reach));
        let end = bytes.len().min(start + rng.random_range(0..12));
        let piece = PIECES.choose(rng).unwrap().bytes();
        match rng.random_range(0..8) {
            0 => bytes.truncate(start),
            1 => drop(bytes.drain(start..end)),
            2 => bytes.extend_from_within(start..end),
            3 => drop(bytes.splice(start..end, piece)),
            _ => drop(bytes.splice(start..start, piece)),
        }
    }
    bytes
}

fn fuzz<T>(
    scratch: &Scratch,
    name: &str,
    seed: &[u8],
    mut read: impl FnMut(&Path) -> netio::Result<T>,
) {
    let rounds = std::env::var("NETIO_FUZZ_ROUNDS").map_or(100, |rounds| rounds.parse().unwrap());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.len() as u64);
    for _ in 0..rounds {
        let bytes = mutated(seed, &mut rng);
        let path = scratch.write(name, &bytes);
        let outcome =
            catch_unwind(AssertUnwindSafe(|| read(&path).err().map(|error| error.to_string())));
        let is_fine = outcome.is_ok_and(|error| !error.unwrap_or_default().contains('\n'));
        assert!(is_fine, "{name}: {:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn graph_files() {
    let scratch = Scratch::new();
    let folders =
        ["forms", "forms/misread", "numpy"].map(|name| fs::read_dir(fixture(name)).unwrap());
    let forms = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    for path in forms
        .filter(|path| path.is_file() && !path.ends_with("expected.tsv"))
        .chain([fixture("glycolysis.xml")])
    {
        let (name, seed) = (path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap());
        fuzz(&scratch, name, &seed, |path| netio::read_graphs(path, &ReadOptions::default()));
        let mut formats = Format::ALL.into_iter().cycle();
        fuzz(&scratch, name, &seed, |path| {
            let options = ReadOptions {
                format: formats.next(),
                min_weight: Some(0.5),
                node_labels: vec!["label".into()],
                node_attributes: vec!["x".into()],
                edge_labels: vec!["weight".into()],
                merge_compartments: true,
                drop_metabolites: vec!["atp".into()],
                ..ReadOptions::default()
            };
            netio::read_graphs(path, &options)
        });
    }
}

#[test]
fn tu_files() {
    for (name, text) in TU {
        let scratch = Scratch::with(&TU);
        fuzz(&scratch, name, text.as_bytes(), |_| open(scratch.path("T"))?.load(0));
    }
}

#[test]
fn tables() {
    let scratch = Scratch::with(&[("in/a.edges", "a b"), ("in/b.edges", "a b")]);
    let network = read("g.edges", "a b").unwrap();
    for seed in [
        "graph,class,f\na,\"x\",0.5\nb,y,1\n",
        "a 1\nb 0\n",
        "\"graph\" \"class\"\n\"1\" \"a\" \"x\"\n",
    ] {
        fuzz(&scratch, "table.csv", seed.as_bytes(), |path| {
            let options = DatasetOptions { labels: Some(path.into()), ..DatasetOptions::default() };
            netio::is_features_table(path);
            let classes = Dataset::open(&[scratch.path("in")], &options)
                .and_then(|dataset| dataset.classes());
            (netio::read_features(path).and(netio::read_start(path, &network)))
                .and(netio::read_list(path))
                .and(classes)
        });
    }
}

#[test]
fn targets_and_molecules() {
    let scratch = Scratch::with(&[("all.g6", "A_\nA?\n")]);
    let everything = |dataset: Dataset| {
        let all = Vec::from_iter(0..dataset.len());
        let loaded = all.iter().try_for_each(|&index| dataset.load(index).map(drop));
        loaded.and(dataset.targets(&all)).and(dataset.read_groups("y", &all))
    };
    for seed in ["y\n1\n2\n", "No;id;y\n1;all_2;0,5\n2;1;1.200\n"] {
        fuzz(&scratch, "table.csv", seed.as_bytes(), |path| {
            let options = DatasetOptions { labels: Some(path.into()), ..DatasetOptions::default() };
            everything(Dataset::open(&[scratch.path("all.g6")], &options)?)
        });
    }
    for name in ["m.csv", "m.smi"] {
        for seed in ["name,smiles,y\na,CC(=O)O,1\nb,c1ccccc1,0\n", "CC(=O)O |r| a b\nC#N\t1\n"] {
            fuzz(&scratch, name, seed.as_bytes(), |path| everything(open(path.into())?));
        }
    }
}

#[test]
fn tiny_files_in_every_format() {
    let scratch = Scratch::new();
    let seeds = [
        "",
        "0,1\n1,0\n",
        ",a,b\na,0,1\n",
        "a\t\"b\nc\"\td\n",
        "*Vertices 2 1\n1 a\n*Matrix\n1\n",
        ":A_\n",
    ];
    for format in Format::ALL.map(Some).into_iter().chain([None]) {
        let options = ReadOptions { format, ..ReadOptions::default() };
        for seed in seeds {
            fuzz(&scratch, "g.txt", seed.as_bytes(), |path| netio::read_graphs(path, &options));
        }
    }
}
