//! Objects with an `edge_index`, as in PyTorch Geometric.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use netgraph::Kind;
use netio::{Arcs, Attributes, Listing, Network, NodeNames, RawNetwork, ReadOptions, TensorLayout};
use pyo3::prelude::*;

use super::table::{self, Table, one_hot_blocks};
use crate::arrays::{pairs, with_reals};

/// `llna._tensors.Tensors`.
#[derive(FromPyObject)]
struct Given<'py> {
    nodes: usize,
    sources: Bound<'py, PyAny>,
    targets: Bound<'py, PyAny>,
    weights: Option<Bound<'py, PyAny>>,
    of_nodes: Vec<table::Given<'py>>,
    of_edges: Vec<table::Given<'py>>,
}

/// A copy of one object, which means little until the [`layout`] of all is known.
pub struct Tensors {
    nodes: usize,
    arcs: Vec<(u32, u32)>,
    weights: Option<Vec<f64>>,
    /// The tables of the nodes and of the arcs, each with the columns that need no layout.
    attributes: [(Vec<Table>, Attributes); 2],
}

impl Tensors {
    pub fn copy(given: &Bound<'_, PyAny>) -> PyResult<Self> {
        let Given { nodes, sources, targets, weights, of_nodes, of_edges } = given.extract()?;
        let mut attributes: [(Vec<Table>, Attributes); 2] = Default::default();
        for (given, (tables, named)) in [of_nodes, of_edges].into_iter().zip(&mut attributes) {
            given.into_iter().try_for_each(|table| table.copy_to(tables, named))?;
        }
        let weights = weights.map(|weights| with_reals(&weights, <[f64]>::to_vec)).transpose()?;
        Ok(Self { nodes, arcs: pairs(&sources, &targets, nodes)?, weights, attributes })
    }

    pub fn size(&self) -> usize {
        self.arcs.len()
    }

    pub fn simplify(self, options: &ReadOptions) -> Result<Network> {
        let layout = options.tensors.as_ref().context("the tensors' layout is unknown")?;
        let [of_nodes, of_edges] = self.attributes.map(|(tables, mut found)| {
            for table in tables {
                let blocks = layout.one_hot.get(&table.name).map_or(&[][..], Vec::as_slice);
                table.add_to(&mut found, blocks)?;
            }
            anyhow::Ok(found)
        });
        let listing = if layout.directed { Listing::Directed } else { Listing::Matrix };
        let raw = RawNetwork {
            weights: self.weights,
            node_attributes: of_nodes?,
            edge_attributes: of_edges?,
            ..RawNetwork::new(NodeNames::numbered(0, self.nodes), Arcs::Pairs(self.arcs), listing)
        };
        let network = raw.simplify(options)?;
        // The arcs are a matrix's cells, but the order of the nodes is as accidental as an edge list's.
        Ok(Network { graph: network.graph.without(Kind::Names.into()), ..network })
    }
}

/// What only all the objects together tell: their direction, by the rule for a TU dataset's files,
/// and which columns are one-hot labels.
pub fn layout(all: &[&Tensors]) -> TensorLayout {
    let mut by_name: BTreeMap<&str, Vec<&Table>> = BTreeMap::new();
    let tables = all.iter().flat_map(|one| &one.attributes).flat_map(|(tables, _)| tables);
    for table in tables.filter(|table| table.is_open()) {
        by_name.entry(&table.name).or_default().push(table);
    }
    by_name.retain(|_, tables| tables.iter().all(|table| table.width == tables[0].width));
    let blocks = |(name, tables): (&str, Vec<_>)| (name.to_owned(), one_hot_blocks(&tables));
    let graphs: Vec<_> = all.iter().map(|one| (one.nodes, &one.arcs[..])).collect();
    TensorLayout {
        directed: netio::are_directed(&graphs),
        one_hot: by_name.into_iter().map(blocks).collect(),
    }
}
