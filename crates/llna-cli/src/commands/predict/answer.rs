//! What a model says of one network, by name rather than by index. It serialises as `--json` has it.

use llna::files::Batch;
use llna::{Inference, Model, Networks, TargetName};
use serde::{Serialize, Serializer};

/// The nearest training networks that a table shows; JSON has them all.
const NEAREST_SHOWN: usize = 3;

#[derive(Serialize)]
pub struct Answer<'a> {
    pub graph: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub smiles: Option<&'a str>,
    #[serde(flatten, serialize_with = "one_or_several")]
    pub verdicts: Vec<(&'a str, Verdict<'a>)>,
    pub novel: bool,
    nearest: Vec<Neighbor<'a>>,
}

/// The answer for one target.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Verdict<'a> {
    Class {
        class: &'a str,
        score: f64,
        /// Empty for a model of format 1, which has no calibration.
        #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
        probabilities: Vec<(&'a str, f64)>,
    },
    Number {
        value: f64,
        interval: Option<[f64; 2]>,
    },
}

/// A training network, with its target if the model has just one.
#[derive(Serialize)]
struct Neighbor<'a> {
    graph: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    class: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<f64>,
    distance: f64,
}

impl<'a> Answer<'a> {
    pub fn new(model: &'a Model, batch: &'a Batch, index: usize, found: Inference) -> Self {
        let neighbor = |row: usize, distance| {
            let known = model.predictor().known(0, row).filter(|_| model.targets().len() == 1);
            let class = known.and_then(|class| Some(&**model.classes().get(class as usize)?));
            let value = known.filter(|_| class.is_none());
            Neighbor { graph: &model.training_names()[row], class, value, distance }
        };
        let verdict =
            |(target, answer): (&'a TargetName, _)| (&*target.name, Verdict::new(target, answer));
        Self {
            graph: batch.name(index).into(),
            smiles: batch.smiles(index),
            verdicts: model.targets().iter().zip(found.answers).map(verdict).collect(),
            novel: found.novel,
            nearest: found.nearest.iter().map(|near| neighbor(near.row, near.distance)).collect(),
        }
    }

    pub fn nearest_names(&self) -> String {
        let names = self.nearest.iter().take(NEAREST_SHOWN).map(|neighbor| neighbor.graph);
        names.collect::<Vec<_>>().join(", ")
    }
}

impl<'a> Verdict<'a> {
    fn new(target: &'a TargetName, answer: llna::Answer) -> Self {
        match answer {
            llna::Answer::Class { class, scores, probabilities } => Self::Class {
                class: &target.classes[class],
                score: scores.get(class).copied().unwrap_or_default(),
                probabilities: target
                    .classes
                    .iter()
                    .map(String::as_str)
                    .zip(probabilities)
                    .collect(),
            },
            llna::Answer::Number { value, interval } => Self::Number { value, interval },
        }
    }
}

fn as_map<S: Serializer>(pairs: &[(&str, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

/// The keys of an only target stand beside the others, and several targets under `targets`.
fn one_or_several<S: Serializer>(
    all: &[(&str, Verdict)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Named<'a> {
        target: &'a str,
        #[serde(flatten)]
        verdict: &'a Verdict<'a>,
    }
    if let [(_, only)] = all {
        return only.serialize(serializer);
    }
    let named = all.iter().map(|(target, verdict)| Named { target, verdict });
    serializer.collect_map([("targets", Vec::from_iter(named))])
}
