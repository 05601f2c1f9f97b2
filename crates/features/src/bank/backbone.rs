//! A network's heaviest edges, and its lightest.
//!
//! In a dense network every node has the same structure, and all that differs is where the heavy
//! edges lie. Taken alone, those form a sparse network whose structure the bank can measure. Which
//! end is the telling one depends on the data: high correlations, but short distances.

use netgraph::Graph;

/// The mean degree of a backbone, unless that would take more than half the edges.
const MEAN_DEGREE: usize = 6;

/// Some of a network's edges, on all its nodes.
pub(super) struct Backbone {
    pub graph: Graph,
    /// For each of its arcs, that of the whole network.
    pub arcs: Vec<usize>,
}

/// The backbones of the highest and of the lowest `values`, which are one an arc. Arcs that tie
/// with the last one taken are taken too, and an edge is taken if either of its arcs is.
pub(super) fn backbones(graph: &Graph, values: &[f32]) -> [Backbone; 2] {
    let mut present: Vec<_> = values.iter().filter(|x| !x.is_nan()).map(|&x| ordered(x)).collect();
    let (count, is_directed) = (present.len(), graph.directions().is_some());
    let kept = count.div_ceil(2).min(MEAN_DEGREE * graph.node_count());
    let [high, low] = [count - kept, kept.saturating_sub(1)].map(|place| match count {
        0 => f32::NAN,
        _ => unordered(*present.select_nth_unstable(place).1),
    });
    let reverse = is_directed.then(|| graph.reverse_arcs());
    let other_way = |arc: usize| reverse.as_ref().map_or(values[arc], |all| values[all[arc]]);
    [
        select(graph, |arc| (values[arc] >= high) | (other_way(arc) >= high)),
        select(graph, |arc| (values[arc] <= low) | (other_way(arc) <= low)),
    ]
}

/// A whole number in the order of `value`, which is quicker to compare.
fn ordered(value: f32) -> i32 {
    flip_negative(value.to_bits() as i32)
}

fn unordered(key: i32) -> f32 {
    f32::from_bits(flip_negative(key) as u32)
}

fn flip_negative(bits: i32) -> i32 {
    bits ^ (bits >> 31 & i32::MAX)
}

fn select(graph: &Graph, is_kept: impl Fn(usize) -> bool) -> Backbone {
    let (mut offsets, mut arcs) = (vec![0], Vec::new());
    for node in graph.nodes() {
        arcs.extend(graph.arcs(node).filter(|&arc| is_kept(arc)));
        offsets.push(arcs.len());
    }
    let neighbors = arcs.iter().map(|&arc| graph.rows().1[arc]).collect();
    let graph = Graph::from_sorted_rows(offsets, neighbors).expect("both arcs of an edge are kept");
    Backbone { graph, arcs }
}
