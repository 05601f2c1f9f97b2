//! Answers as rows: exact ones for a file, and rounded ones for the screen.

use netio::spreadsheet_text;

use super::answer::{Answer, Verdict};
use crate::output::{significant, table};

/// A row for a file, or `with_headings` the header above such rows.
///
/// With several targets, each one's columns start with its name and come last.
pub fn exact_row(answer: &Answer, with_headings: bool, with_smiles: bool) -> Vec<String> {
    let cell = |target: &str, column: &str, class: &str, value: String| {
        let parts = [target, column, class].into_iter().filter(|part| !part.is_empty());
        match with_headings {
            true => spreadsheet_text(&parts.collect::<Vec<_>>().join("_")).into(),
            false => value,
        }
    };
    let text = |text: &str| spreadsheet_text(text).into_owned();
    let number = |number: f64| format!("{number:?}");
    let is_single = answer.verdicts.len() == 1;
    let [mut early, mut late] = [vec![cell("", "graph", "", text(&answer.graph))], Vec::new()];
    for (target, verdict) in &answer.verdicts {
        let (target, main) = if is_single { ("", &mut early) } else { (*target, &mut late) };
        match verdict {
            Verdict::Class { class, score, probabilities } => {
                main.push(cell(target, "class", "", text(class)));
                main.push(cell(target, "score", "", number(*score)));
                let column =
                    |&(class, p): &(&str, f64)| cell(target, "probability", class, number(p));
                late.extend(probabilities.iter().map(column));
            }
            Verdict::Number { value, interval } => {
                let [low, high] = interval.map(|ends| ends.map(number)).unwrap_or_default();
                let cells = [("value", number(*value)), ("low", low), ("high", high)];
                main.extend(cells.map(|(column, value)| cell(target, column, "", value)));
            }
        }
    }
    early.push(cell("", "novel", "", answer.novel.to_string()));
    early.push(cell("", "nearest", "", text(&answer.nearest_names())));
    late.extend(with_smiles.then(|| cell("", "smiles", "", text(answer.smiles.unwrap_or("")))));
    [early, late].concat()
}

/// Aligned columns for the screen. `answers` is not empty.
pub fn aligned(answers: &[Answer]) -> String {
    let (header, flush_right): (Vec<_>, Vec<_>) = rounded_row(&answers[0])
        .into_iter()
        .map(|(heading, is_number, _)| (heading, is_number))
        .unzip();
    let numeric = (0..header.len()).filter(|&column| flush_right[column]);
    let cells = |answer| rounded_row(answer).into_iter().map(|(.., cell)| cell).collect();
    table(&header, numeric, answers.iter().map(cells))
}

/// Each column's heading, whether it holds numbers, and its cell.
fn rounded_row<'a>(answer: &Answer<'a>) -> Vec<(&'a str, bool, String)> {
    let mut row = vec![("Network", false, answer.graph.clone())];
    let is_single = answer.verdicts.len() == 1;
    for &(target, ref verdict) in &answer.verdicts {
        match verdict {
            Verdict::Class { class, score, probabilities } => {
                let own = probabilities.iter().find(|(name, _)| name == class);
                let probability = own.map(|(_, probability)| format!("{probability:.2}"));
                if is_single {
                    row.push(("Class", false, (*class).into()));
                    row.extend(probability.map(|probability| ("Probability", true, probability)));
                    row.push(("Score", true, format!("{score:.2}")));
                } else {
                    let cell = probability.map_or((*class).into(), |p| format!("{class} ({p})"));
                    row.push((target, false, cell));
                }
            }
            Verdict::Number { value, interval } => {
                row.push((if is_single { "Value" } else { target }, true, significant(*value)));
                let range =
                    |ends: [f64; 2]| ("90% interval", true, ends.map(significant).join(" to "));
                row.extend(interval.filter(|_| is_single).map(range));
            }
        }
    }
    row.push(("Novel", false, if answer.novel { "yes" } else { "no" }.into()));
    row.push(("Nearest in training", false, answer.nearest_names()));
    row
}
