//! Options for reading networks.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::builder::TypedValueParser;
use netio::{Dataset, DatasetOptions, Format, ReadOptions};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct ReadArgs {
    /// The files' format, where their extension and content leave it open
    #[arg(long, ignore_case = true, value_parser = formats())]
    format: Option<Format>,
    /// A table's columns, by heading or by number from 1
    #[arg(long, value_name = "SOURCE,TARGET[,WEIGHT[,GRAPH]]", value_delimiter = ',')]
    columns: Vec<String>,
    /// Edges point from their first end to their second, where the file does not say
    #[arg(long)]
    directed: bool,
    /// Drop edges with a weight below this
    #[arg(long, value_name = "WEIGHT", allow_negative_numbers = true, value_parser = weight)]
    min_weight: Option<f64>,
    /// Node attributes to use as labels, such as an atom's element
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub node_labels: Vec<String>,
    /// Node attributes to use as numbers, such as coordinates
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    node_attributes: Vec<String>,
    /// Edge attributes or columns to use as labels
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    edge_labels: Vec<String>,
    /// Edge attributes or columns to use as numbers, beside the weight
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    edge_attributes: Vec<String>,
    /// SBML: make one node of a metabolite's copies in all compartments
    #[arg(long)]
    merge_compartments: bool,
    /// SBML: leave out the metabolites in this file, one id or name a line
    #[arg(long, value_name = "FILE")]
    drop_metabolites: Option<PathBuf>,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(|name| name.parse::<Format>())
}

fn weight(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|weight: &f64| weight.is_finite()).ok_or("it is not a finite number")
}

impl ReadArgs {
    pub fn options(&self) -> Result<ReadOptions> {
        let metabolites = self.drop_metabolites.as_ref().map(netio::read_list).transpose()?;
        Ok(ReadOptions {
            format: self.format,
            min_weight: self.min_weight,
            columns: self.columns.clone(),
            node_labels: self.node_labels.clone(),
            node_attributes: self.node_attributes.clone(),
            edge_labels: self.edge_labels.clone(),
            edge_attributes: self.edge_attributes.clone(),
            directed: self.directed,
            merge_compartments: self.merge_compartments,
            drop_metabolites: metabolites.into_iter().flatten().map(|(_, name)| name).collect(),
            ..ReadOptions::default()
        })
    }

    /// The files that these options name.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.drop_metabolites.as_deref().into_iter()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct DatasetArgs {
    /// A table of each network's name and class
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// The column that names the networks in that table, or the molecules in a table of SMILES
    #[arg(long, value_name = "COLUMN")]
    id: Option<String>,
    /// The columns to predict, by heading or number, or `all`
    #[arg(long, value_name = "COLUMN[,COLUMN]", value_delimiter = ',')]
    target: Vec<String>,
    /// Take each network's class from its name, before the first _
    #[arg(long, conflicts_with_all = ["labels", "target"])]
    class_from_name: bool,
    /// Carry on past unreadable networks, and list them
    #[arg(long)]
    skip_bad: bool,
    #[command(flatten)]
    pub read: ReadArgs,
}

impl DatasetArgs {
    pub fn open(&self, paths: &[PathBuf]) -> Result<Dataset> {
        self.open_with(paths, self.read.options()?)
    }

    pub fn open_with(&self, paths: &[PathBuf], read: ReadOptions) -> Result<Dataset> {
        Ok(Dataset::open(paths, &self.options(read))?)
    }

    pub fn options(&self, read: ReadOptions) -> DatasetOptions {
        DatasetOptions {
            read,
            labels: self.labels.clone(),
            id: self.id.clone(),
            target: self.target.clone(),
            class_from_name: self.class_from_name,
            skip_bad: self.skip_bad,
        }
    }

    /// The files that these options name.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.labels.as_deref().into_iter().chain(self.read.files())
    }
}
