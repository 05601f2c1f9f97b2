//! Trained models, and their files.

use llna_eval::{Classifier, Prediction};
use serde::{Deserialize, Serialize};

use crate::envelope::Envelope;
use crate::size_range::SizeRange;
use crate::{Classes, DescribedRows, Descriptor, Error, Host, Networks, Options, search};

const ENVELOPE: Envelope = Envelope { noun: "model", magic: *b"LLNAMODL", version: 1 };

/// Everything that it takes to classify new networks.
#[derive(Debug, Clone)]
pub struct Model(Content);

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Content {
    descriptor: Descriptor,
    classes: Vec<String>,
    training_names: Vec<String>,
    classifier: Classifier,
    sizes: SizeRange,
    reading: Reading,
}

/// The settings by which the training files became networks. New files must be read alike, so a
/// model keeps them for whoever reads those.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// A weight below this was no edge.
    pub min_weight: Option<f64>,
    /// The node attribute that gave the node labels.
    pub node_label_attribute: Option<String>,
    /// Whether a metabolite's copies in all compartments were one node.
    pub merge_compartments: bool,
    /// The metabolites that were left out.
    pub drop_metabolites: Vec<String>,
}

impl Model {
    /// Trains the one method of `options` on all `networks`, searching for its rule if asked to.
    pub fn train(
        networks: &dyn Networks,
        classes: &Classes,
        options: &Options,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        classes.check_count(networks.count())?;
        let descriptor = search::settle(networks, Some(classes), options, host)?;
        let rows = DescribedRows::new(&descriptor, networks, host)?;
        let classifier =
            Classifier::fit(&rows, classes.indices(), &descriptor.learner(options.solver))?;
        let training_names = (0..networks.count()).map(|i| networks.name(i).into()).collect();
        Ok(Self(Content {
            descriptor,
            classes: classes.names().into(),
            training_names,
            classifier,
            sizes: SizeRange::of(networks)?,
            reading: Reading::default(),
        }))
    }

    /// The same model, with a record of how its training files were read.
    pub fn with_reading(self, reading: Reading) -> Self {
        Self(Content { reading, ..self.0 })
    }

    /// How its training files were read.
    pub fn reading(&self) -> &Reading {
        &self.0.reading
    }

    /// Classifies each network. Classes index [`Model::classes`], and the neighbours' rows
    /// [`Model::training_names`]. A network is also novel if its nodes or its mean degree are less
    /// than half, or more than twice, those of every training network.
    pub fn predict(
        &self,
        networks: &dyn Networks,
        host: &dyn Host,
    ) -> Result<Vec<Prediction>, Error> {
        let rows = DescribedRows::new(&self.0.descriptor, networks, host)?;
        let mut predictions = self.0.classifier.predict(&rows)?;
        for (prediction, is_outside) in predictions.iter_mut().zip(self.0.sizes.excludes(networks)?)
        {
            prediction.novel |= is_outside;
        }
        Ok(predictions)
    }

    /// As [`Model::predict`], but without neighbours and novelty, which can be most of the work.
    pub fn decide(
        &self,
        networks: &dyn Networks,
        host: &dyn Host,
    ) -> Result<Vec<Prediction>, Error> {
        Ok(self.0.classifier.decide(&DescribedRows::new(&self.0.descriptor, networks, host)?)?)
    }

    /// The method and all its settings.
    pub fn descriptor(&self) -> &Descriptor {
        &self.0.descriptor
    }

    /// The class names, in natural order.
    pub fn classes(&self) -> &[String] {
        &self.0.classes
    }

    /// The names of the networks that it was trained on.
    pub fn training_names(&self) -> &[String] {
        &self.0.training_names
    }

    /// The SVM.
    pub fn classifier(&self) -> &Classifier {
        &self.0.classifier
    }

    /// The content of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.seal(&self.0)
    }

    /// Opens the content of a model file from this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let content: Content = ENVELOPE.open(bytes)?;
        let Content { descriptor, classes, training_names, classifier, .. } = &content;
        let fits = classifier.class_count() == classes.len()
            && classifier.training_rows() == training_names.len()
            && classifier.width() == descriptor.column_names().len();
        if fits {
            Ok(Self(content))
        } else {
            Err(ENVELOPE.damaged("its parts do not fit together"))
        }
    }
}
