//! Taking scales from a sample of networks, whatever the order of their nodes.

use netgraph::{Contents, Direction, Graph};
use rayon::prelude::*;

use super::scales::{EdgeScale, MOST_CUTS, NodeScale, Scales};
use super::summaries::summaries;
use super::values::{ArcValues, edge_labels, edge_number, node_numbers, with_ways_of};

/// The most networks in a sample.
const MOST_NETWORKS: usize = 512;
/// The nodes and edges that a sample of large networks has in all, unless it would have fewer than
/// [`FEWEST_NETWORKS`].
const SAMPLE_SIZE: usize = 2_000_000;
const FEWEST_NETWORKS: usize = 16;
/// The most values of a number on edges that one network adds to the sample.
const ARCS_A_NETWORK: usize = 256;
/// About how many nodes the centres and spreads come from.
const POOLED_NODES: usize = 2048;
/// The most examples of a number, and of all together.
const MOST_EXAMPLES: [usize; 2] = [256, 1 << 16];

impl Scales {
    /// Which of `count` networks to fit scales on, if they have `size` nodes and edges in all:
    /// evenly spaced ones, at most 512, and fewer if they are large.
    pub fn sample(count: usize, size: usize) -> Vec<usize> {
        let affordable = SAMPLE_SIZE / (size / count.max(1)).max(1);
        evenly(count, affordable.clamp(FEWEST_NETWORKS, MOST_NETWORKS)).collect()
    }

    /// The scales for reading `contents`, from the values in `sample`.
    ///
    /// Data that is the same throughout the sample is left unread, but for node labels. Weights and
    /// direction are optional if a network of the sample lacks them. Backbones are taken if the
    /// networks have at least half of all possible edges.
    pub fn fit(sample: &[&Graph], contents: &Contents) -> Self {
        let linked = || sample.iter().filter(|graph| graph.edge_count() > 0);
        let mut scales = Self {
            direction: contents.direction && sample.iter().any(|g| has_direction(g, contents)),
            node_labels: contents.node_labels.clone(),
            ..Self::default()
        };
        let read: Vec<_> = sample.iter().map(|g| with_ways_of(g, scales.direction)).collect();
        let read: Vec<&Graph> = read.iter().map(|graph| &**graph).collect();
        scales.fit_edges(&read, contents);
        scales.fit_nodes(&read, contents);

        scales.direction_optional = scales.direction && linked().any(|g| g.directions().is_none());
        scales.weights_optional =
            !scales.weights.is_empty() && linked().any(|graph| graph.weights().is_none());
        let is_dense = |graph: &&&Graph| {
            4 * graph.edge_count() as u64
                >= graph.node_count() as u64 * (graph.node_count() as u64 - 1)
        };
        scales.backbones =
            scales.ranks_edges() && 2 * linked().filter(is_dense).count() > linked().count();
        scales
    }

    fn fit_edges(&mut self, sample: &[&Graph], contents: &Contents) {
        let names = &contents.edge_numbers;
        let cuts_of = |place: Option<usize>| {
            let values = |graph: &&Graph| spaced_values(edge_number(graph, names, place).to_vec());
            cuts(sample.par_iter().flat_map_iter(values).collect())
        };
        if contents.weights {
            self.weights = cuts_of(None);
        }
        let scale =
            |(at, name): (_, &String)| EdgeScale { name: name.clone(), cuts: cuts_of(Some(at)) };
        self.edge_numbers = names.iter().enumerate().map(scale).collect();
        if self.edge_numbers.iter().all(|scale| scale.cuts.is_empty()) {
            self.edge_numbers.clear();
        }
        let varies = |column: usize| {
            let mut all = sample.iter().flat_map(|g| edge_labels(g, &contents.edge_labels, column));
            all.next().is_some_and(|first| all.any(|label| label != first))
        };
        if (0..contents.edge_labels.len()).any(varies) {
            self.edge_labels = contents.edge_labels.clone();
        }
    }

    fn fit_nodes(&mut self, sample: &[&Graph], contents: &Contents) {
        let given = contents.node_numbers.len();
        if given == 0 && !self.direction && !self.ranks_edges() {
            return;
        }
        let share = POOLED_NODES.div_ceil(sample.len().max(1));
        let pool = |(index, graph): (usize, &&Graph)| {
            let own = summaries(graph, &ArcValues::new(graph, self));
            let columns = (0..given).map(|at| node_numbers(graph, &contents.node_numbers, at));
            let columns: Vec<&[f32]> = columns.chain(own.iter().map(|c| &c.values[..])).collect();
            let nodes = typical_nodes(graph, &columns, share, index);
            let pooled: Vec<_> = columns.iter().map(|column| Pool::new(column, &nodes)).collect();
            (own.into_iter().map(|column| column.name.to_string()).collect::<Vec<_>>(), pooled)
        };
        let pools: Vec<_> = sample.par_iter().enumerate().map(pool).collect();
        let Some((summary_names, _)) = pools.first() else { return };
        let examples =
            (MOST_EXAMPLES[1] / (given + summary_names.len())).clamp(32, MOST_EXAMPLES[0]);
        let names = contents.node_numbers.iter().chain(summary_names).enumerate();
        let mut all: Vec<_> = names
            .map(|(at, name)| node_scale(name, pools.iter().map(|(_, of)| &of[at]), examples))
            .collect();
        self.edge_summaries = all.split_off(given);
        if all.iter().any(|scale| scale.spread > 0.0) {
            self.node_numbers = all;
        }
    }
}

/// Whether an edge points one way only, or its two ways differ in what is read.
fn has_direction(graph: &Graph, contents: &Contents) -> bool {
    let Some(directions) = graph.directions() else { return false };
    if directions.iter().any(|&direction| direction != Direction::Both) {
        return true;
    }
    let reverse = graph.reverse_arcs();
    let numbers =
        (0..contents.edge_numbers.len()).map(Some).chain(contents.weights.then_some(None));
    let mut numbers = numbers.map(|place| edge_number(graph, &contents.edge_numbers, place));
    let mut labels =
        (0..contents.edge_labels.len()).map(|at| edge_labels(graph, &contents.edge_labels, at));
    numbers.any(|all| all.iter().zip(&reverse).any(|(x, &arc)| x.to_bits() != all[arc].to_bits()))
        || labels.any(|all| all.iter().zip(&reverse).any(|(&label, &arc)| label != all[arc]))
}

/// Up to `most` of the places `0..count`: the middles of equal stretches.
fn evenly(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let (count, taken) = (count as u64, count.min(most) as u64);
    (0..taken).map(move |at| ((2 * at + 1) * count / (2 * taken)) as usize)
}

fn sorted(mut values: Vec<f32>) -> Vec<f32> {
    values.retain(|value| !value.is_nan());
    values.sort_unstable_by(f32::total_cmp);
    values
}

/// A few values of the same distribution, the extremes among them.
fn spaced_values(values: Vec<f32>) -> Vec<f32> {
    let values = sorted(values);
    if values.len() <= ARCS_A_NETWORK {
        return values;
    }
    let places = evenly(values.len(), ARCS_A_NETWORK).chain([0, values.len() - 1]);
    places.map(|place| values[place]).collect()
}

/// The distinct quantiles, lowered where needed so that some value is above each.
fn cuts(values: Vec<f32>) -> Vec<f32> {
    let values = sorted(values);
    let below_top = values.last().map_or(0, |top| values.partition_point(|value| value < top));
    let Some(highest) = below_top.checked_sub(1) else { return Vec::new() };
    let quantile = |at: usize| values[(at * values.len() / (MOST_CUTS + 1)).min(highest)];
    let mut cuts: Vec<_> = (1..=MOST_CUTS).map(quantile).collect();
    cuts.dedup();
    cuts
}

/// Up to `count` nodes that are spread evenly over the order of a hash of their numbers, which is
/// as good as random and does not depend on the numbering.
fn typical_nodes(graph: &Graph, columns: &[&[f32]], count: usize, salt: usize) -> Vec<u32> {
    let mut bytes = Vec::new();
    let hashed = |node: u32| {
        bytes.clear();
        let numbers = columns.iter().filter_map(|column| column.get(node as usize));
        bytes.extend(numbers.flat_map(|number| number.to_le_bytes()));
        (xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, salt as u64), node)
    };
    let mut order: Vec<_> = graph.nodes().map(hashed).collect();
    order.sort_unstable();
    evenly(order.len(), count).map(|place| order[place].1).collect()
}

/// What one network adds to the sample of a number on nodes. NaN stands for none.
struct Pool {
    typical: Vec<f32>,
    /// The least and the greatest, which keep a rare value from passing for no variation.
    extremes: [f32; 2],
}

impl Pool {
    fn new(column: &[f32], nodes: &[u32]) -> Self {
        let value = |&node: &u32| column.get(node as usize).copied().unwrap_or(f32::NAN);
        let extreme = |pick: fn(f32, f32) -> f32| column.iter().copied().fold(f32::NAN, pick);
        Self {
            typical: nodes.iter().map(value).collect(),
            extremes: [f32::min, f32::max].map(extreme),
        }
    }
}

fn node_scale<'a>(
    name: &str,
    pools: impl Iterator<Item = &'a Pool> + Clone,
    examples: usize,
) -> NodeScale {
    let typical: Vec<f32> = pools.clone().flat_map(|pool| &pool.typical).copied().collect();
    let extremes: Vec<f32> = pools.flat_map(|pool| pool.extremes).collect();
    let median = |values: Vec<f32>| {
        let values = sorted(values);
        values.get(values.len() / 2).copied()
    };
    let center = median(typical.clone()).or_else(|| median(extremes.clone())).unwrap_or(0.0);
    let deviation = |values: &[f32]| {
        let distances = values.iter().map(|value| (value - center).abs());
        median(distances.filter(|&distance| distance > 0.0).collect())
    };
    let spread = deviation(&typical).or_else(|| deviation(&extremes)).unwrap_or(0.0).min(f32::MAX);
    let example = |place: usize| if typical[place].is_nan() { center } else { typical[place] };
    let examples = evenly(typical.len(), if spread > 0.0 { examples } else { 0 }).map(example);
    NodeScale { name: name.into(), center, spread, examples: examples.collect() }
}
