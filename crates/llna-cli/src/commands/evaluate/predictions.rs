//! `--predictions`: each network's answer from the fold that tested it.

use std::path::Path;

use anyhow::Result;
use llna::study::Study;
use netio::spreadsheet_text;

use crate::output::write_table;

/// A row for each test of the first repeat, by the first method. Several targets get a row each.
pub fn write(path: &Path, study: &Study) -> Result<()> {
    let (names, groups) = (study.targets.names(), study.protocol.groups());
    let mut classes: Vec<&String> = Vec::new();
    for class in names.iter().flat_map(|name| &name.classes) {
        if !classes.contains(&class) {
            classes.push(class);
        }
    }
    let mut header = vec!["graph".to_owned()];
    header.extend((names.len() > 1).then(|| "target".into()));
    header.extend(groups.map(|_| "group".into()));
    header.extend(["fold", "actual", "predicted"].map(String::from));
    header.extend(classes.iter().map(|class| format!("probability_{class}")));

    let mut rows = Vec::new();
    for ((name, target), figures) in
        names.iter().zip(study.targets.values()).zip(&study.methods[0].targets)
    {
        let text = |value: f64| match name.classes.get(value as usize) {
            Some(class) => spreadsheet_text(class).into(),
            None => value.to_string(),
        };
        let columns: Vec<_> =
            classes.iter().map(|&class| name.classes.iter().position(|own| own == class)).collect();
        for (fold, answers) in (1..).zip(&figures.answers[..study.folds.per_repeat()]) {
            for (at, (network, actual, predicted)) in answers.pairs(target).enumerate() {
                let mut row: Vec<String> = vec![spreadsheet_text(&study.names[network]).into()];
                row.extend((names.len() > 1).then(|| spreadsheet_text(&name.name).into()));
                row.extend(groups.map(|groups| spreadsheet_text(&groups[network]).into()));
                row.extend([fold.to_string(), text(actual), text(predicted)]);
                let own = &answers.answers.probabilities[at * name.classes.len()..];
                row.extend(
                    columns
                        .iter()
                        .map(|column| column.map_or(String::new(), |k| own[k].to_string())),
                );
                rows.push((network, row));
            }
        }
    }
    rows.sort_by_key(|row| row.0);
    write_table(path, [header].into_iter().chain(rows.into_iter().map(|row| row.1)))
}
