//! Trained models.

use std::sync::Mutex;

use llna_core::Graph;
use llna_eval::{Inference, Prediction, Predictor, Prepared, Training};
use netgraph::Contents;

use crate::copies::Copies;
use crate::described::shape;
use crate::familiar::{self, SharedCoding, SharedSet, SizeRange, Vocabulary};
use crate::inexact::note_inexact;
use crate::plan::Plan;
use crate::study::Protocol;
use crate::targets::for_search;
use crate::twins::{held_out_together, refuse_uniform};
use crate::{
    DescribedRows, Descriptor, Error, Host, Method, Networks, Options, TargetName, Targets, Task,
    search,
};

/// Everything that it takes to answer for new networks.
#[derive(Debug, Clone)]
pub struct Model {
    pub(crate) method: Method,
    /// Those that the predictor reads, in the order of its views.
    pub(crate) descriptors: Vec<Descriptor>,
    pub(crate) targets: Vec<TargetName>,
    pub(crate) choices: Vec<String>,
    pub(crate) training_names: Vec<String>,
    pub(crate) predictor: Predictor,
    pub(crate) sizes: SizeRange,
    pub(crate) vocabulary: Vocabulary,
    /// The reading options, by name.
    pub(crate) reading: serde_json::Value,
}

/// What is known of the training networks beside their targets.
#[derive(Debug, Clone, Copy, Default)]
pub struct Samples<'a> {
    /// Each network's group. The method is then chosen, and its probabilities are fitted, for
    /// networks of new groups.
    pub groups: Option<&'a [String]>,
    /// How much each network counts.
    pub weights: Option<&'a [f64]>,
}

impl Model {
    /// Trains the one method of `options` on all `networks`, searching for its rule if asked to.
    /// The `targets` are [`&Classes`](crate::Classes) or [`Targets`].
    pub fn train(
        networks: &dyn Networks,
        targets: impl Into<Targets>,
        options: &Options,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        Self::train_with(networks, &targets.into(), Samples::default(), options, host)
    }

    /// As [`Model::train`], with groups or weights.
    pub fn train_with(
        networks: &dyn Networks,
        targets: &Targets,
        samples: Samples,
        options: &Options,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        targets.check_count(networks.count())?;
        let mut plan = Plan::new(options.method()?, networks, targets, options)?;
        if options.searches_rule() {
            let classes = for_search(targets.values())?;
            plan.descriptors = vec![search::settle(networks, Some(&classes), options, host)?];
        }
        plan.note_unused(&networks.contents(), options, host);

        let (labels, names) = (SharedSet::default(), SharedSet::default());
        let (has_labels, has_names) = rests_on(&plan.descriptors);
        let copies = Copies::new(networks.count());
        let coding = SharedCoding::new(Default::default(), &plan.descriptors);
        let remember = |at, graph: &Graph| {
            copies.observe(at, graph);
            coding.add(graph);
            has_labels.then(|| labels.add(familiar::labels(graph)));
            has_names.then(|| names.add(familiar::names(graph)));
            Ok(())
        };
        let rows = DescribedRows::of_all(&plan.descriptors, networks, host)?.observed_by(&remember);
        let prepared = Prepared::new(&rows, &plan.learner, &targets.values()[0])?;
        let twins = copies.join(networks, &prepared.twins())?;
        refuse_uniform(&twins, targets.values(), &plan.title())?;
        let groups = held_out_together(Some(&twins), samples.groups, Protocol::default().folds)?.0;
        let training = Training {
            groups: groups.as_deref(),
            class_weight: options.class_weight(),
            sample_weights: samples.weights,
        };
        let predictor = Predictor::fit(&rows, prepared, targets.values(), &training)?;
        let heads = predictor.heads();
        let stop = heads.iter().map(|head| head.stop).max().unwrap_or_default();
        note_inexact(host, heads.iter().filter_map(|head| head.approximation).max(), stop);

        let candidates: Vec<usize> = heads.iter().map(|head| head.candidate).collect();
        let descriptors = plan.descriptors_of(&candidates);
        let (has_labels, has_names) = rests_on(&descriptors);
        let kept = |is_kept: bool, set: SharedSet| if is_kept { set.into_sorted() } else { vec![] };
        Ok(Self {
            method: plan.method,
            descriptors,
            targets: targets.names().into(),
            choices: candidates.iter().filter_map(|&candidate| plan.choice(candidate)).collect(),
            training_names: (0..networks.count()).map(|at| networks.name(at).into()).collect(),
            predictor: predictor.packed(),
            sizes: SizeRange::of(networks)?,
            vocabulary: Vocabulary {
                labels: kept(has_labels, labels),
                names: kept(has_names, names),
                coding: coding.checked()?,
            },
            reading: serde_json::json!({}),
        })
    }

    /// Answers for each network and target, with its nearest training networks, whose rows index
    /// [`Model::training_names`]. A network is also novel if its nodes or its mean degree are less
    /// than half, or more than twice, those of every training network.
    ///
    /// Without `neighbors` it leaves those and novelty out, which can be most of the work.
    pub fn infer(
        &self,
        networks: &dyn Networks,
        neighbors: bool,
        host: &dyn Host,
    ) -> Result<Vec<Inference>, Error> {
        let infer = |rows: &DescribedRows| Ok(self.predictor.infer(rows, neighbors)?);
        let mut inferences = self.with_rows(networks, host, infer)?;
        if neighbors {
            let outside = self.sizes.excludes(networks)?;
            inferences.iter_mut().zip(outside).for_each(|(one, outside)| one.novel |= outside);
        }
        Ok(inferences)
    }

    /// Runs `work` on the rows of `networks`, unless they are too unlike the training networks.
    pub(crate) fn with_rows<T>(
        &self,
        networks: &dyn Networks,
        host: &dyn Host,
        work: impl FnOnce(&DescribedRows) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Vocabulary { labels, names, coding } = &self.vocabulary;
        let coding = SharedCoding::new(*coding, &self.descriptors);
        let naming = Descriptor::all_reads(&self.descriptors).naming;
        // The nodes whose labels training never met, and all labelled nodes.
        let strange_labels = Mutex::new((0, 0));
        let inspect = |_, graph: &Graph| {
            coding.add(graph);
            if !labels.is_empty() {
                let unknown = familiar::unknown(labels, familiar::labels(graph));
                if let Ok(mut counts) = strange_labels.lock() {
                    *counts = (counts.0 + unknown, counts.1 + graph.node_count());
                }
            }
            familiar::check_names(names, naming, &self.sizes, graph)
        };
        let rows = DescribedRows::of_all(&self.descriptors, networks, host)?.observed_by(&inspect);
        let outcome = work(&rows)?;
        coding.checked()?;
        let (unknown, nodes) = strange_labels.into_inner().unwrap_or_default();
        if 2 * unknown > nodes {
            return Err(Error::Data(format!(
                "{unknown} of these networks' {nodes} nodes have labels that did not occur in \
                 training, so they seem to be labelled in another way"
            )));
        }
        Ok(outcome)
    }

    /// [`Model::infer`] for a first target of classes, which index [`Model::classes`].
    pub fn predict(
        &self,
        networks: &dyn Networks,
        host: &dyn Host,
    ) -> Result<Vec<Prediction>, Error> {
        self.predictions(self.infer(networks, true, host)?)
    }

    /// As [`Model::predict`], but without neighbours and novelty.
    pub fn decide(
        &self,
        networks: &dyn Networks,
        host: &dyn Host,
    ) -> Result<Vec<Prediction>, Error> {
        self.predictions(self.infer(networks, false, host)?)
    }

    fn predictions(&self, inferences: Vec<Inference>) -> Result<Vec<Prediction>, Error> {
        inferences.into_iter().map(|one| Ok(self.predictor.prediction(one)?)).collect()
    }

    /// The method that it was trained with.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The method and its settings, or what it chose, on one line.
    pub fn title(&self) -> String {
        let mut choices: Vec<&str> = self.choices.iter().map(String::as_str).collect();
        choices.sort_unstable();
        choices.dedup();
        match self.method {
            Method::Auto | Method::Names => format!("{} ({})", self.method, choices.join("; ")),
            _ => self.descriptor().to_string(),
        }
    }

    /// The first of its [descriptors](Model::descriptors). Methods but `auto` and `names` have one.
    pub fn descriptor(&self) -> &Descriptor {
        &self.descriptors[0]
    }

    /// What it makes of a network, in the order of its predictor's views.
    pub fn descriptors(&self) -> &[Descriptor] {
        &self.descriptors
    }

    /// What a network must hold beside its topology.
    pub fn needs(&self) -> Contents {
        Descriptor::all_needs(&self.descriptors)
    }

    /// Whether it gives classes or numbers.
    pub fn task(&self) -> Task {
        if self.classes().is_empty() { Task::Regress } else { Task::Classify }
    }

    /// What it predicts; at least one.
    pub fn targets(&self) -> &[TargetName] {
        &self.targets
    }

    /// The first target's class names, in natural order.
    pub fn classes(&self) -> &[String] {
        &self.targets[0].classes
    }

    /// The names of the networks that it was trained on.
    pub fn training_names(&self) -> &[String] {
        &self.training_names
    }

    /// What it has learnt.
    pub fn predictor(&self) -> &Predictor {
        &self.predictor
    }

    /// Whether parts that were read from a file fit together.
    pub(crate) fn is_whole(&self) -> bool {
        let (predictor, heads) = (&self.predictor, self.predictor.heads());
        let classes = self.targets.iter().map(|target| target.classes.len());
        classes.eq(heads.iter().map(|head| head.class_count().unwrap_or(0)))
            && predictor.training_rows() == self.training_names.len()
            && predictor.views().count() == self.descriptors.len()
            && [predictor.width(), predictor.sparse_parts()] == shape(&self.descriptors)
    }
}

/// Whether any of `descriptors` reads node labels, and whether any reads names.
fn rests_on(descriptors: &[Descriptor]) -> (bool, bool) {
    let has_names = descriptors.iter().any(|one| one.method() == Method::Names);
    (!Descriptor::all_reads(descriptors).node_labels.is_empty(), has_names)
}
