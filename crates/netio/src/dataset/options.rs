//! The options for a whole dataset.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize};

use crate::error::{Fault, Parsed, Result};
use crate::message::Hint;
use crate::molecules::MoleculeReader;
use crate::options::ReadOptions;
use crate::side_table::Choice;

/// How a [`Dataset`](super::Dataset) is read. A column is given by its heading, or its number from 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DatasetOptions {
    /// How each graph file is read.
    pub read: ReadOptions,
    /// A table of each network's class, which replaces the classes that the layout gives.
    pub labels: Option<PathBuf>,
    /// The column that names the networks in that table, or the molecules in a table of SMILES.
    #[serde(deserialize_with = "one_column")]
    pub id: Option<String>,
    /// The columns of either table that hold the targets, or `all`. Of a TU set, `graph_labels`,
    /// `graph_attributes` or one of its columns, as `graph_attributes_2`.
    #[serde(deserialize_with = "some_columns")]
    pub target: Vec<String>,
    /// Take each network's class from its name, before the first `_`.
    pub class_from_name: bool,
    /// Whether whoever loads all the networks is to carry on past unreadable ones.
    pub skip_bad: bool,
}

impl DatasetOptions {
    pub(crate) fn check(&self) -> Parsed<()> {
        let other = match (&self.labels, &self.target[..]) {
            (Some(_), _) if self.class_from_name => Hint::ClassTable,
            (_, [_, ..]) if self.class_from_name => Hint::Target,
            _ => return Ok(()),
        };
        Err(Fault::new("give either").hint(" ", Hint::ClassFromName).hint(" or ", other))
    }

    pub(crate) fn choice(&self) -> Choice<'_> {
        Choice { id: self.id.as_deref(), columns: &self.target }
    }

    /// Whether the targets come from elsewhere than the inputs' own folders and files.
    pub(super) fn replaces_layout(&self) -> bool {
        self.labels.is_some() || self.class_from_name
    }

    /// Starts to read `path` as molecules, if it holds them and no format says otherwise.
    pub(super) fn molecules(&self, path: &Path) -> Result<Option<MoleculeReader>> {
        match (self.read.format, &self.labels) {
            (Some(_), _) => Ok(None),
            // The id may be a column of either table, or of both.
            (_, Some(_)) => MoleculeReader::open(path, Choice { columns: &[], ..self.choice() })
                .or_else(|_| MoleculeReader::open(path, Choice::default())),
            _ => MoleculeReader::open(path, self.choice()),
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "invalid type: a column is a heading or a number")]
enum Column {
    Heading(String),
    Number(usize),
}

impl From<Column> for String {
    fn from(column: Column) -> Self {
        match column {
            Column::Heading(heading) => heading,
            Column::Number(number) => number.to_string(),
        }
    }
}

fn one_column<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<Column>::deserialize(value)?.map(String::from))
}

fn some_columns<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "invalid type: expected a column or a list of them")]
    enum OneOrSeveral {
        One(Column),
        Several(Vec<Column>),
    }
    Ok(match OneOrSeveral::deserialize(value)? {
        OneOrSeveral::One(column) => vec![column.into()],
        OneOrSeveral::Several(columns) => columns.into_iter().map(String::from).collect(),
    })
}
