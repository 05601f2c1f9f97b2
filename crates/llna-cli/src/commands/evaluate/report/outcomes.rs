//! The first method's answers, as the page takes them.

use llna::study::{Figures, Study};
use llna_eval::{CalibrationBin, Evaluation, Forecast};
use llna_plot::{Answer, Bin, Classification, Outcome, Prediction, Regression, Roc, Target};
use ndarray::Array2;

pub fn targets(study: &Study) -> Vec<Target> {
    let target = |(index, figures): (usize, &Figures)| {
        let (name, values) = (&study.targets.names()[index], &study.targets.values()[index]);
        let outcome = match &figures.evaluation {
            Some(evaluation) => {
                let curves = figures.forecast.as_ref().map(curves).unwrap_or_default();
                Outcome::Classes(Classification {
                    classes: name.classes.clone(),
                    ..with_answers(curves, values, evaluation)
                })
            }
            None => {
                let first_repeat = figures.answers.iter().take(study.folds.per_repeat());
                let predictions = first_repeat.flat_map(|fold| fold.pairs(values));
                let prediction =
                    |(network, actual, predicted)| Prediction { network, actual, predicted };
                Outcome::Numbers(Regression { predictions: predictions.map(prediction).collect() })
            }
        };
        // A target that only folders or a TU set gave has no name worth saying.
        let name =
            if name.name == "class" && study.targets.names().len() == 1 { "" } else { &name.name };
        Target { name: name.into(), outcome }
    };
    study.methods[0].targets.iter().enumerate().map(target).collect()
}

fn curves(forecast: &Forecast) -> Classification {
    let ranked = forecast.ranked_classes();
    let bin =
        |CalibrationBin { predicted, observed, rows }| Bin { predicted, observed, count: rows };
    Classification {
        roc: ranked.iter().map(|&class| Roc { class, points: forecast.roc(class) }).collect(),
        calibration: forecast.calibration().into_iter().map(bin).collect(),
        calibrated_class: (ranked.len() == 1).then(|| ranked[0]),
        ..Classification::default()
    }
}

fn with_answers(
    curves: Classification,
    target: &llna_eval::Target,
    evaluation: &Evaluation,
) -> Classification {
    let answers =
        target.known().into_iter().zip(&evaluation.samples).map(|(network, outcome)| Answer {
            network,
            class: target.class(network).unwrap_or(0),
            tests: outcome.tests as u32,
            errors: outcome.misses as u32,
            mistaken_for: outcome.mistaken_for,
        });
    let confusion = evaluation.confusion_per_repeat();
    let confusion =
        Array2::from_shape_fn([confusion.len(); 2], |(actual, given)| confusion[actual][given]);
    Classification { confusion, answers: answers.collect(), ..curves }
}
