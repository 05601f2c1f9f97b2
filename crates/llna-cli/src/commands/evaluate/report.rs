//! The results of an evaluation, as a page.

use std::ffi::OsString;

use anyhow::Result;
use llna::files::Corpus;
use llna::{Classes, DescribedRows, Host, MethodScore, Networks, Options};
use llna_eval::{Learner, Rows};
use llna_plot::{Example, Map, Report, Score};
use ndarray::Array2;
use rayon::prelude::*;

use super::summary::{Line, Summary};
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
            axes: ["First principal axis", "Second principal axis"].map(String::from),
            caption: "The feature vectors on their first two principal axes, scaled as the SVM \
                      sees them. Classes that overlap here may still differ along other axes."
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

        let evolution = descriptor.evolution().map_or_else(|| options.evolution(), Ok)?;
        let sizes: Vec<_> =
            (0..corpus.count()).map(|at| corpus.size(at)).collect::<Result<_, _>>()?;
        let mut order: Vec<_> = (0..sizes.len()).collect();
        order.sort_by_key(|&network| (classes.indices()[network], sizes[network]));
        let by_class = order.chunk_by(|&a, &b| classes.indices()[a] == classes.indices()[b]);
        let typical: Vec<_> =
            by_class.map(|class| class[class.len() / 2]).take(Report::MAX_EXAMPLES).collect();
        let example = |network| {
            Ok(Example { network, patterns: patterns(&*corpus.graph(network)?, &evolution, None)? })
        };
        let mut caption = format!("Each class's network of median size, under {}.", evolution.rule);
        if descriptor.evolution().is_none() {
            caption += " This run is an illustration: the method evaluated does not use it.";
        }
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
        accuracy: evaluation.accuracy,
        std: Some(evaluation.std),
        balanced_accuracy: Some(evaluation.balanced_accuracy),
    };
    let (evaluation, classes) = (&summary.methods[0].evaluation, summary.classes.names());
    let outcomes = summary.names.iter().zip(summary.classes.indices()).zip(&evaluation.samples);
    let networks = outcomes.map(|((name, &class), outcome)| llna_plot::Network {
        name: name.clone(),
        class,
        tests: outcome.tests as u32,
        errors: outcome.misses as u32,
        mistaken_for: outcome.mistaken_for,
    });
    let arguments: Vec<_> =
        command_line.iter().skip(1).map(|word| word.to_string_lossy()).collect();
    let report = Report {
        title: summary.dataset.clone(),
        protocol: summary.protocol.clone(),
        methods: summary.methods.iter().map(score).collect(),
        baselines: summary.baselines.iter().map(score).collect(),
        classes: classes.into(),
        confusion: Array2::from_shape_fn([classes.len(); 2], |(actual, predicted)| {
            evaluation.confusion[actual][predicted] as u64
        }),
        networks: networks.collect(),
        map: Some(map),
        examples,
        examples_caption: caption,
        notes: summary.duplicates_note().into_iter().chain(notes).collect(),
        settings: vec![
            ("Seed".into(), summary.seed.to_string()),
            ("Version".into(), concat!("llna ", env!("CARGO_PKG_VERSION")).into()),
        ],
        command: format!("llna {}", shlex::try_join(arguments.iter().map(AsRef::as_ref))?),
    };
    Ok(report.to_html()?)
}
