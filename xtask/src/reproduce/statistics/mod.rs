//! Simulations that show whether intervals, p-values, probabilities and thresholds keep their word.

mod cases;
mod measures;
mod population;

use anyhow::Result;

use super::lab::Lab;
use super::results::Section;
use crate::markdown::table;
use cases::Case;

const INTRODUCTION: &str = "\
A case names the size of its samples, their source, and their classes' shares or that they have numbers.
*Clouds* are 16 unit normal columns. Each class is shifted by the signal along an axis of its own, and a
number is the signal times the first column plus unit noise. *Networks* are the bank's vectors of 10,000
small-world networks of 30 nodes, with up to half of their edges replaced; that share is the number, and
its bands are the classes. Rows of a *site* or a *subject* share a random shift, and a subject has one
class. The learners are the default ones. The truth is a model's figure on 4,000 new rows, once it has
trained on the whole sample; without signal, that of classes is chance.
";

/// One table.
struct Part {
    /// What `--only` calls it.
    name: &'static str,
    caption: &'static str,
    columns: &'static [&'static str],
    cases: &'static [Case],
    measure: fn(Case, u64) -> Result<Vec<String>>,
}

const PARTS: [Part; 5] = [
    Part {
        name: "intervals",
        caption: "95% intervals of the headline score and of its lead over a constant answer. The \
                  folds are drawn 10 times for 40 rows, twice for 200 and once for 2,000.",
        columns: &["Truth", "Score covered", "Lead covered", "Lead claimed", "Width", "× binomial"],
        cases: cases::INTERVALS,
        measure: measures::intervals,
    },
    Part {
        name: "p-values",
        caption: "p-values from 39 shuffles. Tied scores count against the method.",
        columns: &["p ≤ 0.05", "p ≤ 0.1", "p ≤ 0.25", "p ≤ 0.5", "p ≤ 0.75"],
        cases: cases::P_VALUES,
        measure: measures::p_values,
    },
    Part {
        name: "prediction-intervals",
        caption: "New rows within their 90% prediction intervals.",
        columns: &["Mean", "Least", "Most"],
        cases: cases::PREDICTION_INTERVALS,
        measure: measures::prediction_intervals,
    },
    Part {
        name: "calibration",
        caption: "Calibration error on new rows, in ten bins.",
        columns: &["Mean", "Worst"],
        cases: cases::CALIBRATION,
        measure: measures::calibration,
    },
    Part {
        name: "thresholds",
        caption: "Balanced accuracy on new rows after training on 1,900 against 60, beside that of \
                  the threshold that suits the new rows best.",
        columns: &["Ours", "Best", "Mean gap", "Worst gap"],
        cases: cases::THRESHOLDS,
        measure: measures::thresholds,
    },
];

/// `--only` picks by how a table's name and a case's title begin, as `intervals 40`. `--repeats` sets the runs.
pub fn run(lab: &Lab) -> Result<Section> {
    let (args, mut markdown) = (lab.args, INTRODUCTION.to_owned());
    for Part { name, caption, columns, cases, measure } in PARTS {
        let mut rows = Vec::new();
        for case in cases {
            let (title, runs) = (case.title(), args.repeats.unwrap_or(case.runs));
            let is_named = |words: &String| format!("{name} {title}").starts_with(words);
            if args.only.is_empty() || args.only.iter().any(is_named) {
                let cells =
                    lab.timed(name, &title, || measure(Case { runs, ..*case }, args.seed))?;
                rows.push([vec![title, runs.to_string()], cells].concat());
            }
        }
        if !rows.is_empty() {
            let header = [&["Case", "Runs"], columns].concat();
            markdown += &format!("\n{caption}\n\n{}", table(&header, &rows));
        }
    }
    Ok(Section {
        title: "Simulations: do the statistics keep their word? (ours)",
        markdown,
        files: vec![],
    })
}
