//! Copies that saving has set apart: one matrix with and without its header, or with its weights
//! rounded in two ways. A method can tell those apart, but only just, so they count as twins.
//!
//! Each network leaves a sketch: sums of its weights times fixed random factors, whose distances
//! follow those of the matrices. The few networks that lie within rounding of a sketch are then
//! compared entry by entry, so no likeness short of that makes a copy.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use netgraph::{Direction, Graph, Naming};
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::twins::first_of_equals;
use crate::{Error, Networks};

const SUMS: usize = 16;
/// The weights from which a network's precision is taken.
const SAMPLED_WEIGHTS: usize = 64;
/// The sketches that are looked at on either side of one, and the networks that are compared with it.
const WINDOW: usize = 1024;
const PARTNERS: usize = 4;
/// Networks that agree in so many unequal weights are copies, whatever their nodes are called.
const TELLING_EDGES: usize = 16;

/// Collects the networks' sketches while they are at hand anyway.
pub(crate) struct Copies(Vec<OnceLock<Option<Box<Sketch>>>>);

struct Sketch {
    /// Of what copies share exactly: the number of nodes, and the columns.
    family: u64,
    /// Of the nodes' names, where those must agree too.
    names: Option<u64>,
    arcs: usize,
    precision: Option<Precision>,
    /// The most that rounding can have moved a weight.
    slack: f64,
    sums: [f64; SUMS],
}

/// The most decimals and significant digits of the weights. Either may be what was rounded to.
#[derive(Clone, Copy, PartialEq)]
struct Precision {
    decimals: i32,
    digits: i32,
}

impl Precision {
    /// `None` if the weights are all one value, which says nothing of rounding.
    fn of(weights: &[f32]) -> Option<Self> {
        weights.iter().find(|&weight| *weight != weights[0])?;
        let mut found = Self { decimals: 0, digits: 2 };
        for weight in weights.iter().step_by(weights.len().div_ceil(SAMPLED_WEIGHTS)) {
            let text = format!("{:e}", weight.abs());
            let (mantissa, exponent) = text.split_once('e')?;
            let digits = mantissa.bytes().filter(u8::is_ascii_digit).count() as i32;
            found.decimals = found.decimals.max(digits - 1 - exponent.parse::<i32>().ok()?);
            found.digits = found.digits.max(digits);
        }
        Some(found)
    }

    /// Half a unit in the last place of `weight`, and the error of holding it in 32 bits.
    fn slack(self, weight: f64) -> f64 {
        let place = (weight.abs().log10().floor() + 1.0 - f64::from(self.digits))
            .max(-f64::from(self.decimals));
        0.5 * 10f64.powf(place) + 2.0 * f64::from(f32::EPSILON) * weight.abs()
    }
}

/// The entries of the graph's matrix, as row, column and weight.
fn entries(graph: &Graph) -> impl Iterator<Item = (u32, u32, f64)> {
    graph.nodes().flat_map(move |u| {
        graph.neighbors(u).iter().zip(graph.arcs(u)).map(move |(&v, arc)| (u, v, entry(graph, arc)))
    })
}

fn entry(graph: &Graph, arc: usize) -> f64 {
    match graph.directions().map(|all| all[arc]) {
        Some(Direction::In) => 0.0,
        _ => graph.weights().map_or(1.0, |weights| weights[arc].into()),
    }
}

impl Sketch {
    /// `None` for a plain numbered graph, which saving leaves as it is.
    fn of(graph: &Graph) -> Option<Box<Self>> {
        let weights = graph.weights().unwrap_or_default();
        if weights.is_empty() && graph.naming() == Naming::Numbers && graph.node_keys().is_none() {
            return None;
        }
        let mut family = Xxh3::new();
        graph.node_count().hash(&mut family);
        for column in graph.node_labels().iter().chain(graph.edge_labels()) {
            column.values.hash(&mut family);
        }
        for column in graph.node_numbers().iter().chain(graph.edge_numbers()) {
            column.values.iter().for_each(|number| family.write_u32(number.to_bits()));
        }
        let mut sums = [0.0; SUMS];
        for (u, v, weight) in entries(graph) {
            let bits = xxh3_64(&(u64::from(u) << 32 | u64::from(v)).to_le_bytes());
            let factor = f64::from((bits >> 32) as i32) / f64::from(i32::MAX);
            sums[bits as usize % SUMS] += factor * weight;
        }
        let precision = Precision::of(weights);
        let largest = weights.iter().fold(0f32, |most, weight| most.max(weight.abs()));
        let is_telling = precision.is_some() && graph.edge_count() >= TELLING_EDGES;
        let names = graph.node_keys().filter(|_| graph.naming() == Naming::Text && !is_telling);
        Some(Box::new(Self {
            family: family.finish(),
            names: names
                .map(|keys| keys.iter().fold(0, |all, key| xxh3_64(&(all ^ key).to_le_bytes()))),
            arcs: 2 * graph.edge_count(),
            precision,
            slack: precision.map_or(0.0, |precision| precision.slack(largest.into())),
            sums,
        }))
    }

    /// How far from it the sketch of a finer copy with so many `arcs` can lie: three times the
    /// usual distance, as errors and factors each have a third of their largest square on average.
    fn reach(&self, arcs: usize) -> f64 {
        self.slack * (arcs as f64).sqrt()
    }

    /// The distance to `other`, if this may be a copy of it that is rounded as much or more.
    fn gap_to(&self, other: &Self) -> Option<f64> {
        if other.slack > self.slack || self.names.zip(other.names).is_some_and(|(a, b)| a != b) {
            return None;
        }
        let reach = if self.precision == other.precision { 0.0 } else { self.reach(other.arcs) };
        let squares: f64 = self.sums.iter().zip(other.sums).map(|(a, b)| (a - b).powi(2)).sum();
        (squares <= reach * reach).then_some(squares)
    }
}

/// Whether two graphs, each with its precision, can be roundings of one. An entry may have become 0.
fn round_alike(pair: [(&Graph, Option<Precision>); 2]) -> bool {
    let slack = |precision: Option<Precision>, weight| precision.map_or(0.0, |p| p.slack(weight));
    [pair, [pair[1], pair[0]]].into_iter().all(|[(one, own), (other, others)]| {
        entries(one).all(|(u, v, weight)| {
            let there = other.arc(u, v).map_or(0.0, |arc| entry(other, arc));
            // Rounded to the same place, they agree or are a whole unit apart.
            let (a, b) = (slack(own, weight), slack(others, there));
            (weight - there).abs() <= a.max(b) + a.min(b) / 2.0
        })
    })
}

impl Copies {
    pub fn new(networks: usize) -> Self {
        Self((0..networks).map(|_| OnceLock::new()).collect())
    }

    pub fn observe(&self, index: usize, graph: &Graph) {
        self.0[index].get_or_init(|| Sketch::of(graph));
    }

    /// `twins`, which has each network's first twin, with the copies among those observed joined in.
    pub fn join(&self, networks: &dyn Networks, twins: &[usize]) -> Result<Vec<usize>, Error> {
        let sketches = self.0.iter().enumerate();
        let mut sketches: Vec<(usize, &Sketch)> =
            sketches.filter_map(|(at, own)| Some((at, own.get()?.as_deref()?))).collect();
        sketches.sort_by(|(_, a), (_, b)| {
            a.family.cmp(&b.family).then(a.sums[0].total_cmp(&b.sums[0]))
        });
        let mut pairs = Vec::new();
        for family in sketches.chunk_by(|a, b| a.1.family == b.1.family) {
            let is_mixed = family.iter().any(|one| one.1.precision != family[0].1.precision);
            let arcs = family.iter().map(|one| one.1.arcs).max().filter(|_| is_mixed).unwrap_or(0);
            let partners = |(place, &(at, own)): (usize, &(usize, &Sketch))| {
                let is_near = |other: &&(usize, &Sketch)| {
                    (other.1.sums[0] - own.sums[0]).abs() <= own.reach(arcs)
                };
                let before = family[..place].iter().rev().take(WINDOW).take_while(is_near);
                let after = family[place + 1..].iter().take(WINDOW).take_while(is_near);
                let others = before.chain(after).filter(|other| twins[other.0] != twins[at]);
                let mut near: Vec<_> =
                    others.filter_map(|other| Some((own.gap_to(other.1)?, other))).collect();
                near.sort_by(|a, b| a.0.total_cmp(&b.0));
                let pair = |(_, other): &(_, &(usize, &Sketch))| {
                    [(at, own.precision), (other.0, other.1.precision)]
                };
                Vec::from_iter(near.iter().take(PARTNERS).map(pair))
            };
            pairs.par_extend(family.par_iter().enumerate().flat_map_iter(partners));
        }
        let confirm = |&[(a, own), (b, other)]: &[(usize, _); 2]| {
            Ok(round_alike([(&*networks.graph(a)?, own), (&*networks.graph(b)?, other)]))
        };
        let are_copies: Vec<bool> = pairs.par_iter().map(confirm).collect::<Result<_, Error>>()?;
        let mut sets = UnionFind::new(twins.len());
        twins.iter().enumerate().for_each(|(network, &first)| _ = sets.union(network, first));
        for (pair, _) in pairs.iter().zip(are_copies).filter(|(_, is_copy)| *is_copy) {
            sets.union(pair[0].0, pair[1].0);
        }
        Ok(first_of_equals(sets.into_labeling()))
    }
}
