//! The databases that `datasets/*.toml` describe.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use llna::{Host, Rule};
use netio::{Dataset, DatasetOptions};
use serde::Deserialize;

use crate::synthetic::Synthetic;

/// One database. datasets/README.md explains the keys.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    folder: PathBuf,
    pub rule: Rule,
    order: Option<u32>,
    pub generate: Option<Synthetic>,
    #[serde(default)]
    fetch: bool,
    path: Option<PathBuf>,
    labels: Option<PathBuf>,
    pub stand_in_for: Option<String>,
    /// The paper's figures for the two Ω vectors, as it prints them.
    pub published: Option<[String; 2]>,
    /// Which networks `llna fetch` takes.
    #[serde(rename = "ids")]
    _ids: Option<toml::Table>,
}

impl Recipe {
    /// The recipes in `folder` in table order: all, or those named in `only`.
    pub fn read_all(folder: &Path, only: &[String]) -> Result<Vec<Self>> {
        let mut recipes = Vec::new();
        for entry in folder.read_dir().with_context(|| folder.display().to_string())? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "toml") {
                recipes.push(Self::read(&path, folder)?);
            }
        }
        recipes.sort_by_key(|recipe| (recipe.order.unwrap_or(u32::MAX), recipe.name.clone()));
        let known: Vec<_> = recipes.iter().map(|recipe| recipe.name.clone()).collect();
        for name in only {
            ensure!(
                known.contains(name),
                "{name:?} is not a database; choose from {}",
                known.join(", ")
            );
        }
        recipes.retain(|recipe| only.is_empty() || only.contains(&recipe.name));
        Ok(recipes)
    }

    fn read(path: &Path, folder: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
        let recipe: Self = toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            anyhow!("{}, line {}: {}", path.display(), before.split('\n').count(), error.message())
        })?;
        let sources = [recipe.generate.is_some(), recipe.fetch, recipe.path.is_some()];
        ensure!(
            sources.iter().filter(|&&is_given| is_given).count() == 1,
            "{}: give one of `path`, `fetch = true` and `[generate]`",
            path.display()
        );
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Self { name, folder: folder.into(), ..recipe })
    }

    /// Where the networks are, or would be.
    pub fn location(&self) -> PathBuf {
        match (&self.path, &self.generate) {
            (Some(path), _) => self.folder.join(path),
            (_, Some(_)) => self.folder.join(format!("{}.llnadb", self.name)),
            _ => self.folder.join(&self.name),
        }
    }

    /// What would bring the networks, if they are absent and cannot be generated.
    pub fn remedy(&self) -> Option<String> {
        if self.generate.is_some() || self.location().exists() {
            None
        } else if self.fetch {
            Some(format!("`llna fetch {}`", self.name))
        } else {
            Some("its `path` does not exist".into())
        }
    }

    /// Opens the networks, generating them first if need be.
    pub fn open(&self, host: &dyn Host) -> Result<Dataset> {
        if let Some(synthetic) = &self.generate {
            synthetic.store(&self.name, &self.location(), host)?;
        }
        let labels = self.labels.as_ref().map(|labels| self.folder.join(labels));
        Ok(Dataset::open(&[self.location()], &DatasetOptions { labels, ..Default::default() })?)
    }
}
