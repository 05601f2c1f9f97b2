//! The scales that sit beside a table, and `--like`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use llna::files::{ReadOptions, remembered};
use llna::{Descriptor, FeatureSpace, Host, Kind, Kinds, Method, Model, Networks, Options};

use crate::commands::blame;

/// Where the scales of `table` are kept.
pub fn path_of(table: &Path) -> PathBuf {
    table.with_added_extension("scales")
}

/// Keeps beside `table` whatever of `space` the networks decided, and says whether there was any.
pub fn save(table: &Path, space: &FeatureSpace, reading: &ReadOptions) -> Result<bool> {
    let (path, descriptors) = (path_of(table), space.descriptors());
    if descriptors[0].method() == Method::Names || !Descriptor::all_reads(descriptors).is_empty() {
        netio::write_atomically(path, space.to_json(&remembered(reading)))?;
        return Ok(true);
    }
    // They would pass for those of the new table.
    if load(&path).is_ok() {
        std::fs::remove_file(&path).with_context(|| path.display().to_string())?;
    }
    Ok(false)
}

fn load(path: &Path) -> Result<(FeatureSpace, ReadOptions)> {
    ensure!(path.is_file(), "{}: no such file", path.display());
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    FeatureSpace::from_json(&text).map_err(|error| blame(path, error))
}

/// What gives the table its columns.
pub enum Template {
    /// They are known already.
    Ready(Box<FeatureSpace>),
    /// The options, fitted on the networks.
    Fitted(Box<Options>),
    /// The networks' names, as a model reads them.
    Named(Box<Model>),
    /// A table without scales, and its headings.
    Unscaled(PathBuf, Vec<String>, Box<Options>),
}

impl Template {
    /// That of `options` alone.
    pub fn new(options: Options) -> Result<Self> {
        Ok(match options.method()? {
            Method::Auto | Method::Bank | Method::Names => Self::Fitted(options.into()),
            _ => Self::Ready(FeatureSpace::fit(&Vec::new(), &options, &())?.into()),
        })
    }

    /// That of a model or a table, and how its networks were read if it says so.
    pub fn like(path: &Path, options: Options) -> Result<(Self, Option<ReadOptions>)> {
        let is_table = netio::is_features_table(path);
        if is_table && !path_of(path).exists() {
            let headings = netio::read_feature_columns(path)?;
            return Ok((Self::Unscaled(path.into(), headings, options.into()), None));
        }
        ensure!(
            options == Options::default(),
            "{} has the method and its settings, so --like takes no others",
            path.display()
        );
        if !is_table {
            let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
            let model = Model::from_bytes(&bytes).map_err(|error| blame(path, error))?;
            let reading = Some(model.reading()?);
            return Ok(match FeatureSpace::of_model(&model) {
                Some(space) => (Self::Ready(space?.into()), reading),
                None => (Self::Named(model.into()), reading),
            });
        }
        let (space, reading) = load(&path_of(path))?;
        ensure!(
            has_columns(&netio::read_feature_columns(path)?, &space),
            "{}: these are the scales of another table",
            path_of(path).display()
        );
        Ok((Self::Ready(space.into()), Some(reading)))
    }

    pub fn fit(self, networks: &dyn Networks, host: &dyn Host) -> Result<FeatureSpace> {
        let (table, headings, options) = match self {
            Self::Ready(space) => return Ok(*space),
            Self::Fitted(options) => return Ok(FeatureSpace::fit(networks, &options, host)?),
            Self::Named(model) => return Ok(FeatureSpace::of_named_model(&model, networks, host)?),
            Self::Unscaled(table, headings, options) => (table, headings, options),
        };
        let unscaled = Kinds::ALL.without(Kind::NodeLabels.into());
        let ignore = unscaled.iter().chain(options.ignore.iter()).collect();
        let space = FeatureSpace::new(Options { ignore, ..*options }.descriptor(networks)?)?;
        let (table, scales) = (table.display(), path_of(&table));
        if !has_columns(&headings, &space) {
            bail!(
                "{table}: its scales are not in {}; if it needs none, give the options that it was \
                 made with",
                scales.display()
            );
        }
        ensure!(
            Descriptor::all_reads(space.descriptors()).is_empty(),
            "{table} does not say whether it used node labels: leave out --like if it did, and give \
             --ignore-node-labels if not"
        );
        Ok(space)
    }
}

fn has_columns(headings: &[String], space: &FeatureSpace) -> bool {
    let headings: HashSet<&str> = headings.iter().map(|heading| heading.trim()).collect();
    space.column_names().iter().all(|name| headings.contains(name.trim()))
}
