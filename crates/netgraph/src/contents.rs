//! A summary of what a graph holds, or of what a method needs.

use std::fmt;

use crate::column::{Column, Naming, find_column};
use crate::graph::Graph;
use crate::kinds::{Kind, Kinds};

/// What a graph holds beyond its topology. The default is nothing. As text, a list in words.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Contents {
    /// Whether edges have weights.
    pub weights: bool,
    /// Whether edges have a direction.
    pub direction: bool,
    /// The name of each column of node labels, which is empty if it has none.
    pub node_labels: Vec<String>,
    /// The same for node numbers.
    pub node_numbers: Vec<String>,
    /// The same for edge labels.
    pub edge_labels: Vec<String>,
    /// The same for edge numbers.
    pub edge_numbers: Vec<String>,
    /// What the nodes are known by.
    pub naming: Naming,
}

impl Graph {
    /// What the graph holds beyond its topology.
    pub fn contents(&self) -> Contents {
        fn names<T>(columns: &[Column<T>]) -> Vec<String> {
            columns.iter().map(|column| column.name.to_string()).collect()
        }
        Contents {
            weights: self.weights().is_some(),
            direction: self.directions().is_some(),
            node_labels: names(self.node_labels()),
            node_numbers: names(self.node_numbers()),
            edge_labels: names(self.edge_labels()),
            edge_numbers: names(self.edge_numbers()),
            naming: self.naming(),
        }
    }

    /// The part of `needed` that the graph does not hold; see [`find_column`]. A graph without
    /// edges lacks nothing that edges carry, and a lone column of node labels may have any name.
    pub fn lacks(&self, needed: &Contents) -> Contents {
        fn absent<T>(wanted: &[String], held: &[Column<T>]) -> Vec<String> {
            let is_absent = |&index: &usize| find_column(wanted, index, held).is_none();
            (0..wanted.len()).filter(is_absent).map(|index| wanted[index].clone()).collect()
        }
        let mut lacking = Contents {
            node_numbers: absent(&needed.node_numbers, self.node_numbers()),
            naming: if self.naming() < needed.naming { needed.naming } else { Naming::Numbers },
            ..Contents::default()
        };
        if (needed.node_labels.len(), self.node_labels().len()) != (1, 1) {
            lacking.node_labels = absent(&needed.node_labels, self.node_labels());
        }
        if self.edge_count() > 0 {
            lacking.weights = needed.weights && self.weights().is_none();
            lacking.direction = needed.direction && self.directions().is_none();
            lacking.edge_labels = absent(&needed.edge_labels, self.edge_labels());
            lacking.edge_numbers = absent(&needed.edge_numbers, self.edge_numbers());
        }
        lacking
    }
}

impl Contents {
    /// What any of `graphs` holds.
    pub fn of_any<'a>(graphs: impl IntoIterator<Item = &'a Graph>) -> Self {
        let mut all = Self::default();
        for graph in graphs {
            all.add(&graph.contents());
        }
        all
    }

    /// Makes this the union with `other`. New columns come last.
    pub fn add(&mut self, other: &Self) {
        self.weights |= other.weights;
        self.direction |= other.direction;
        self.naming = self.naming.max(other.naming);
        let lists = [
            (&mut self.node_labels, &other.node_labels),
            (&mut self.node_numbers, &other.node_numbers),
            (&mut self.edge_labels, &other.edge_labels),
            (&mut self.edge_numbers, &other.edge_numbers),
        ];
        for (known, names) in lists.into_iter().filter(|(known, names)| known != names) {
            let held: Vec<Column<()>> =
                known.iter().map(|name| Column::new(name.as_str(), Vec::new())).collect();
            // Unnamed columns count up, so a longer run of them adds only its end.
            let mut unnamed = known.iter().filter(|name| name.is_empty()).count();
            for (index, name) in names.iter().enumerate() {
                if name.is_empty() && unnamed > 0 {
                    unnamed -= 1;
                } else if find_column(names, index, &held).is_none() {
                    known.push(name.clone());
                }
            }
        }
    }

    /// Whether there is nothing beyond the topology and a numbering.
    pub fn is_empty(&self) -> bool {
        self.kinds().is_empty()
    }

    /// The kinds of data that occur.
    pub fn kinds(&self) -> Kinds {
        let occurs = |kind: &Kind| match kind {
            Kind::Weights => self.weights,
            Kind::Direction => self.direction,
            Kind::NodeLabels => !self.node_labels.is_empty(),
            Kind::EdgeLabels => !self.edge_labels.is_empty(),
            Kind::Attributes => !self.node_numbers.is_empty() || !self.edge_numbers.is_empty(),
            Kind::Names => self.naming != Naming::Numbers,
        };
        Kind::ALL.into_iter().filter(occurs).collect()
    }

    /// These contents but for the data of `kinds`.
    pub fn without(self, kinds: Kinds) -> Self {
        let kept = |kind, names| if kinds.contains(kind) { Vec::new() } else { names };
        Self {
            weights: self.weights && !kinds.contains(Kind::Weights),
            direction: self.direction && !kinds.contains(Kind::Direction),
            node_labels: kept(Kind::NodeLabels, self.node_labels),
            node_numbers: kept(Kind::Attributes, self.node_numbers),
            edge_labels: kept(Kind::EdgeLabels, self.edge_labels),
            edge_numbers: kept(Kind::Attributes, self.edge_numbers),
            naming: if kinds.contains(Kind::Names) { Naming::Numbers } else { self.naming },
        }
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES_SHOWN: usize = 6;
        let columns = |what: &str, names: &[String]| match names.len() {
            0 => None,
            count if count <= NAMES_SHOWN && names.iter().all(|name| !name.is_empty()) => {
                Some(format!("{what} ({})", names.join(", ")))
            }
            1 => Some(what.into()),
            count => Some(format!("{what} ({count} columns)")),
        };
        let parts = [
            self.weights.then(|| "weights".into()),
            self.direction.then(|| "direction".into()),
            columns("node labels", &self.node_labels),
            columns("node attributes", &self.node_numbers),
            columns("edge labels", &self.edge_labels),
            columns("edge attributes", &self.edge_numbers),
            (self.naming == Naming::Rows).then(|| "matrix rows".into()),
            (self.naming == Naming::Text).then(|| "node names".into()),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        formatter.pad(&if parts.is_empty() { "topology alone".into() } else { parts.join(", ") })
    }
}
