//! The graph formats, their names and their extensions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A graph file format. Each may also be gzipped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    /// An edge a line, with any common separator, and perhaps a header and more columns.
    EdgeList,
    /// An edge list below a line with the numbers of nodes and edges.
    Counted,
    /// A node and its neighbours a line.
    AdjacencyList,
    /// A dense square matrix, with or without names.
    Matrix,
    /// A matrix whose rows and columns are different nodes.
    TwoMode,
    /// NumPy's `.npy` and `.npz`: a matrix, a stack of them, or one of SciPy's sparse ones.
    NumPy,
    /// Matrix Market, coordinate or array.
    MatrixMarket,
    /// GraphML.
    GraphMl,
    /// Gephi's GEXF.
    Gexf,
    /// The Graph Modelling Language.
    Gml,
    /// Pajek.
    Pajek,
    /// nauty's graph6, a graph a line.
    Graph6,
    /// nauty's sparse6, a graph a line.
    Sparse6,
    /// Node-link JSON, as NetworkX, D3 and Cytoscape write it.
    Json,
    /// Cytoscape's simple interaction format.
    Sif,
    /// LGL's edge list: two names and perhaps a weight, and never a header.
    Ncol,
    /// LGL's adjacency format.
    Lgl,
    /// An SBML model, read as its substrate-product network.
    Sbml,
}

/// Extensions that are used for networks but do not tell the format.
pub(crate) const OPEN_EXTENSIONS: [&str; 7] = ["txt", "csv", "tsv", "tab", "dat", "xml", "adj"];

impl Format {
    /// Every format.
    pub const ALL: [Self; 18] = [
        Self::EdgeList,
        Self::AdjacencyList,
        Self::Counted,
        Self::Matrix,
        Self::TwoMode,
        Self::NumPy,
        Self::MatrixMarket,
        Self::GraphMl,
        Self::Gexf,
        Self::Gml,
        Self::Pajek,
        Self::Graph6,
        Self::Sparse6,
        Self::Json,
        Self::Sif,
        Self::Ncol,
        Self::Lgl,
        Self::Sbml,
    ];

    /// The name that [`FromStr`] takes.
    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// The name, then other extensions.
    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::EdgeList => &["edgelist", "edges", "edge", "el"],
            Self::AdjacencyList => &["adjlist"],
            Self::Matrix => &["matrix"],
            Self::Counted => &["counted"],
            Self::TwoMode => &["twomode"],
            Self::NumPy => &["npy", "npz"],
            Self::MatrixMarket => &["mtx", "mm"],
            Self::GraphMl => &["graphml", "graphmlz"],
            Self::Gexf => &["gexf"],
            Self::Gml => &["gml"],
            Self::Pajek => &["pajek", "net", "paj"],
            Self::Graph6 => &["graph6", "g6"],
            Self::Sparse6 => &["sparse6", "s6"],
            Self::Json => &["json", "cyjs"],
            Self::Sif => &["sif"],
            Self::Ncol => &["ncol"],
            Self::Lgl => &["lgl"],
            Self::Sbml => &["sbml"],
        }
    }

    /// The format that a lower-case extension stands for.
    pub(crate) fn of_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.spellings().contains(&extension))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// A name that is no [`Format`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown format {0:?}; choose {all}", all = Format::ALL.map(Format::name).join(", "))]
pub struct UnknownFormat(String);

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let letters = name.replace(|c: char| !c.is_alphanumeric(), "");
        Self::of_extension(&letters.to_lowercase()).ok_or_else(|| UnknownFormat(name.into()))
    }
}

/// A file name's stem and lower-case extension, past any `.gz`. An ending that is not a network's
/// extension stays in the stem, since it may be part of a name such as `1155766.14`.
pub(crate) fn split_file_name(name: &str) -> (&str, String) {
    let name = match name.rsplit_once('.') {
        Some((rest, ending)) if ending.eq_ignore_ascii_case("gz") => rest,
        _ => name,
    };
    let Some((stem, ending)) = name.rsplit_once('.') else { return (name, String::new()) };
    let extension = ending.to_ascii_lowercase();
    let known =
        Format::of_extension(&extension).is_some() || OPEN_EXTENSIONS.contains(&extension.as_str());
    if known && !stem.is_empty() { (stem, extension) } else { (name, String::new()) }
}
