//! Model format 1, which 0.1.0 wrote: these structs in bincode. They never change.

use std::ops::Range;

use llna_eval::metric::View;
use llna_eval::parts::{
    Boundary, Frame, Function, Head, Inputs, Link, Outputs, Parts, PointList, ScaledTerm, ViewParts,
};
use llna_eval::{Approximation, Predictor, Stop, Target, Term};
use llna_features::Scales;
use serde::Deserialize;
use serde_json::json;

use super::descriptor::{Runs, StoredDescriptor};
use super::envelope::{Damage, decode};
use crate::familiar::{SizeRange, Vocabulary};
use crate::{Descriptor, Model, TargetName};

#[derive(Deserialize)]
struct Model1 {
    descriptor: Descriptor1,
    classes: Vec<String>,
    training_names: Vec<String>,
    classifier: Classifier1,
    sizes: [[f64; 2]; 2],
    reading: Reading1,
}

#[derive(Deserialize)]
enum Descriptor1 {
    Bank { seed: u64, node_labels: bool },
    Structural { seed: u64 },
    Evolved { rule: String, schedule: (usize, usize), starts: usize, seed: u64, measure: Measure1 },
}

#[derive(Deserialize)]
enum Measure1 {
    Omega { bins: Vec<usize> },
    BinaryPatterns { window: usize },
    Llna,
}

#[derive(Deserialize)]
struct Reading1 {
    min_weight: Option<f64>,
    node_label_attribute: Option<String>,
    merge_compartments: bool,
    drop_metabolites: Vec<String>,
}

#[derive(Deserialize)]
struct Classifier1 {
    _version: u32,
    learner: Learner1,
    classes: Vec<usize>,
    origin: Vec<f64>,
    factors: Vec<f64>,
    _blocks: Vec<Range<usize>>,
    training_rows: usize,
    /// Each reference's training row and class.
    sources: Vec<(usize, usize)>,
    /// One for each block of columns. A model has one block.
    points: Vec<Points1>,
    rates: Vec<f32>,
    threshold: f64,
    boundaries: Vec<(Vec<(u32, f64)>, f64)>,
    /// 0 if the solver converged.
    stop: u32,
    landmarks: Option<usize>,
}

#[derive(Deserialize)]
enum Learner1 {
    Linear { _c: f64, _solver: u32 },
    Kernel { _c: f64, _blocks: Vec<Range<usize>> },
}

#[derive(Deserialize)]
struct Points1 {
    /// Padded with zeros to a multiple of 32.
    rows: Vec<Vec<i16>>,
    measures: Vec<[f64; 2]>,
}

pub(super) fn read(content: &[u8]) -> Result<Model, Damage> {
    let Model1 { descriptor, classes, training_names, classifier, sizes, reading } =
        decode(content)?;
    let Reading1 { min_weight, node_label_attribute, merge_compartments, drop_metabolites } =
        reading;
    let has_labels = matches!(descriptor, Descriptor1::Bank { node_labels: true, .. });
    let descriptor = descriptor.migrate()?;
    Ok(Model {
        method: descriptor.method(),
        descriptors: vec![descriptor],
        targets: vec![TargetName { name: "class".into(), classes }],
        choices: Vec::new(),
        training_names,
        predictor: Predictor::from_parts(
            classifier.migrate().ok_or("its references are cut short")?,
        )?,
        sizes: SizeRange { least: sizes[0], most: sizes[1] },
        vocabulary: Vocabulary::default(),
        reading: json!({
            "min_weight": min_weight,
            "node_labels": Vec::from_iter(node_label_attribute),
            "joint_node_labels": has_labels,
            "merge_compartments": merge_compartments,
            "drop_metabolites": drop_metabolites,
        }),
    })
}

pub(super) fn read_descriptor(bytes: &[u8]) -> Result<(Descriptor, &[u8]), Damage> {
    let encoding = bincode::config::standard().with_limit::<{ 1 << 20 }>();
    let (descriptor, length) =
        bincode::serde::decode_from_slice::<Descriptor1, _>(bytes, encoding)?;
    Ok((descriptor.migrate()?, &bytes[length..]))
}

impl Descriptor1 {
    fn migrate(self) -> Result<Descriptor, Damage> {
        let stored = match self {
            Self::Bank { seed, node_labels } => {
                let scales = if node_labels { Scales::node_label() } else { Scales::default() };
                return Ok(Descriptor::Bank { seed, scales });
            }
            Self::Structural { seed } => StoredDescriptor::Structural { seed },
            Self::Evolved { rule, schedule: (steps, transient), starts, seed, measure } => {
                let runs = Runs { rule, steps, transient, starts, seed };
                match measure {
                    Measure1::Omega { bins } => StoredDescriptor::Dtep { runs, bins },
                    Measure1::BinaryPatterns { window } => StoredDescriptor::Bp { runs, window },
                    Measure1::Llna => StoredDescriptor::Llna { runs },
                }
            }
        };
        stored.into_descriptor()
    }
}

impl Classifier1 {
    fn migrate(self) -> Option<Parts> {
        let Self { origin, factors, sources, training_rows, .. } = self;
        let (points, rate, width) = (self.points.first()?, *self.rates.first()?, origin.len());
        // The references were listed class by class, and now ascend.
        let mut order = Vec::from_iter(0..sources.len());
        order.sort_by_key(|&at| sources[at].0);
        let mut list =
            PointList { values: vec![], measures: vec![], rare: vec![vec![]; order.len()] };
        let mut places = vec![0; order.len()];
        for (place, &at) in (0..).zip(&order) {
            list.values.extend(points.rows.get(at)?.get(..width)?);
            list.measures.push(*points.measures.get(at)?);
            places[at] = place;
        }

        let mut boundaries: Vec<_> =
            self.boundaries.into_iter().map(|(terms, bias)| Boundary { terms, bias }).collect();
        let frame = Frame {
            view: View::Columns(0..width),
            keys: Vec::new(),
            origin,
            factors,
            folded: None,
        };
        let inputs = match self.learner {
            Learner1::Linear { .. } => Inputs::Columns(frame.clone()),
            Learner1::Kernel { .. } => {
                for term in boundaries.iter_mut().flat_map(|boundary| &mut boundary.terms) {
                    term.0 = *places.get(term.0 as usize)?;
                }
                Inputs::Kernel(vec![ScaledTerm { term: Term::laplace(0, 1.0), rate }])
            }
        };
        let head = Head {
            inputs,
            function: Function { outputs: Outputs::Pairs(self.classes), boundaries },
            link: Link::default(),
            known: Target::Classes(order.iter().map(|&at| Some(sources[at].1)).collect()),
            candidate: 0,
            stop: if self.stop == 0 { Stop::Converged } else { Stop::IterationLimit },
            approximation: self.landmarks.map(|landmarks| Approximation { landmarks }),
        };
        Some(Parts {
            width,
            sparse_parts: 0,
            training_rows,
            references: order.iter().map(|&at| sources[at].0).collect(),
            views: vec![ViewParts { frame, rate, points: list }],
            novelty_threshold: self.threshold,
            heads: vec![head],
        })
    }
}
