//! The tables and drawings of explanations.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use llna::TargetName;
use llna::explain::{Explanation, Ranked};
use llna::files::{Batch, Network};
use rayon::prelude::*;

use crate::output::{TableFile, create_folder};
use crate::pictures::scored_network;

/// Leaves room for a suffix within the 255 bytes that file systems allow.
const MAX_STEM_BYTES: usize = 200;

#[derive(clap::Args)]
pub struct FileArgs {
    /// Write every node's score to this .csv or .tsv file, which Cytoscape and Gephi import
    #[arg(short, long, value_name = "FILE.csv")]
    output: Option<PathBuf>,
    /// Write every edge's score, if the model rests on named edges
    #[arg(long, value_name = "FILE.csv")]
    pub edges: Option<PathBuf>,
    /// Write the ranking of nodes and edges over all networks, if these share their names
    #[arg(long, value_name = "FILE.csv")]
    pub ranking: Option<PathBuf>,
    /// Draw each network into this folder as SVG, coloured by score
    #[arg(long, value_name = "DIR")]
    draw: Option<PathBuf>,
}

impl FileArgs {
    pub fn tables(&self) -> [&Option<PathBuf>; 3] {
        [&self.output, &self.edges, &self.ranking]
    }
}

pub struct Files<'a> {
    target: &'a TargetName,
    nodes: Option<TableFile>,
    edges: Option<TableFile>,
    ranking: Option<TableFile>,
    drawings: Option<&'a Path>,
    /// The names of the drawings so far, in lower case, as some file systems ignore case.
    stems: HashSet<String>,
}

impl<'a> Files<'a> {
    pub fn create(args: &'a FileArgs, target: &'a TargetName) -> Result<Self> {
        let table = |path: &Option<PathBuf>, header: &str| -> Result<_> {
            let Some(path) = path else { return Ok(None) };
            let mut table = TableFile::create(path)?;
            table.write(header.split(' ').map(Into::into).collect())?;
            Ok(Some(table))
        };
        Ok(Self {
            target,
            // Gephi matches nodes by the column `Id`, and edges by `Source` and `Target`.
            nodes: table(&args.output, "Id graph node class score")?,
            edges: table(&args.edges, "Source Target Type graph class score")?,
            ranking: table(
                &args.ranking,
                "kind node other rank score networks best_rank worst_rank stability",
            )?,
            drawings: args.draw.as_deref(),
            stems: HashSet::new(),
        })
    }

    pub fn add(&mut self, batch: &Batch, explanations: &[Explanation]) -> Result<()> {
        for (Network { name: graph, node_names, .. }, explanation) in
            batch.networks().zip(explanations)
        {
            let class = explanation.class.map_or("", |class| &self.target.classes[class]);
            if let Some(table) = &mut self.nodes {
                for (node, &score) in node_names.iter().zip(&explanation.nodes) {
                    table.write_with([&*node, graph, &node, class], score as f32)?;
                }
            }
            let Some(table) = &mut self.edges else { continue };
            let kind = if explanation.directed { "Directed" } else { "Undirected" };
            for edge in &explanation.edges {
                let [from, to] = edge.ends.map(|end| node_names.get(end as usize));
                table.write_with([&*from, &to, kind, graph, class], edge.score as f32)?;
            }
        }
        self.draw(batch, explanations)
    }

    fn draw(&mut self, batch: &Batch, explanations: &[Explanation]) -> Result<()> {
        let Some(folder) = self.drawings else { return Ok(()) };
        create_folder(folder)?;
        let stems: Vec<_> =
            batch.networks().map(|network| self.unused_stem(&network.name)).collect();
        let (target, networks) = (self.target, Vec::from_iter(batch.networks()));
        stems.into_par_iter().enumerate().try_for_each(|(index, stem)| {
            let is_molecule = batch.smiles(index).is_some();
            let drawing =
                scored_network(networks[index], is_molecule, &explanations[index], target);
            Ok(netio::write_atomically(folder.join(stem + ".svg"), drawing.to_svg()?)?)
        })
    }

    /// `name` as a file's name that stays inside the folder, and that no earlier drawing has.
    fn unused_stem(&mut self, name: &str) -> String {
        let is_safe = |letter: char| letter.is_alphanumeric() || "-_=+,.() ".contains(letter);
        let mut stem = name.replace(|letter| !is_safe(letter), "_");
        stem.truncate(stem.floor_char_boundary(MAX_STEM_BYTES));
        if stem.is_empty() || stem.starts_with(['.', '-']) {
            stem.insert(0, '_');
        }
        while !self.stems.insert(stem.to_lowercase()) {
            stem += &format!("-{}", self.stems.len() + 1);
        }
        stem
    }

    /// Writes the `ranks` of the nodes and of the edges, and completes the tables.
    pub fn finish(mut self, ranks: &[Vec<Ranked>; 2]) -> Result<()> {
        if let Some(table) = &mut self.ranking {
            ensure!(
                !ranks[0].is_empty(),
                "--ranking needs two or more networks that share their nodes' names"
            );
            for (kind, ranks) in ["node", "edge"].into_iter().zip(ranks) {
                for (rank, one) in (1..).zip(ranks) {
                    let texts = [kind, &one.node, one.other.as_deref().unwrap_or("")];
                    table.write_with(
                        texts,
                        (rank, one.score as f32, one.networks, one.ranks, one.stability),
                    )?;
                }
            }
        }
        [self.nodes, self.edges, self.ranking].into_iter().flatten().try_for_each(TableFile::commit)
    }
}
