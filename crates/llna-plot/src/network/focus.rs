//! The part of a network that a picture has room for.

use super::data::ScoredNetwork;
use crate::draw::numbers::grouped;

/// More edges a node than this hide the picture. If scores or weights say which of them matter,
/// fewer do better still.
const MAX_EDGES_A_NODE: usize = 8;
const MAX_RANKED_EDGES_A_NODE: usize = 3;

pub(super) struct Focus {
    /// The nodes to draw, the highest absolute score first.
    pub(super) nodes: Vec<usize>,
    /// The edges to draw, the most telling first: each one's index, and its ends in `nodes`.
    pub(super) edges: Vec<(usize, [usize; 2])>,
    /// What was left out; empty if nothing was.
    pub(super) remarks: Vec<String>,
}

impl Focus {
    /// All the nodes if there are at most `room`; else the strongest third of `room`, and their
    /// surroundings up to two edges away.
    pub(super) fn new(network: &ScoredNetwork, room: usize) -> Self {
        let count = network.names.len();
        let mut nodes = strongest_first((0..count).collect(), |node| network.scores[node]);
        let mut remarks = Vec::new();
        if count > room {
            nodes.truncate(room / 3);
            let mut ring = 0;
            for _ in 0..2 {
                let next = nodes.len();
                add_neighbours(network, &mut nodes, ring, room);
                ring = next;
            }
            nodes = strongest_first(nodes, |node| network.scores[node]);
            let (shown, all) = (nodes.len(), grouped(count));
            remarks.push(format!(
                "{shown} of {all} nodes: the {} strongest and some near them",
                room / 3
            ));
        }
        let places = places(&nodes, count);
        let inside = |(edge, ends): (usize, &[u32; 2])| {
            Some((edge, [places[ends[0] as usize]?, places[ends[1] as usize]?]))
        };
        let edges = network.edges.iter().enumerate().filter_map(inside);
        let edges: Vec<_> = edges.filter(|(_, [from, to])| from != to).collect();
        let among = edges.len();
        let (edges, rule) = thinned(network, edges, nodes.len());
        if edges.len() < among {
            remarks.push(format!("{} of {} edges: {rule}", grouped(edges.len()), grouped(among)));
        }
        Self { nodes, edges, remarks }
    }
}

fn strongest_first<T: Copy>(mut items: Vec<T>, score: impl Fn(T) -> f64) -> Vec<T> {
    items.sort_by(|&a, &b| score(b).abs().total_cmp(&score(a).abs()));
    items
}

/// Each of `count` nodes' place in `nodes`.
fn places(nodes: &[usize], count: usize) -> Vec<Option<usize>> {
    let mut places = vec![None; count];
    nodes.iter().enumerate().for_each(|(place, &node)| places[node] = Some(place));
    places
}

/// Adds neighbours of the nodes from `ring` on. These take turns, each with its strongest
/// neighbour first, so that one hub cannot fill the picture.
fn add_neighbours(network: &ScoredNetwork, nodes: &mut Vec<usize>, ring: usize, room: usize) {
    let mut places = places(nodes, network.names.len());
    let mut outside = vec![Vec::new(); nodes.len()];
    for [from, to] in network.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
        if let (Some(place), None) = (places[from as usize], places[to as usize]) {
            outside[place].push(to as usize);
        }
    }
    let mut turns = Vec::new();
    for neighbours in outside.into_iter().skip(ring) {
        let neighbours = strongest_first(neighbours, |node| network.scores[node]);
        turns.extend(neighbours.into_iter().take(room).enumerate());
    }
    turns.sort_by_key(|&(turn, _)| turn);
    for (_, node) in turns {
        if nodes.len() < room && places[node].is_none() {
            places[node] = Some(nodes.len());
            nodes.push(node);
        }
    }
}

/// The edges that fit among `nodes` nodes, and how they were chosen.
fn thinned(
    network: &ScoredNetwork,
    edges: Vec<(usize, [usize; 2])>,
    nodes: usize,
) -> (Vec<(usize, [usize; 2])>, &'static str) {
    let (values, each, rule) = match (&network.edge_scores[..], &network.weights[..]) {
        ([], []) => (None, MAX_EDGES_A_NODE, "mostly those between strong nodes"),
        ([], weights) => (Some(weights), MAX_RANKED_EDGES_A_NODE, "mostly the heaviest"),
        (scores, _) => (Some(scores), MAX_RANKED_EDGES_A_NODE, "mostly the strongest"),
    };
    let weaker_end = |edge: usize| {
        let [from, to] = network.edges[edge].map(|end| network.scores[end as usize].abs());
        from.min(to)
    };
    let telling = |(edge, _): (usize, _)| values.map_or_else(|| weaker_end(edge), |all| all[edge]);
    let mut edges = strongest_first(edges, telling);
    if edges.len() > each * nodes {
        // Each node keeps its best edge, lest it seem isolated.
        let (mut linked, mut rank) = (vec![false; nodes], 0);
        edges.retain(|&(_, [from, to])| {
            rank += 1;
            let kept = rank <= (each - 1) * nodes || !(linked[from] && linked[to]);
            (linked[from], linked[to]) = (true, true);
            kept
        });
    }
    (edges, rule)
}
