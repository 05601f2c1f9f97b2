//! Between the options that files are read with and the record of them that a model keeps.

use llna::Reading;
use netio::ReadOptions;

/// The part of `options` that a model keeps.
pub fn reading_of(options: ReadOptions) -> Reading {
    let ReadOptions {
        min_weight, node_label_attribute, merge_compartments, drop_metabolites, ..
    } = options;
    Reading { min_weight, node_label_attribute, merge_compartments, drop_metabolites }
}

/// `given`, with whatever it leaves unset as a model's training files were read.
pub fn read_like(training: &Reading, given: ReadOptions) -> ReadOptions {
    let training = training.clone();
    let lists = [given.drop_metabolites, training.drop_metabolites];
    ReadOptions {
        format: given.format,
        min_weight: given.min_weight.or(training.min_weight),
        node_label_attribute: given.node_label_attribute.or(training.node_label_attribute),
        merge_compartments: given.merge_compartments || training.merge_compartments,
        drop_metabolites: lists.into_iter().find(|list| !list.is_empty()).unwrap_or_default(),
    }
}
