//! The results of an evaluation, as a page.

use std::ffi::OsString;

use anyhow::Result;
use llna::files::Corpus;
use llna::{Classes, DescribedRows, Host, MethodScore, Networks, Options};
use llna_eval::{Learner, Rows};
use llna_plot::{Answer, Classification, Example, Map, Measure, Outcome, Report, Score, Target};
use ndarray::Array2;
use rayon::prelude::*;

use super::summary::{Line, Summary};
use crate::pages;
use crate::pictures::patterns;

/// What a page shows beyond the figures.
pub struct Illustrations {
    map: Map,
    examples: Vec<Example>,
    caption: String,
}

impl Illustrations {
    pub fn of_rows(rows: &dyn Rows, learner: &Learner) -> Result<Self> {
        let map = Map {
            points: llna_eval::map_2d(rows, learner)?,
            variance: None,
            caption: "Each mark is a network, placed on the two directions in which the \
                      networks differ most for the method."
                .into(),
        };
        Ok(Self { map, examples: Vec::new(), caption: String::new() })
    }

    pub fn of_networks(
        corpus: &Corpus,
        classes: &Classes,
        MethodScore { descriptor, .. }: &MethodScore,
        options: &Options,
        host: &dyn Host,
    ) -> Result<Self> {
        let rows = DescribedRows::new(descriptor, corpus, host)?;
        let illustrations = Self::of_rows(&rows, &descriptor.learner(options.solver))?;

        let Some(evolution) = descriptor.evolution() else { return Ok(illustrations) };
        let sizes: Vec<_> =
            (0..corpus.count()).map(|at| corpus.size(at)).collect::<Result<_, _>>()?;
        let mut order: Vec<_> = (0..sizes.len()).collect();
        order.sort_by_key(|&network| (classes.indices()[network], sizes[network]));
        let by_class = order.chunk_by(|&a, &b| classes.indices()[a] == classes.indices()[b]);
        let typical: Vec<_> =
            by_class.map(|class| class[class.len() / 2]).take(Report::MAX_EXAMPLES).collect();
        let example = |network: usize| {
            let title = classes.names()[classes.indices()[network]].clone();
            let patterns = patterns(&*corpus.graph(network)?, &evolution, None)?;
            Ok(Example { network, title, patterns })
        };
        let caption = format!("Each class's network of median size, under {}.", evolution.rule);
        let examples = typical.into_par_iter().map(example).collect::<Result<_>>()?;
        Ok(Self { examples, caption, ..illustrations })
    }
}

pub fn page(
    summary: &Summary,
    Illustrations { map, examples, caption }: Illustrations,
    notes: Vec<String>,
    command_line: &[OsString],
) -> Result<String> {
    let score = |Line { title, evaluation, .. }: &Line| Score {
        name: title.clone(),
        value: evaluation.accuracy,
        interval: None,
        others: vec![(Measure::BalancedAccuracy, evaluation.balanced_accuracy)],
    };
    let (evaluation, classes) = (&summary.methods[0].evaluation, summary.classes.names());
    let outcomes = summary.classes.indices().iter().zip(&evaluation.samples).enumerate();
    let answers = outcomes.map(|(network, (&class, outcome))| Answer {
        network,
        class,
        tests: outcome.tests as u32,
        errors: outcome.misses as u32,
        mistaken_for: outcome.mistaken_for,
    });
    let classification = Classification {
        classes: classes.into(),
        confusion: Array2::from_shape_fn([classes.len(); 2], |(actual, predicted)| {
            evaluation.confusion[actual][predicted] as f64 / evaluation.repeats as f64
        }),
        answers: answers.collect(),
        ..Classification::default()
    };
    let duplicates = summary.duplicates_note().filter(|_| summary.duplicates != Some(0));
    let lines = summary.methods.iter().chain(&summary.baselines);
    let report = Report {
        title: summary.dataset.clone(),
        protocol: summary.protocol.split(';').take(1).collect(),
        methods: summary.methods.iter().map(score).collect(),
        baselines: summary.baselines.iter().map(score).collect(),
        terms: pages::terms(lines.map(|line| &*line.title)),
        networks: summary.names.clone(),
        targets: vec![Target { name: String::new(), outcome: Outcome::Classes(classification) }],
        map: Some(map),
        examples,
        examples_caption: caption,
        notes: duplicates.into_iter().chain(notes).collect(),
        provenance: pages::provenance(command_line, summary.seed)?,
        ..Report::default()
    };
    Ok(report.to_html()?)
}
