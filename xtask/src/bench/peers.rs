//! The same jobs done by scikit-learn, igraph and GraKeL, which xtask/peers.py times.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use llna::files::Corpus;
use llna::{Describer, Folds, Method, Networks, Options, RuleChoice};
use llna_eval::Learner;
use llna_features::Structural;
use netio::{Dataset, FeatureWriter};
use serde_json::json;

use super::kernels::describer;
use super::networks::{MODELS, network};
use super::tables::{duration, ratio, show};
use super::timing::{build_llna, seconds, time_in_python};
use crate::programs::output;
use crate::recipe::Recipe;
use crate::sets::{TOPOLOGY_SETS, location, splits};

struct Peers<'a> {
    python: &'a Path,
    datasets: &'a Path,
    scratch: &'a Path,
    rows: Vec<Vec<String>>,
}

pub fn run(python: &Path, datasets: &Path, scratch: &Path) -> Result<()> {
    let mut peers = Peers { python, datasets, scratch, rows: Vec::new() };
    for recipe in Recipe::read_all(datasets, &["4-models", "4-models-k"].map(String::from))? {
        peers.classifier(&recipe.name, recipe.open(&())?, recipe.rule)?;
    }
    if let Some(path) = location(datasets, "PROTEINS") {
        peers.classifier(
            "PROTEINS",
            Dataset::open(&[path], &Default::default())?,
            Options::DEFAULT_RULE,
        )?;
    }
    peers.structural()?;
    peers.readers()?;
    peers.whole_evaluation()?;
    peers.permutations()?;
    if let Some(path) = location(datasets, "NCI1") {
        peers.package(&path)?;
    }
    show("Against peers", &["Job", "Peer", "Its time", "Ours", "Ratio"], &peers.rows)
}

impl Peers<'_> {
    fn time(&self, job: &str, arguments: &[&dyn AsRef<OsStr>]) -> Result<f64> {
        time_in_python(self.python, job, arguments)
    }

    fn add(&mut self, job: String, peer: &str, theirs: f64, ours: f64) {
        self.rows.push(vec![
            job,
            peer.into(),
            duration(theirs),
            duration(ours),
            ratio(theirs, ours),
        ]);
    }

    fn classifier(&mut self, name: &str, dataset: Dataset, rule: llna::Rule) -> Result<()> {
        let corpus = Corpus::read(dataset, &())?;
        let classes = corpus.classes()?;
        let descriptors = Options { rule: Some(RuleChoice::Fixed(rule)), ..Options::default() }
            .descriptor(&Vec::new())
            .map(|only| [only])?;
        let features = Describer::new(&descriptors)?.matrices(&corpus, &())?.remove(0);
        let folds = Folds::stratified(classes.indices(), 10, 1, 0)?;

        let (table, splits) = (self.scratch.join("features.npz"), self.scratch.join("splits.json"));
        let mut writer = FeatureWriter::create(&table, &descriptors[0].column_names())?;
        for (index, row) in features.outer_iter().enumerate() {
            let class = &classes.names()[classes.indices()[index]];
            writer.write_row(&corpus.name(index), Some(class), &row.to_vec())?;
        }
        writer.finish()?;
        let tests: Vec<_> = folds.tests().iter().map(|test| json!({ "test": test })).collect();
        std::fs::write(&splits, serde_json::to_vec(&tests)?)?;

        let theirs = self.time("svm", &[&table, &splits])?;
        let ours = seconds(|| {
            Ok(llna::cross_validate(&features, classes.indices(), &folds, &Learner::linear(), &())?)
        })?;
        self.add(format!("10 folds on Ω of {name}"), "StandardScaler + SVC", theirs, ours);
        Ok(())
    }

    fn structural(&mut self) -> Result<()> {
        let (mut theirs, mut ours, file) = (0.0, 0.0, self.scratch.join("graph.edges"));
        for model in MODELS {
            let graph = network(model, 1000, 8, 0)?;
            netio::write_edge_list(&file, &graph)?;
            theirs += self.time("structural", &[&file])?;
            ours += seconds(|| Ok(Structural::describe(&graph, 0)))?;
        }
        self.add("Structural measures, four models at N = 1000".into(), "igraph", theirs, ours);
        Ok(())
    }

    fn readers(&mut self) -> Result<()> {
        for (format, peer) in
            [("ncol", "Read_Ncol"), ("graphml", "Read_GraphML"), ("gml", "Read_GML")]
        {
            for edges in [50_000, 500_000] {
                let file = self.scratch.join(format!("graph.{format}"));
                let theirs = self.time("read", &[&file, &edges.to_string()])?;
                // As a plain edge list, the file goes through the detection that users' files do.
                let own_name = file.with_extension(if format == "ncol" { "edges" } else { format });
                std::fs::rename(&file, &own_name)?;
                let ours = seconds(|| Ok(netio::read_graph(&own_name, &Default::default())?))?;
                let kind = if format == "ncol" { "an edge list" } else { format };
                self.add(
                    format!("Reading {edges} edges from {kind}"),
                    &format!("igraph {peer}"),
                    theirs,
                    ours,
                );
            }
        }
        Ok(())
    }

    /// Here the time that counts as ours is the Python package's.
    fn package(&mut self, path: &Path) -> Result<()> {
        let corpus = llna::files::open(path, &Default::default(), &())?;
        for method in [Method::Bank, Method::Dtep] {
            let rust = seconds(|| Ok(describer(method)?.matrices(&corpus, &())?))?;
            let python = self.time("package", &[&path, &method.name(), &"scipy"])?;
            self.add(
                format!("Python, {method} on NCI1 from SciPy"),
                "the Rust API, from graphs",
                rust,
                python,
            );
        }
        let theirs = self.time("package", &[&path, &"grakel", &"networkx"])?;
        let ours = self.time("package", &[&path, &"bank", &"networkx"])?;
        self.add(
            "Python, bank on NCI1 from networkx".into(),
            "GraKeL WL fit_transform",
            theirs,
            ours,
        );
        Ok(())
    }

    /// The peer does the same work for every shuffle, so it is timed on ten and scaled.
    fn permutations(&mut self) -> Result<()> {
        let folder = self.scratch.join("shuffled");
        for (seed, model) in (0..500).zip(["er", "ba"].into_iter().cycle()) {
            std::fs::create_dir_all(folder.join(model))?;
            let file = folder.join(format!("{model}/{seed}.edges"));
            netio::write_edge_list(&file, &network(model, 100, 6, seed)?)?;
        }
        let theirs = self.time("permutations", &[&folder, &"10"])? * 1001.0 / 11.0;
        let mut command = Command::new(build_llna("")?);
        command.args(["evaluate", "--threads", "1", "--permutations", "1000"]).arg(folder);
        let peer = "permutation_test_score + AutomataClassifier, scaled from 10";
        self.add(
            "1,000 permutations of 500 networks".into(),
            peer,
            theirs,
            output(&mut command)?.1,
        );
        Ok(())
    }

    fn whole_evaluation(&mut self) -> Result<()> {
        let llna = build_llna("")?;
        let (mut theirs, mut ours, mut sets) = (0.0, 0.0, 0);
        for (name, _) in TOPOLOGY_SETS {
            let splits = splits(self.datasets, name);
            let Some((path, splits)) = location(self.datasets, name).zip(splits) else {
                continue;
            };
            theirs += self.time("weisfeiler-lehman", &[&path, &splits])?;
            let mut command = Command::new(&llna);
            command.args(["evaluate", "--threads", "1", "--ignore-node-labels", "--splits"]);
            ours += output(command.args([splits, path]))?.1;
            sets += 1;
        }
        if sets > 0 {
            let job = format!("Whole `llna evaluate` on {sets} TU sets");
            self.add(job, "GraKeL WL + SVC, reading untimed", theirs, ours);
        }
        Ok(())
    }
}
