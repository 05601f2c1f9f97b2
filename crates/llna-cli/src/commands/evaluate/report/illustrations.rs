//! What a page shows beyond the figures: the map, and examples of what the method saw.

use anyhow::Result;
use llna::explain::{Typical, held_out, typical_networks};
use llna::files::{Corpus, Subject};
use llna::study::Study;
use llna::{Evolution, Host, Networks, Options, compare};
use llna_plot::{Example, Explained, Report, ScoredNetwork};
use rayon::prelude::*;

use crate::pages;
use crate::pictures::{answer_in_words, patterns, scored_network};

pub fn add(
    report: &mut Report,
    study: &Study,
    subject: &Subject,
    options: &Options,
    host: &dyn Host,
) -> Result<()> {
    let (descriptors, target) = (&study.methods[0].descriptors, &study.targets.values()[0]);
    let corpus = match subject {
        Subject::Networks(corpus) => corpus,
        Subject::Features(table) => {
            report.map = Some(pages::map(compare::Map::of_table(
                table.values.view(),
                &table.columns,
                target,
            )?));
            return Ok(());
        }
    };
    report.map = Some(pages::map(compare::Map::of_networks(corpus, descriptors, target, host)?));
    let typical = typical_networks(study, corpus, Report::MAX_EXAMPLES)?;
    match descriptors[0].evolution() {
        Some(evolution) => add_patterns(report, corpus, &evolution, typical),
        None => add_explained(report, study, corpus, &typical, options, host),
    }
}

fn add_patterns(
    report: &mut Report,
    corpus: &Corpus,
    evolution: &Evolution,
    typical: Vec<Typical>,
) -> Result<()> {
    let example = |Typical { network, of }| {
        Ok(Example {
            network,
            title: of,
            patterns: patterns(&*corpus.graph(network)?, evolution, None)?,
        })
    };
    report.examples = typical.into_par_iter().map(example).collect::<Result<_>>()?;
    report.examples_caption =
        format!("Typical networks under {}, the rule that the method ran.", evolution.rule);
    Ok(())
}

fn add_explained(
    report: &mut Report,
    study: &Study,
    corpus: &Corpus,
    typical: &[Typical],
    options: &Options,
    host: &dyn Host,
) -> Result<()> {
    let Some((model, explanations)) = held_out(study, corpus, typical, options, host)? else {
        return Ok(());
    };
    let (dataset, indices, target) = (corpus.dataset(), corpus.indices(), &model.targets()[0]);
    for (typical, explanation) in typical.iter().zip(&explanations) {
        let network = dataset.load(indices[typical.network])?;
        let answer = answer_in_words(&explanation.answer, target);
        report.explained.push(Explained {
            network: ScoredNetwork {
                title: typical.of.clone(),
                ..scored_network(&network, dataset.is_molecules(), explanation, target)
            },
            caption: format!("{}. The model’s answer is {answer}.", network.name),
        });
    }
    let subject = if study.targets.names().len() > 1 {
        format!(" for {}", target.name)
    } else {
        String::new()
    };
    report.explained_caption = format!(
        "Typical networks{subject}, explained by a model that was trained without them: {}.",
        model.title()
    );
    Ok(())
}
