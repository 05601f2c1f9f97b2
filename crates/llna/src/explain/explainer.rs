//! From a model and networks to explanations.

use llna_eval::{Answer, Gradient, Gradients};

use super::explanation::Explanation;
use super::views::{Scores, View};
use crate::networks::with_graph;
use crate::{Error, Host, Model, Networks, TargetName};

/// A model, ready to explain one of its targets. Keep it: making it reads the whole model once.
pub struct Explainer<'a> {
    model: &'a Model,
    target: &'a TargetName,
    gradients: Gradients<'a>,
    views: Vec<View>,
    /// The mean of a number over the training networks.
    mean: f64,
    local_share: Option<f64>,
}

impl<'a> Explainer<'a> {
    /// For the target with this index. The paper's methods and `structural` are refused, as their
    /// values are not sums over nodes that would say which nodes matter.
    pub fn new(model: &'a Model, target: usize) -> Result<Self, Error> {
        let (predictor, count) = (model.predictor(), model.targets().len());
        let missing = || {
            Error::Setting(format!("the model has {count} targets, so none has the index {target}"))
        };
        let (name, head) =
            model.targets().get(target).zip(predictor.heads().get(target)).ok_or_else(missing)?;
        let views: Option<Vec<_>> = model.descriptors().iter().map(View::new).collect();
        let (views, gradients) = views.zip(predictor.gradients(target)).ok_or_else(|| {
            Error::Data(format!(
                "a model of the method {} cannot be explained node by node; those of auto, bank \
                 and names can",
                model.method()
            ))
        })?;
        let known: Vec<_> =
            (0..head.known.rows()).filter_map(|row| head.known.value(row)).collect();
        let mean = known.iter().sum::<f64>() / known.len() as f64;
        Ok(Self { model, target: name, gradients, views, mean, local_share: head.link.local_share })
    }

    /// What it explains.
    pub fn target(&self) -> &'a TargetName {
        self.target
    }

    /// The index of the class with this name.
    pub fn class(&self, name: &str) -> Result<usize, Error> {
        let classes = &self.target.classes;
        classes.iter().position(|class| class == name).ok_or_else(|| {
            let more = if classes.len() > 10 { ", …" } else { "" };
            Error::Setting(match classes.len() {
                0 => format!("the model predicts a number, so it has no class {name:?}"),
                count => format!(
                    "the model has no class {name:?}, only {}{more}",
                    classes[..count.min(10)].join(", ")
                ),
            })
        })
    }

    /// What users should know, if its scores are about only a part of the model.
    pub fn caveat(&self) -> Option<String> {
        let percent = 100.0 * self.local_share.filter(|&share| share > 0.0)?;
        Some(format!(
            "this model of very many networks takes {percent:.0}% of each answer from the nearest \
             training networks; the scores explain its function of all networks, which gives the rest"
        ))
    }

    /// Whether its explanations score edges too.
    pub fn scores_edges(&self) -> bool {
        self.views.iter().any(|view| matches!(view, View::NamedEdges(_)))
    }

    /// Explains each network, for `class` or else for the model's own answer.
    pub fn explain(
        &self,
        networks: &dyn Networks,
        class: Option<usize>,
        host: &dyn Host,
    ) -> Result<Vec<Explanation>, Error> {
        let explain = |index, Gradient { answer, class, views }| {
            let scores =
                with_graph(networks, index, |graph| Ok(Scores::new(graph, &self.views, &views)))?;
            let favored = match answer {
                Answer::Class { class: given, .. } => Some(given) == class,
                Answer::Number { value, .. } => value >= self.mean,
            };
            let Scores { nodes, edges, by_name, directed } = scores;
            Ok(Explanation { answer, class, favored, nodes, edges, by_name, directed })
        };
        self.model.with_rows(networks, host, |rows| {
            self.gradients.map(rows, class, explain)?.into_iter().collect()
        })
    }
}
