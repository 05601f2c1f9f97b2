//! From a [`RawNetwork`] to a graph: the one place where the reading options take effect.

use std::cmp::Ordering;

use netgraph::{Direction, EdgeData, Graph, Kind, Label};

use crate::error::{Fault, Parsed, quoted};
use crate::limits::{self, MAX_EDGES, MAX_NODES};
use crate::message::Hint;
use crate::naming::with_names;
use crate::network::Network;
use crate::notes::{Note, Notes};
use crate::options::ReadOptions;
use crate::raw::{Arcs, Attributes, InvalidNetwork, Listing, RawNetwork};

/// Some arcs, counted by which end is the higher.
#[derive(Clone, Copy, Default)]
struct Tally {
    rising: usize,
    falling: usize,
}

impl Tally {
    #[inline]
    fn add(&mut self, u: u32, v: u32) {
        self.add_if(true, u, v);
    }

    /// Without a branch, which signs in random order would defeat.
    #[inline]
    fn add_if(&mut self, counts: bool, u: u32, v: u32) {
        self.rising += usize::from(counts & (u < v));
        self.falling += usize::from(counts & (u > v));
    }

    fn total(self) -> usize {
        self.rising + self.falling
    }
}

/// What became of the arcs.
#[derive(Default)]
struct Census {
    kept: Tally,
    loops: usize,
    zero: Tally,
    light: Tally,
    negative: Tally,
    unknown: Tally,
}

impl RawNetwork {
    /// The graph, with notes of what was dropped or merged to get it.
    pub fn simplify(self, options: &ReadOptions) -> Result<Network, InvalidNetwork> {
        self.simplified(options).map_err(|fault| InvalidNetwork(fault.cause))
    }

    pub(crate) fn simplified(mut self, options: &ReadOptions) -> Parsed<Network> {
        if options.min_weight.is_some_and(f64::is_nan) {
            return Err(Fault::new("").hint("", Hint::MinWeight(None)).then(" is not a number"));
        }
        let nodes = self.nodes.len();
        if nodes == 0 {
            return Err(Fault::new("the network has no nodes"));
        }
        limits::check(nodes, MAX_NODES, "nodes")?;
        limits::check(self.arcs.count(), MAX_EDGES, "edges")?;
        self.check_attributes(options)?;
        let unused_threshold = options.min_weight.is_some() && self.weights.is_none();
        self.notes.add(Note::NothingToThreshold, unused_threshold);

        let graph = self.take_graph(options)?;
        let complete = nodes > 3 && graph.edge_count() == nodes * (nodes - 1) / 2;
        self.notes.add(Note::NoEdges, graph.edge_count() == 0);
        self.notes.add(Note::Complete, complete && graph.weights().is_some());
        let graph = with_node_attributes(graph, self.node_attributes, &mut self.notes)?;
        let is_matrix = matches!(self.listing, Listing::Matrix | Listing::Symmetric);
        let graph = with_names(graph, &self.nodes, self.captions.as_ref(), is_matrix)?;
        Ok(Network { name: self.name, graph, node_names: self.nodes, notes: self.notes })
    }

    /// An attribute that nothing has is a slip, unless the source has no attributes at all.
    fn check_attributes(&mut self, options: &ReadOptions) -> Parsed<()> {
        let ReadOptions { node_labels, node_attributes, edge_labels, edge_attributes, .. } =
            options;
        let has_arcs = self.arcs.count() > 0;
        for (noun, found, wanted, note) in [
            ("node", &self.node_attributes, [node_labels, node_attributes], Note::NoNodeAttributes),
            ("edge", &self.edge_attributes, [edge_labels, edge_attributes], Note::NoEdgeAttributes),
        ] {
            if wanted.iter().all(|names| names.is_empty()) || noun == "edge" && !has_arcs {
                continue;
            }
            self.notes.add(note, found.is_empty());
            let labels = found.labels.iter();
            let labels = labels.filter(|column| column.values.iter().all(|&l| l == Label::MISSING));
            let numbers = found.numbers.iter();
            let numbers = numbers.filter(|column| column.values.iter().all(|n| n.is_nan()));
            if let Some(name) = labels.map(|c| &c.name).chain(numbers.map(|c| &c.name)).next() {
                return Err(Fault::new(format!("no {noun} has the attribute {}", quoted(name))));
            }
        }
        Ok(())
    }

    /// The edges, with all that they carry.
    fn take_graph(&mut self, options: &ReadOptions) -> Parsed<Graph> {
        let (census, weights) = self.sift(options.min_weight)?;
        let Census { kept, zero, light, negative, unknown, loops } = census;
        let is_matrix = self.listing == Listing::Matrix;
        let triangular = (kept.rising + light.rising).min(kept.falling + light.falling) == 0;
        let directed = self.listing == Listing::Directed
            || options.directed
                && !matches!(self.listing, Listing::Undirected | Listing::Symmetric);

        let nodes = self.nodes.len();
        let arcs = std::mem::replace(&mut self.arcs, Arcs::Pairs(Vec::new()));
        let Attributes { labels, numbers } = std::mem::take(&mut self.edge_attributes);
        let data = EdgeData { directed, weights, labels, numbers };
        let graph = match is_matrix && !directed && !triangular {
            true => graph_of_matrix(nodes, arcs, data, kept)?,
            false => graph_of(nodes, arcs, data)?,
        };

        let (edges, directions) = (graph.edge_count(), graph.directions());
        let mirrored = directions.is_none() && (is_matrix || self.listing == Listing::Mirrored);
        // An edge that is listed from both ends counts once.
        let count = |arcs: Tally| match mirrored {
            true => arcs.rising.max(arcs.falling),
            false => arcs.total(),
        };
        let notes = &mut self.notes;
        notes.add(Note::SelfLoops, loops);
        notes.add(Note::ZeroWeights, if is_matrix { 0 } else { count(zero) });
        notes.add(Note::LightEdges, count(light));
        notes.add(Note::NegativeWeights, count(negative));
        let fate = options.min_weight.map_or(Note::UnknownWeights, |_| Note::DroppedUnknown);
        notes.add(fate, count(unknown));
        if let Some(directions) = directions {
            let arcs = directions.iter().filter(|&&way| way != Direction::In).count();
            notes.add(Note::Repeats, kept.total() - arcs);
        } else if mirrored && kept.rising == kept.falling && kept.rising >= edges {
            notes.add(Note::Repeats, kept.rising - edges);
        } else {
            notes.add(Note::Repeats, kept.total() - edges);
            notes.add(Note::PartlyMirrored, mirrored && !triangular && kept.total() > edges);
            notes.add(Note::Triangular, is_matrix && triangular && edges > 0);
        }
        Ok(graph)
    }

    /// Drops the arcs that are no edges. Gives the others' weights, unless they are all 1.
    fn sift(&mut self, min_weight: Option<f64>) -> Parsed<(Census, Option<Vec<f32>>)> {
        let mut census = Census::default();
        let damaged = |error: InvalidNetwork| Fault::new("").then(error.0);
        let threshold = min_weight.filter(|_| self.weights.is_some());
        let listed = self.weights.take().unwrap_or_default();
        if listed.is_empty() && threshold.is_none() && self.edge_attributes.is_empty() {
            let count = self.arcs.count();
            let mut kept = Tally::default();
            match &mut self.arcs {
                // The graph leaves out the loops of a list by itself.
                Arcs::Pairs(pairs) => pairs.iter().for_each(|&(u, v)| kept.add(u, v)),
                rows => rows
                    .retain(|u, v| {
                        kept.add(u, v);
                        u != v
                    })
                    .map_err(damaged)?,
            }
            census.kept = kept;
            census.loops = count - census.kept.total();
            return Ok((census, None));
        }

        let (zero_is_edge, has_attributes) = (self.zero_is_edge, !self.edge_attributes.is_empty());
        let (mut weights, mut survivors) = (Vec::with_capacity(self.arcs.count()), Vec::new());
        let mut arcs = (0..).zip(listed.into_iter().chain(std::iter::repeat(1.0)));
        let keep = |u, v| {
            let (arc, weight) = arcs.next().unwrap_or_default();
            let tally = match threshold.map(|min| weight.partial_cmp(&min)) {
                _ if weight == 0.0 && !zero_is_edge => &mut census.zero,
                Some(Some(Ordering::Less)) => &mut census.light,
                // An edge of unknown weight cannot be said to reach a threshold.
                Some(None) => &mut census.unknown,
                _ if u == v => {
                    census.loops += 1;
                    return false;
                }
                _ => {
                    census.kept.add(u, v);
                    census.negative.add_if(weight < 0.0, u, v);
                    census.unknown.add_if(weight.is_nan(), u, v);
                    weights.push(weight as f32);
                    if has_attributes {
                        survivors.push(arc);
                    }
                    return true;
                }
            };
            tally.add(u, v);
            false
        };
        self.arcs.retain(keep).map_err(damaged)?;
        self.edge_attributes.pick(survivors.into_iter());
        if census.unknown.total() > 0 {
            fill_with_median(&mut weights);
        }
        Ok((census, weights.iter().any(|&weight| weight != 1.0).then_some(weights)))
    }
}

/// An unknown weight becomes a typical one, since 1 could be extreme on the network's scale.
fn fill_with_median(weights: &mut [f32]) {
    let mut known: Vec<f32> = weights.iter().copied().filter(|weight| !weight.is_nan()).collect();
    let median = match known.len() {
        0 => 1.0,
        count => *known.select_nth_unstable_by(count / 2, f32::total_cmp).1,
    };
    weights.iter_mut().filter(|weight| weight.is_nan()).for_each(|weight| *weight = median);
}

fn graph_of(nodes: usize, arcs: Arcs, data: EdgeData) -> Parsed<Graph> {
    match arcs {
        Arcs::Pairs(pairs) => Graph::from_edge_list(nodes, &pairs, data),
        Arcs::Rows { offsets, .. } if offsets.len() != nodes + 1 => {
            return Err(Fault::new("the matrix does not have a row for each node"));
        }
        Arcs::Rows { offsets, targets } => Graph::from_rows(offsets, targets, data),
    }
    .map_err(Fault::new)
}

/// The graph of a matrix with cells on both sides of its diagonal: directed unless it is symmetric.
fn graph_of_matrix(nodes: usize, mut arcs: Arcs, data: EdgeData, cells: Tally) -> Parsed<Graph> {
    if data == EdgeData::default() && cells.rising == cells.falling {
        arcs = match arcs {
            Arcs::Rows { offsets, targets } if offsets.len() == nodes + 1 => {
                match Graph::from_sorted_rows(offsets, targets) {
                    Ok(graph) => return Ok(graph),
                    Err((offsets, targets)) => Arcs::Rows { offsets, targets },
                }
            }
            Arcs::Pairs(pairs) => {
                match Graph::from_edges(nodes, pairs.iter().copied()).map_err(Fault::new)? {
                    graph if graph.edge_count() == cells.rising => return Ok(graph),
                    _ => Arcs::Pairs(pairs),
                }
            }
            damaged => damaged,
        };
    }
    let graph = graph_of(nodes, arcs, EdgeData { directed: true, ..data })?;
    Ok(if is_symmetric(&graph) { graph.without(Kind::Direction.into()) } else { graph })
}

/// Computed matrices, such as NumPy's correlations, are symmetric only up to rounding.
fn is_symmetric(graph: &Graph) -> bool {
    if graph.directions().into_iter().flatten().any(|&way| way != Direction::Both) {
        return false;
    }
    let Some(weights) = graph.weights() else { return true };
    let noise = 1e-6 * weights.iter().fold(0f32, |most, weight| most.max(weight.abs())).min(1.0);
    let mirrors = graph.reverse_arcs().into_iter().map(|arc| weights[arc]);
    weights.iter().zip(mirrors).all(|(one, other)| (one - other).abs() <= noise + 1e-5 * one.abs())
}

fn with_node_attributes(graph: Graph, mut found: Attributes, notes: &mut Notes) -> Parsed<Graph> {
    if found.is_empty() {
        return Ok(graph);
    }
    found.pick(0..graph.node_count());
    let Attributes { labels, numbers } = found;
    let nodes = || 0..graph.node_count();
    let lacks_label = |&node: &usize| labels.iter().any(|c| c.values[node] == Label::MISSING);
    let lacks_number = |&node: &usize| numbers.iter().any(|c| c.values[node].is_nan());
    notes.add(Note::UnlabelledNodes, nodes().filter(lacks_label).count());
    notes.add(Note::MissingNumbers, nodes().filter(lacks_number).count());
    let graph = graph.with_node_labels(labels).and_then(|graph| graph.with_node_numbers(numbers));
    graph.map_err(Fault::new)
}
