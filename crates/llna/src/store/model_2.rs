//! Model format 2: [named sections](super::sections).
//!
//! | Section | Holds |
//! |---|---|
//! | `model` | JSON: [`Summary`] |
//! | `label coding` | JSON: which labels were one-hot, and which count from 0 |
//! | `training names`, `vocabulary`, `references` | bincode |
//! | `view N`, for each descriptor | bincode: [`StoredView`] |
//! | `view N values` | The references' rounded coordinates, as 16-bit integers |
//! | `head N`, for each target | bincode: [`StoredHead`] |

use llna_eval::metric::View;
use llna_eval::parts::{
    Boundary, Frame, Function, Head, Inputs, Link, Outputs, Parts, PointList, ScaledTerm, Softmax,
    ViewParts,
};
use llna_eval::{Approximation, Predictor, Stop, Target, Term};
use serde::{Deserialize, Serialize};

use super::descriptor::StoredDescriptor;
use super::envelope::Damage;
use super::sections::{Reader, Writer};
use crate::familiar::{SizeRange, Vocabulary};
use crate::{Model, TargetName};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Summary {
    method: String,
    descriptors: Vec<StoredDescriptor>,
    /// Each target's name, and its classes unless it is numeric.
    targets: Vec<(String, Vec<String>)>,
    choices: Vec<String>,
    /// The least and the most nodes and mean degree plus one.
    sizes: [[f64; 2]; 2],
    reading: serde_json::Value,
}

#[derive(Serialize, Deserialize)]
struct References {
    width: usize,
    sparse_parts: usize,
    rows: Vec<usize>,
    novelty_threshold: f64,
}

#[derive(Serialize, Deserialize)]
struct StoredView {
    frame: StoredFrame,
    rate: f32,
    measures: Vec<[f64; 2]>,
    rare: Vec<Vec<(u64, f32)>>,
}

#[derive(Serialize, Deserialize)]
struct StoredFrame {
    source: Source,
    keys: Vec<u64>,
    origin: Vec<f64>,
    factors: Vec<f64>,
    folded: Option<usize>,
}

#[derive(Serialize, Deserialize)]
enum Source {
    Columns(usize, usize),
    Standardized(usize, usize),
    Sparse(usize),
}

#[derive(Serialize, Deserialize)]
struct StoredHead {
    /// The frame of a linear function.
    columns: Option<StoredFrame>,
    /// Each term's view, then its Laplace, Gauss and linear weights, and 1/σ.
    kernel: Vec<(usize, [f32; 4])>,
    /// Empty for a number.
    classes: Vec<usize>,
    is_pairwise: bool,
    boundaries: Vec<(Vec<(u32, f64)>, f64)>,
    offsets: Vec<f64>,
    softmax: Option<(f64, Vec<f64>)>,
    half_width: Option<f64>,
    local_share: Option<f64>,
    /// Each reference's number or class index.
    known: Vec<Option<f64>>,
    candidate: usize,
    has_converged: bool,
    landmarks: Option<usize>,
}

pub(super) fn write(model: &Model, bytes: &mut Vec<u8>) {
    let mut out = Writer(bytes);
    let summary = Summary {
        method: model.method.name().into(),
        descriptors: model.descriptors.iter().map(Into::into).collect(),
        targets: model.targets.iter().map(|t| (t.name.clone(), t.classes.clone())).collect(),
        choices: model.choices.clone(),
        sizes: [model.sizes.least, model.sizes.most],
        reading: model.reading.clone(),
    };
    out.json("model", &summary);
    out.bincode("training names", &model.training_names);
    out.bincode("vocabulary", &(&model.vocabulary.labels, &model.vocabulary.names));
    out.json("label coding", &model.vocabulary.coding);
    let Parts { width, sparse_parts, references: rows, views, novelty_threshold, heads, .. } =
        model.predictor.outline();
    out.bincode("references", &References { width, sparse_parts, rows, novelty_threshold });
    for (index, ViewParts { frame, rate, points }) in views.into_iter().enumerate() {
        let PointList { measures, rare, .. } = points;
        let view = StoredView { frame: frame.into(), rate, measures, rare };
        out.bincode(&format!("view {index}"), &view);
        out.raw(&format!("view {index} values"), |bytes| {
            for row in model.predictor.coordinates(index) {
                bytes.extend(row.iter().flat_map(|value| value.to_le_bytes()));
            }
        });
    }
    for (index, head) in heads.into_iter().enumerate() {
        out.bincode(&format!("head {index}"), &StoredHead::from(head));
    }
}

pub(super) fn read(content: &[u8]) -> Result<Model, Damage> {
    let mut sections = Reader::new(content)?;
    let Summary { method, descriptors, targets, choices, sizes, reading } =
        sections.json("model")?;
    let training_names: Vec<String> = sections.bincode("training names")?;
    let (labels, names) = sections.bincode("vocabulary")?;
    let coding = sections.has("label coding").then(|| sections.json("label coding"));
    let coding = coding.transpose()?.unwrap_or_default();
    let References { width, sparse_parts, rows, novelty_threshold } =
        sections.bincode("references")?;
    let (mut views, mut heads) = (Vec::new(), Vec::new());
    while let name = format!("view {}", views.len())
        && sections.has(&name)
    {
        let StoredView { frame, rate, measures, rare } = sections.bincode(&name)?;
        let values = sections.raw(&format!("{name} values"))?.as_chunks().0;
        let values = values.iter().copied().map(i16::from_le_bytes).collect();
        views.push(ViewParts {
            frame: frame.into(),
            rate,
            points: PointList { values, measures, rare },
        });
    }
    for index in 0..targets.len() {
        heads.push(sections.bincode::<StoredHead>(&format!("head {index}"))?.into());
    }
    sections.finish()?;
    let (training_rows, references) = (training_names.len(), rows);
    let parts =
        Parts { width, sparse_parts, training_rows, references, views, novelty_threshold, heads };
    let descriptors = descriptors.into_iter().map(StoredDescriptor::into_descriptor);
    Ok(Model {
        method: method.parse()?,
        descriptors: descriptors.collect::<Result<_, _>>()?,
        targets: targets.into_iter().map(|(name, classes)| TargetName { name, classes }).collect(),
        choices,
        training_names,
        predictor: Predictor::from_parts(parts)?,
        sizes: SizeRange { least: sizes[0], most: sizes[1] },
        vocabulary: Vocabulary { labels, names, coding },
        reading,
    })
}

impl From<Frame> for StoredFrame {
    fn from(Frame { view, keys, origin, factors, folded }: Frame) -> Self {
        let source = match view {
            View::Columns(block) => Source::Columns(block.start, block.end),
            View::Standardized(block) => Source::Standardized(block.start, block.end),
            View::Sparse(part) => Source::Sparse(part),
        };
        Self { source, keys, origin, factors, folded }
    }
}

impl From<StoredFrame> for Frame {
    fn from(StoredFrame { source, keys, origin, factors, folded }: StoredFrame) -> Self {
        let view = match source {
            Source::Columns(start, end) => View::Columns(start..end),
            Source::Standardized(start, end) => View::Standardized(start..end),
            Source::Sparse(part) => View::Sparse(part),
        };
        Self { view, keys, origin, factors, folded }
    }
}

impl From<Head> for StoredHead {
    fn from(Head { inputs, function, link, known, candidate, stop, approximation }: Head) -> Self {
        let kernel = inputs.kernel().iter().map(|&ScaledTerm { term, rate }| {
            (term.view, [term.laplace, term.gauss, term.linear, rate])
        });
        Self {
            kernel: kernel.collect(),
            columns: if let Inputs::Columns(frame) = inputs { Some(frame.into()) } else { None },
            classes: function.outputs.classes().into(),
            is_pairwise: matches!(function.outputs, Outputs::Pairs(_)),
            boundaries: function.boundaries.into_iter().map(|one| (one.terms, one.bias)).collect(),
            offsets: link.offsets,
            softmax: link.softmax.map(|softmax| (softmax.slope, softmax.intercepts)),
            half_width: link.half_width,
            local_share: link.local_share,
            known: (0..known.rows()).map(|row| known.value(row)).collect(),
            candidate,
            has_converged: stop == Stop::Converged,
            landmarks: approximation.map(|approximation| approximation.landmarks),
        }
    }
}

impl From<StoredHead> for Head {
    fn from(stored: StoredHead) -> Self {
        let kernel = stored.kernel.into_iter().map(|(view, [laplace, gauss, linear, rate])| {
            ScaledTerm { term: Term { view, laplace, gauss, linear }, rate }
        });
        let as_class = |value: &Option<f64>| value.map(|class| class as usize);
        let known = match stored.classes.is_empty() {
            true => Target::Numbers(stored.known),
            false => Target::Classes(stored.known.iter().map(as_class).collect()),
        };
        let outputs = match stored.classes {
            classes if classes.is_empty() => Outputs::Number,
            classes if stored.is_pairwise => Outputs::Pairs(classes),
            classes => Outputs::Classes(classes),
        };
        let boundaries =
            stored.boundaries.into_iter().map(|(terms, bias)| Boundary { terms, bias });
        let softmax = stored.softmax.map(|(slope, intercepts)| Softmax { slope, intercepts });
        Self {
            inputs: match stored.columns {
                Some(frame) => Inputs::Columns(frame.into()),
                None => Inputs::Kernel(kernel.collect()),
            },
            function: Function { outputs, boundaries: boundaries.collect() },
            link: Link {
                offsets: stored.offsets,
                softmax,
                half_width: stored.half_width,
                local_share: stored.local_share,
            },
            known,
            candidate: stored.candidate,
            stop: if stored.has_converged { Stop::Converged } else { Stop::IterationLimit },
            approximation: stored.landmarks.map(|landmarks| Approximation { landmarks }),
        }
    }
}
