//! Generating the database that a recipe describes.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use llna::Host;
use netgen::{Generator, Model, add_noise, derive_seed};
use netio::{DatabaseWriter, Dataset, EncodedGraph};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// Rises whenever this file would name, order or seed a recipe's networks otherwise.
const REVISION: u32 = 1;
/// Networks generated between two writes.
const BATCH: usize = 128;

/// A recipe's `[generate]` table.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Synthetic {
    #[serde(default)]
    seed: u64,
    count: usize,
    nodes: Vec<usize>,
    mean_degrees: Vec<f64>,
    noise: Option<f64>,
    #[serde(default)]
    class_per_mean_degree: bool,
    classes: BTreeMap<String, Model>,
}

/// The networks of one model, size and mean degree.
struct Group {
    name: String,
    class: String,
    generator: Generator,
}

impl Synthetic {
    /// Generates the database at `path`, unless the one there was made from the very same.
    pub fn store(&self, name: &str, path: &Path, host: &dyn Host) -> Result<()> {
        let recipe = serde_json::to_string(self)?;
        let fingerprint = format!("netgen {}, layout {REVISION}, {recipe}", netgen::REVISION);
        let is_whole = || Dataset::open(&[path.into()], &Default::default()).is_ok();
        if netio::read_fingerprint(path).is_ok_and(|stored| stored == fingerprint) && is_whole() {
            return Ok(());
        }
        let groups = self.groups().with_context(|| format!("{name}.toml"))?;
        let total = groups.len() * self.count;
        host.begin(&format!("Generating {name}"), total);
        let generate = |place: usize| {
            let (group, index) = (&groups[place / self.count], place % self.count);
            // Seeds follow from names, so recipes that list the same group get the same networks.
            let seed =
                derive_seed(derive_seed(self.seed, xxh3_64(group.name.as_bytes())), index as u64);
            let mut graph = group.generator.generate(seed);
            if let Some(sigma) = self.noise {
                graph = add_noise(&graph, sigma, seed).with_context(|| format!("{name}.toml"))?;
            }
            Ok((format!("{}_{index:03}", group.name), &group.class, EncodedGraph::new(&graph)))
        };
        let mut writer = DatabaseWriter::create(path, &fingerprint)?;
        for first in (0..total).step_by(BATCH) {
            let batch = (first..total.min(first + BATCH)).into_par_iter().map(generate);
            for (name, class, graph) in batch.collect::<Result<Vec<_>>>()? {
                writer.push(&name, Some(class), &graph)?;
                let _ = host.advance(1);
            }
        }
        Ok(writer.finish()?)
    }

    fn groups(&self) -> Result<Vec<Group>> {
        let mut groups = Vec::new();
        for (class, &model) in &self.classes {
            let is_plain = |letter: char| letter.is_alphanumeric() || "-_. ".contains(letter);
            ensure!(
                class.chars().all(is_plain) && class.starts_with(char::is_alphanumeric),
                "the class {class:?} cannot be a folder's name"
            );
            for &degree in &self.mean_degrees {
                for &nodes in &self.nodes {
                    groups.push(Group {
                        name: format!("{class}_n{nodes}_k{degree}"),
                        class: match self.class_per_mean_degree {
                            true => format!("{class}_k{degree}"),
                            false => class.clone(),
                        },
                        generator: Generator::new(model, nodes, degree)?,
                    });
                }
            }
        }
        ensure!(groups.len() * self.count > 0, "the recipe describes no networks");
        Ok(groups)
    }
}
