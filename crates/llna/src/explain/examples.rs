//! A study's typical networks, and their explanations.

use llna_eval::{Target, sample_by_class};

use super::explainer::Explainer;
use super::explanation::Explanation;
use crate::host::Quiet;
use crate::networks::Subset;
use crate::study::Study;
use crate::{Error, Host, Method, Model, Networks, Options, Samples, Targets};

/// The most networks that the model behind the examples is trained on.
const MAX_TRAINING: usize = 5000;

/// A network that stands for others.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Typical {
    /// Its index.
    pub network: usize,
    /// What it stands for, such as "Class toxic" or "Low solubility".
    pub of: String,
}

/// At most `most` typical networks for the first target of a study. For each class it is the one
/// of median size among the half that the first method was surest of. For numbers it is the one of
/// median size among the tenth with the lowest predictions, and among that with the highest.
pub fn typical_networks(
    study: &Study,
    networks: &dyn Networks,
    most: usize,
) -> Result<Vec<Typical>, Error> {
    let (name, target) = (&study.targets.names()[0], &study.targets.values()[0]);
    // Each class's tested networks with their margins, or else all with their predictions.
    let mut tested = vec![Vec::new(); name.classes.len().max(1)];
    for fold in study.methods[0].targets[0].answers.iter().take(study.folds.per_repeat()) {
        let width = fold.answers.scores.len() / fold.rows.len().max(1);
        for (at, (network, _, predicted)) in fold.pairs(target).enumerate() {
            let class = target.class(network);
            let margin = |class| fold.answers.scores[at * width..][..width].get(class).copied();
            let value = class.map_or(predicted, |class| margin(class).unwrap_or(f64::NEG_INFINITY));
            tested[class.unwrap_or(0)].push((value, network));
        }
    }
    tested.iter_mut().for_each(|own| own.sort_by(|a, b| a.0.total_cmp(&b.0)));
    let pools: Vec<_> = match target {
        Target::Classes(_) => tested
            .iter()
            .zip(&name.classes)
            .map(|(own, class)| (&own[own.len() / 2..], format!("Class {class}")))
            .collect(),
        Target::Numbers(_) => {
            let (all, tenth) = (&tested[0], tested[0].len().div_ceil(10));
            vec![
                (&all[..tenth], format!("Low {}", name.name)),
                (&all[all.len() - tenth..], format!("High {}", name.name)),
            ]
        }
    };
    let of_median_size = |(pool, of): (&[(f64, usize)], String)| {
        let sized = pool.iter().map(|&(_, network)| Ok((networks.size(network)?, network)));
        let mut sized = sized.collect::<Result<Vec<_>, Error>>()?;
        sized.sort_unstable();
        Ok(Typical { network: sized[sized.len() / 2].1, of })
    };
    pools.into_iter().filter(|(pool, _)| !pool.is_empty()).take(most).map(of_median_size).collect()
}

/// Trains the study's first method for its first target on other networks than the `typical` ones,
/// and explains each of those, for its true class if it has one.
///
/// It is `None` if the method cannot be explained, or if too few networks are left to learn from.
pub fn held_out(
    study: &Study,
    networks: &dyn Networks,
    typical: &[Typical],
    options: &Options,
    host: &dyn Host,
) -> Result<Option<(Model, Vec<Explanation>)>, Error> {
    let method = options.methods()?[0];
    if !matches!(method, Method::Auto | Method::Bank | Method::Names) {
        return Ok(None);
    }
    let Options { seed, ignore, ignore_node_labels, class_weight, c, .. } = options.clone();
    let options = Options {
        methods: vec![method],
        seed,
        ignore,
        ignore_node_labels,
        class_weight,
        c,
        ..Options::default()
    };
    match explain_held_out(study, networks, typical, &options, &Quiet(host)) {
        Err(Error::Cancelled) => Err(Error::Cancelled),
        // The examples are no reason to lose the study, whose own folds have all succeeded.
        Err(error) => {
            host.note(&format!("no examples could be explained: {error}"));
            Ok(None)
        }
        Ok(found) => Ok(Some(found)),
    }
}

fn explain_held_out(
    study: &Study,
    networks: &dyn Networks,
    typical: &[Typical],
    options: &Options,
    host: &dyn Host,
) -> Result<(Model, Vec<Explanation>), Error> {
    let (name, target) = (&study.targets.names()[0], &study.targets.values()[0]);
    let class_of = |network: usize| target.class(network).map(|class| name.classes[class].as_str());
    let is_held_out = |network: &usize| typical.iter().any(|one| one.network == *network);
    let others = target.known().into_iter().filter(|network| !is_held_out(network));
    let indices = sample_by_class(target, others.collect(), MAX_TRAINING);
    let targets = match target {
        Target::Classes(_) => {
            Targets::classes(&name.name, &Vec::from_iter(indices.iter().map(|&at| class_of(at))))
        }
        Target::Numbers(_) => Targets::numbers(
            &name.name,
            &Vec::from_iter(indices.iter().map(|&at| target.value(at))),
        ),
    };
    let groups = study
        .protocol
        .groups()
        .map(|groups| Vec::from_iter(indices.iter().map(|&at| groups[at].clone())));
    let samples = Samples { groups: groups.as_deref(), ..Samples::default() };
    let model = Model::train_with(
        &Subset { of: networks, indices: &indices },
        &targets?,
        samples,
        options,
        host,
    )?;
    let explainer = Explainer::new(&model, 0)?;
    let explain = |one: &Typical| {
        let class = class_of(one.network)
            .and_then(|class| model.classes().iter().position(|own| own == class));
        Ok(explainer
            .explain(&Subset { of: networks, indices: &[one.network] }, class, host)?
            .remove(0))
    };
    let explanations = typical.iter().map(explain).collect::<Result<_, Error>>()?;
    drop(explainer);
    Ok((model, explanations))
}
