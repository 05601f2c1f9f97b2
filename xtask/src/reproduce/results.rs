//! The files under results/.

use std::path::PathBuf;

use anyhow::{Context, Result};
use llna::Evaluation;
use netio::write_atomically;

use super::args::{Args, Experiment};
use crate::console::print;
use crate::markdown::escape;
use crate::recipe::Recipe;

const INTRODUCTION: &str = "\
# Results

`cargo xtask reproduce` wrote everything in this folder, this page included. Accuracies are in
percent, and all are measured except in the columns marked *published*. The paper is Zielinski, Ribas,
Machicao and Bruno, Pattern Recognition, 2024 (arXiv 2211.13000).
";

/// What an experiment gives.
pub struct Section {
    pub title: &'static str,
    pub markdown: String,
    /// The extension and content of each further file.
    pub files: Vec<(&'static str, Vec<u8>)>,
}

/// A row of a stored table.
pub struct Figure {
    pub database: String,
    pub method: String,
    /// The mean and the standard deviation, as shares.
    pub score: (f64, f64),
}

pub struct Results<'a> {
    args: &'a Args,
    folder: PathBuf,
}

impl<'a> Results<'a> {
    pub fn open(args: &'a Args) -> Result<Self> {
        let folder = args.out.clone().unwrap_or_else(|| crate::machine::in_repository("results"));
        std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        let results = Self { args, folder };
        // A folder that cannot be written should not show only after minutes of work.
        netio::AtomicFile::create(results.folder.join("README.md"))?;
        Ok(results)
    }

    /// Prints the section, stores it, and rebuilds the README from all stored sections.
    pub fn write(&self, experiment: Experiment, section: Section) -> Result<()> {
        let Section { title, markdown, files } = section;
        let file = |experiment: Experiment, extension| {
            self.folder.join(experiment.name()).with_extension(extension)
        };
        let (command, seed, hardware) =
            (self.command(experiment), self.args.seed, crate::machine::hardware());
        let text =
            format!("## {title}\n\n{markdown}\nFrom `{command}`, seed {seed}, on {hardware}.\n");
        print(&text)?;
        for (extension, content) in files {
            write_atomically(file(experiment, extension), content)?;
        }
        write_atomically(file(experiment, "md"), text)?;

        let readme = self.folder.join("README.md");
        // `--out` may name a folder with a README of its own.
        if std::fs::read(&readme).is_ok_and(|old| !old.starts_with(&INTRODUCTION.as_bytes()[..36]))
        {
            return Ok(());
        }
        let stored =
            Experiment::each().filter_map(|each| std::fs::read_to_string(file(each, "md")).ok());
        let page: Vec<_> = [INTRODUCTION.to_owned()].into_iter().chain(stored).collect();
        Ok(write_atomically(readme, page.join("\n"))?)
    }

    /// The figures that this same command stored earlier, if it did.
    pub fn stored(&self, experiment: Experiment) -> Vec<Figure> {
        let file = |extension| self.folder.join(experiment.name()).with_extension(extension);
        let source = format!("From `{}`,", self.command(experiment));
        let is_ours = std::fs::read_to_string(file("md")).is_ok_and(|text| text.contains(&source));
        let table = csv::Reader::from_path(file("csv")).ok().filter(|_| is_ours);
        let rows = table.into_iter().flat_map(|table| table.into_deserialize().flatten());
        rows.map(|(database, method, mean, std): (_, _, f64, f64)| Figure {
            database,
            method,
            score: (mean / 100.0, std / 100.0),
        })
        .collect()
    }

    fn command(&self, experiment: Experiment) -> String {
        let Args { only, methods, repeats, seed, .. } = self.args;
        let options = [
            ("only", only.join(",")),
            ("methods", methods.join(",")),
            ("repeats", repeats.map(|repeats| repeats.to_string()).unwrap_or_default()),
            ("seed", if *seed == 0 { String::new() } else { seed.to_string() }),
        ];
        let given = options.iter().filter(|(_, value)| !value.is_empty());
        let options: String = given.map(|(name, value)| format!(" --{name} {value}")).collect();
        format!("cargo xtask reproduce {}{options}", experiment.name())
    }
}

/// A plain number, to stand beside the paper's figures or be read by a program.
pub fn in_percent(share: f64, decimals: usize) -> String {
    format!("{:.decimals$}", 100.0 * share)
}

/// A table's cell: a mean and its standard deviation, in percent.
pub fn spread((mean, std): (f64, f64)) -> String {
    format!("{} ± {}", in_percent(mean, 2), in_percent(std, 2))
}

pub fn accuracy(evaluation: &Evaluation) -> String {
    spread((evaluation.accuracy, evaluation.std))
}

/// The columns `database`, `method`, `accuracy` and `std`, the last two in percent.
pub fn csv<'a>(rows: impl IntoIterator<Item = (&'a str, &'a str, f64, f64)>) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["database", "method", "accuracy", "std"])?;
    for (database, method, accuracy, std) in rows {
        let [accuracy, std] = [accuracy, std].map(|share| in_percent(share, 4));
        table.write_record([&*netio::spreadsheet_text(database), method, &accuracy, &std])?;
    }
    Ok(table.into_inner()?)
}

pub fn title_of(recipe: &Recipe) -> String {
    let suffix = recipe.stand_in_for.as_ref().map(|real| format!(" (stand-in for {real})"));
    escape(&format!("{}{}", recipe.name, suffix.unwrap_or_default()))
}

/// A paragraph that says how to get the absent databases; empty if there are none.
pub fn not_run<'a>(recipes: impl IntoIterator<Item = &'a Recipe>) -> String {
    let remedy = |recipe: &Recipe| Some(format!("{} ({})", escape(&recipe.name), recipe.remedy()?));
    let remedies: Vec<_> = recipes.into_iter().filter_map(remedy).collect();
    if remedies.is_empty() {
        String::new()
    } else {
        format!("\nNot run: {}.\n", remedies.join(", "))
    }
}

/// How the figures were obtained.
pub fn protocol(repeats: usize) -> String {
    match repeats {
        1 => "Mean ± standard deviation over 10 stratified folds, drawn once.".into(),
        _ => format!("Mean ± standard deviation over {repeats} repeats of 10 stratified folds."),
    }
}
