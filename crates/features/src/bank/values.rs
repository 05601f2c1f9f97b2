//! One network's data, found by name and put in the form that questions are asked of.

use std::borrow::Cow;

use fearless_simd::dispatch;
use netgraph::{Direction, Graph, Kind, Label, find_column};

use super::scales::Scales;

/// `graph`, with the two ways of each edge merged unless `direction` is read.
pub(crate) fn with_ways_of(graph: &Graph, direction: bool) -> Cow<'_, Graph> {
    let has_values = graph.weights().is_some()
        || !graph.edge_labels().is_empty()
        || !graph.edge_numbers().is_empty();
    match !direction && graph.directions().is_some() && has_values {
        true => Cow::Owned(graph.clone().without(Kind::Direction.into())),
        false => Cow::Borrowed(graph),
    }
}

/// The column at `place` among the edge numbers `names`, or without a place the weights. Absent
/// weights are 1, and absent numbers missing.
pub(super) fn edge_number<'a>(
    graph: &'a Graph,
    names: &[String],
    place: Option<usize>,
) -> Cow<'a, [f32]> {
    let (found, absent) = match place {
        None => (graph.weights(), 1.0),
        Some(place) => {
            let held = graph.edge_numbers();
            (find_column(names, place, held).map(|at| &held[at].values[..]), f32::NAN)
        }
    };
    found.map_or_else(|| vec![absent; 2 * graph.edge_count()].into(), Cow::Borrowed)
}

/// The column at `place` among the edge labels `names`; empty if the graph lacks it.
pub(super) fn edge_labels<'a>(graph: &'a Graph, names: &[String], place: usize) -> &'a [Label] {
    find_column(names, place, graph.edge_labels()).map_or(&[], |at| &graph.edge_labels()[at].values)
}

/// The same for node numbers.
pub(super) fn node_numbers<'a>(graph: &'a Graph, names: &[String], place: usize) -> &'a [f32] {
    let held = graph.node_numbers();
    find_column(names, place, held).map_or(&[], |at| &held[at].values)
}

/// A small number for each label of a column, so that each label's random bits are drawn once.
pub(super) struct CodedLabels {
    pub codes: Vec<u32>,
    /// The label of each code. One may have several, which costs only time.
    pub labels: Vec<Label>,
}

impl CodedLabels {
    /// Codes `count` labels, of which those past the end of `column` are missing.
    fn new(column: &[Label], count: usize) -> Self {
        let (mut recent, mut labels) = ([u32::MAX; 256], Vec::new());
        let code = |at: usize| {
            let label = column.get(at).copied().unwrap_or(Label::MISSING);
            let code = &mut recent[usize::from(label.0 as u8)];
            if labels.get(*code as usize) != Some(&label) {
                *code = labels.len() as u32;
                labels.push(label);
            }
            *code
        };
        Self { codes: (0..count).map(code).collect(), labels }
    }

    /// Each column of node labels that `scales` read; none if the graph has no node labels.
    pub fn of_nodes(graph: &Graph, scales: &Scales) -> Vec<Self> {
        let (names, held) = (&scales.node_labels, graph.node_labels());
        let column = |place: usize| {
            let found = find_column(names, place, held).or((names.len() == 1).then_some(0));
            Self::new(found.map_or(&[], |at| &held[at].values), graph.node_count())
        };
        (0..names.len()).filter(|_| !held.is_empty()).map(column).collect()
    }
}

/// A number on arcs, as the count of cuts below it.
pub(super) struct Ranks {
    pub codes: Vec<u32>,
    /// The code of a missing number, one above that of the highest numbers.
    pub missing: u32,
}

impl Ranks {
    fn new(values: &[f32], cuts: &[f32]) -> Self {
        const RUN: usize = 64;
        let missing = cuts.len() as u32 + 1;
        let mut codes = Vec::with_capacity(values.len().next_multiple_of(RUN));
        dispatch!(crate::simd::level(), _ => for chunk in values.chunks(RUN) {
            let mut run = [0.0; RUN];
            run[..chunk.len()].copy_from_slice(chunk);
            let mut ranks = [0u32; RUN];
            for (rank, value) in ranks.iter_mut().zip(&run) {
                *rank = if value.is_nan() { missing } else { 0 };
            }
            for &cut in cuts {
                for (rank, &value) in ranks.iter_mut().zip(&run) {
                    *rank += u32::from(value > cut);
                }
            }
            codes.extend_from_slice(&ranks);
        });
        codes.truncate(values.len());
        Self { codes, missing }
    }
}

/// All that is read of a network's arcs.
pub(super) struct ArcValues {
    /// One for each of [`Scales::edge_cuts`].
    pub numbers: Vec<Ranks>,
    pub labels: Vec<CodedLabels>,
    /// Each arc's [`Direction`] as a number.
    pub directions: Option<Vec<u32>>,
}

impl ArcValues {
    /// `graph` must have passed [`with_ways_of`].
    pub fn new(graph: &Graph, scales: &Scales) -> Self {
        let arcs = 2 * graph.edge_count();
        let names: Vec<_> = scales.edge_numbers.iter().map(|scale| scale.name.clone()).collect();
        let ranks = |(place, cuts)| Ranks::new(&edge_number(graph, &names, place), cuts);
        let labels = |place| CodedLabels::new(edge_labels(graph, &scales.edge_labels, place), arcs);
        Self {
            numbers: scales.edge_cuts().map(ranks).collect(),
            labels: (0..scales.edge_labels.len()).map(labels).collect(),
            directions: scales.direction.then(|| match graph.directions() {
                Some(all) => all.iter().map(|&direction| direction as u32).collect(),
                None => vec![Direction::Both as u32; arcs],
            }),
        }
    }

    /// The codes of each column, in the order of the fields, with how many different ones it has.
    pub fn columns(&self) -> impl Iterator<Item = (&[u32], usize)> + Clone {
        let numbers = self.numbers.iter().map(|of| (&of.codes[..], of.missing as usize + 1));
        let labels = self.labels.iter().map(|of| (&of.codes[..], of.labels.len()));
        numbers.chain(labels).chain(self.directions.iter().map(|codes| (&codes[..], 3)))
    }
}
