//! Reading new files as a model's training files were read.

use netio::ReadOptions;
use serde_json::{Value, json};

use crate::{Host, Reading};

/// The part of `options` that a model keeps: all but the format, which new files need not share.
pub fn remembered(options: &ReadOptions) -> ReadOptions {
    ReadOptions { format: None, ..options.clone() }
}

/// `given`, with whatever it leaves unset as in `training`. Tells the `host` if the two disagree.
pub fn read_like(training: &ReadOptions, given: &ReadOptions, host: &dyn Host) -> ReadOptions {
    let training = remembered(training);
    // Going by the fields' serialised forms covers every option without listing them again.
    let [mut merged, fallback, unset] =
        [given, &training, &ReadOptions::default()].map(|o| json!(o));
    for (name, value) in merged.as_object_mut().into_iter().flatten() {
        if *value == unset[name] {
            *value = Value::clone(&fallback[name]);
        }
    }
    let mut options: ReadOptions = serde_json::from_value(merged).expect("fields of the same type");
    // JSON has no infinite numbers.
    options.min_weight = given.min_weight.or(training.min_weight);
    if remembered(&options) != training {
        host.note("these networks are read with other options than the training networks were");
    }
    options
}

impl From<&ReadOptions> for Reading {
    fn from(options: &ReadOptions) -> Self {
        let ReadOptions { min_weight, node_labels, merge_compartments, drop_metabolites, .. } =
            options.clone();
        let node_label_attribute = node_labels.into_iter().next();
        Self { min_weight, node_label_attribute, merge_compartments, drop_metabolites }
    }
}

impl From<&Reading> for ReadOptions {
    fn from(reading: &Reading) -> Self {
        let Reading { min_weight, node_label_attribute, merge_compartments, drop_metabolites } =
            reading.clone();
        let unset = Self::default();
        let node_labels = Vec::from_iter(node_label_attribute);
        Self { min_weight, node_labels, merge_compartments, drop_metabolites, ..unset }
    }
}
