//! A run of all blocks on one network.

use llna_core::LaneBits;
use netgraph::Graph;
use rayon::prelude::*;

use super::arc_questions::ArcTypes;
use super::backbone::backbones;
use super::block::{Block, Update};
use super::measured::{Measured, Topology};
use super::scales::Scales;
use super::starts::NodeValues;
use super::summaries::summaries;
use super::values::{ArcValues, CodedLabels, edge_number, node_numbers, with_ways_of};

/// Runs `blocks` on what `scales` read, and shows each update to `observe` with its block's place.
pub(super) fn run(
    blocks: &[Block; 2],
    scales: &Scales,
    network: &Measured<'_>,
    mut observe: impl FnMut(usize, Update<'_>),
) {
    let reads = scales.reads();
    let reads_values = scales.ranks_edges() || !reads.edge_labels.is_empty();
    let graph = &*with_ways_of(&network.graph, scales.direction || !reads_values);
    let arcs = (reads_values || scales.direction).then(|| ArcValues::new(graph, scales));
    let nodes = NodeValues {
        labels: CodedLabels::of_nodes(graph, scales),
        numbers: standardized_numbers(graph, scales, &reads.node_numbers, arcs.as_ref()),
        has_own_numbers: !scales.node_numbers.is_empty(),
    };
    // Threads share the cost of fresh memory.
    let blank = rayon::iter::repeat_n(LaneBits::default(), graph.node_count());
    let mut states = [(); 2].map(|()| blank.clone().with_min_len(1 << 14).collect());
    let mut run_block = |place: usize, topology: &Topology, types: &Option<ArcTypes>| {
        let arcs = arcs.as_ref().zip(types.as_ref());
        blocks[place].run(topology, &nodes, arcs, &mut states, |update| observe(place, update));
    };

    if let Some((place, _)) = scales.edge_cuts().next().filter(|_| scales.backbones) {
        let values = edge_number(graph, &reads.edge_numbers, place);
        for (place, backbone) in backbones(graph, &values).iter().enumerate() {
            let topology = Topology::new(&backbone.graph);
            let order = arc_order(&backbone.graph, &topology).map(|arc| backbone.arcs[arc]);
            let types = arcs.as_ref().map(|arcs| ArcTypes::new(arcs, order, backbone.arcs.len()));
            run_block(place, &topology, &types);
        }
    } else {
        let (topology, count) = (network.topology(), 2 * graph.edge_count());
        let types =
            arcs.as_ref().map(|arcs| ArcTypes::new(arcs, arc_order(graph, topology), count));
        (0..blocks.len()).for_each(|place| run_block(place, topology, &types));
    }
}

/// The arcs in the order in which the kernel meets them.
fn arc_order<'a>(graph: &'a Graph, topology: &'a Topology) -> impl Iterator<Item = usize> + Clone {
    topology.ensemble.nodes().iter().flat_map(|&node| graph.arcs(node))
}

/// Node after node, a value for each of [`Scales::node_scales`].
fn standardized_numbers(
    graph: &Graph,
    scales: &Scales,
    names: &[String],
    arcs: Option<&ArcValues>,
) -> Vec<f32> {
    let width = scales.node_scales().count();
    let summaries = arcs.map(|arcs| summaries(graph, arcs)).unwrap_or_default();
    let own = (0..names.len()).map(|place| node_numbers(graph, names, place));
    let columns = own.chain(summaries.iter().map(|column| &column.values[..]));
    let mut numbers = vec![0.0; width * graph.node_count()];
    for (place, (scale, column)) in scales.node_scales().zip(columns).enumerate() {
        for (row, &value) in numbers.chunks_exact_mut(width).zip(column) {
            row[place] = scale.standardize(value);
        }
    }
    numbers
}
