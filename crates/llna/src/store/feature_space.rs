//! The scales of a table of features, as JSON.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::descriptor::StoredDescriptor;
use super::envelope::Damage;
use crate::{Error, FeatureSpace};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    /// The format's version.
    llna_scales: u32,
    descriptors: Vec<StoredDescriptor>,
    /// For each descriptor of names, each column's key and heading.
    headings: Vec<Vec<(u64, String)>>,
    /// The reading options, by name.
    reading: Value,
}

impl FeatureSpace {
    /// As JSON that every later release reads, with the options for `reading` its networks.
    pub fn to_json(&self, reading: &impl Serialize) -> String {
        let stored = Stored {
            llna_scales: VERSION,
            descriptors: self.descriptors().iter().map(Into::into).collect(),
            headings: self.headings.clone(),
            reading: serde_json::json!(reading),
        };
        serde_json::to_string(&stored).expect("plain data")
    }

    /// Reads what [`FeatureSpace::to_json`] wrote.
    pub fn from_json<R: for<'a> Deserialize<'a>>(text: &str) -> Result<(Self, R), Error> {
        let read = || -> Result<_, Damage> {
            let Stored { llna_scales, descriptors, headings, reading } =
                serde_json::from_str(text)?;
            if llna_scales > VERSION {
                return Err(format!("they are of format {llna_scales}").into());
            }
            let descriptors = descriptors.into_iter().map(StoredDescriptor::into_descriptor);
            let space = Self::from_parts(descriptors.collect::<Result<_, _>>()?, headings)?;
            Ok((space, R::deserialize(reading)?))
        };
        read().map_err(|cause| {
            Error::Stored(format!("the scales are damaged, or take a newer llna: {cause}"))
        })
    }
}
