//! Reading new files as a model's training files were read.

use netio::ReadOptions;
use serde_json::{Value, json};

use crate::{Error, Host, Model};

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

impl Model {
    /// The same model, with a record of how its training files were read.
    pub fn with_reading(self, options: &ReadOptions) -> Self {
        // Only what was given is kept, so that a new option does not make every model a newer one.
        let [mut reading, unset] = [remembered(options), ReadOptions::default()].map(|o| json!(o));
        if let Some(fields) = reading.as_object_mut() {
            fields.retain(|name, value| *value != unset[name]);
        }
        Self { reading, ..self }
    }

    /// How its training files were read. New files must be read alike; see [`read_like`].
    pub fn reading(&self) -> Result<ReadOptions, Error> {
        serde_json::from_value(self.reading.clone()).map_err(|cause| {
            Error::Stored(format!("the model's reading options take a newer llna: {cause}"))
        })
    }
}
