//! Collects what a parser finds into a [`RawNetwork`].

use crate::collector::{Collector, put};
use crate::error::{Fault, Parsed, quoted};
use crate::names::{Interner, NodeNames};
use crate::notes::Notes;
use crate::options::Choices;
use crate::raw::{Arcs, Listing, RawNetwork};
use crate::text::{hexadecimal, is_missing, number_or_truth};

pub(crate) const EMPTY: &str = "the file is empty: it has no nodes or edges";

/// The weight that `text` spells. NaN if it says that there is none.
#[inline]
pub(crate) fn weight(text: &str) -> Parsed<f64> {
    (number_or_truth(text).or_else(|| hexadecimal(text).or(is_missing(text).then_some(f64::NAN))))
        .ok_or_else(|| Fault::new(format!("the weight {} is not a number", quoted(text))))
}

/// The edges and attributes of one network.
pub(crate) struct Builder<'a> {
    pub notes: Notes,
    /// What the edges stand for, unless some [`point`](Self::point).
    pub listing: Listing,
    /// The ends of the edges, but for those that wait in a backlog.
    pub arcs: Vec<(u32, u32)>,
    /// See [`RawNetwork::weights`].
    pub weights: Option<Vec<f64>>,
    pub zero_is_edge: bool,
    pub node_attributes: Collector<'a>,
    pub edge_attributes: Collector<'a>,
    /// The number of edges begun.
    count: usize,
    /// The edges at which those that point start, then stop, and so on.
    switches: Vec<usize>,
}

impl<'a> Builder<'a> {
    /// For a format without attributes.
    pub fn new(listing: Listing) -> Self {
        Self {
            notes: Notes::of_one_network(),
            listing,
            arcs: Vec::new(),
            weights: None,
            zero_is_edge: false,
            node_attributes: Collector::default(),
            edge_attributes: Collector::default(),
            count: 0,
            switches: Vec::new(),
        }
    }

    /// For a format whose nodes and edges have attributes.
    pub fn with_attributes(listing: Listing, choices: Choices<'a>) -> Self {
        Self {
            node_attributes: Collector::of(choices.of_nodes()),
            edge_attributes: Collector::of(choices.of_edges()),
            ..Self::new(listing)
        }
    }

    /// Says whether the next edges are directed. Where some are, the others point both ways.
    #[inline]
    pub fn point(&mut self, directed: bool) {
        if directed != (self.switches.len() % 2 == 1) {
            self.switches.push(self.count);
        }
    }

    /// Gives the next edge an attribute.
    #[inline]
    pub fn describe_edge(&mut self, name: &str, text: &str) -> Parsed<()> {
        if self.edge_attributes.is_idle() {
            Ok(())
        } else {
            self.edge_attributes.set(self.count, name, text)
        }
    }

    #[inline]
    pub fn describe_node(&mut self, node: u32, name: &str, text: &str) -> Parsed<()> {
        self.node_attributes.set(node as usize, name, text)
    }

    #[inline]
    pub fn edge(&mut self, u: u32, v: u32, weight: Option<f64>) {
        self.begin_edge(weight);
        self.arcs.push((u, v));
    }

    /// Adds an edge whose ends will be pushed on [`arcs`](Self::arcs) in their turn.
    #[inline]
    pub fn begin_edge(&mut self, weight: Option<f64>) {
        if let Some(weight) = weight {
            let weights = self.weights.get_or_insert_default();
            if weight != 1.0 {
                put(weights, self.count, weight, 1.0);
            }
        }
        self.count += 1;
    }

    /// A cell of a dense matrix, where zero and a missing value are no edge.
    #[inline]
    pub fn cell(&mut self, row: usize, column: usize, value: f64) {
        if value != 0.0 && !value.is_nan() {
            self.edge(row as u32, column as u32, Some(value));
        }
    }

    /// Finishes a network whose nodes were numbered by `names`, merging a number's spellings.
    pub fn finish_named(self, names: Interner) -> Parsed<RawNetwork> {
        let (names, renumbered) = names.finish_merging()?;
        self.finish_renumbered(names, renumbered.as_deref())
    }

    /// Finishes a network in which node `v` is to be `new[v]`, or is left out if there is none such.
    pub fn finish_renumbered(self, names: NodeNames, new: Option<&[u32]>) -> Parsed<RawNetwork> {
        let mut raw = self.finish(names)?;
        let (Some(new), Arcs::Pairs(arcs)) = (new, &mut raw.arcs) else { return Ok(raw) };
        arcs.iter_mut().for_each(|(u, v)| (*u, *v) = (new[*u as usize], new[*v as usize]));
        if !raw.node_attributes.is_empty() {
            let mut old = vec![usize::MAX; raw.nodes.len()];
            for (node, &place) in new.iter().enumerate().rev() {
                old.get_mut(place as usize).into_iter().for_each(|old| *old = node);
            }
            raw.node_attributes.pick(old.into_iter());
        }
        Ok(raw)
    }

    pub fn finish(self, names: NodeNames) -> Parsed<RawNetwork> {
        if names.is_empty() {
            return Err(Fault::new(EMPTY));
        }
        let Self { mut arcs, mut weights, mut listing, count, switches, .. } = self;
        let mut edge_attributes = self.edge_attributes.finish();
        let bounds = || [0].into_iter().chain(switches.iter().copied()).chain([count]);
        let runs = bounds().zip(bounds().skip(1)).map(|(start, end)| start..end);
        if runs.clone().skip(1).step_by(2).any(|directed| !directed.is_empty()) {
            listing = Listing::Directed;
            let two_way = runs.step_by(2).flatten();
            for edge in two_way.clone() {
                if let Some(all) = weights.as_mut().filter(|all| edge < all.len()) {
                    let weight = all[edge];
                    put(all, arcs.len(), weight, 1.0);
                }
                arcs.push((arcs[edge].1, arcs[edge].0));
            }
            edge_attributes.pick((0..count).chain(two_way));
        }
        Ok(RawNetwork {
            weights,
            zero_is_edge: self.zero_is_edge,
            node_attributes: self.node_attributes.finish(),
            edge_attributes,
            notes: self.notes,
            ..RawNetwork::new(names, Arcs::Pairs(arcs), listing)
        })
    }
}
