//! Tables 1 and 2.

use anyhow::Result;
use llna::{DescribedRows, Describer, Descriptor, Evaluation, Evolution, Measure, Solver};
use llna_core::Bins;
use llna_features::{BinaryPatterns, Omega};

use super::args::METHODS;
use super::lab::Lab;
use super::results::{Figure, Section, csv, not_run, protocol, spread, title_of};
use crate::markdown::table;
use crate::recipe::Recipe;

const TITLES: [&str; 6] = ["Ω 40,100", "Ω 60,100", "LLNA-BP", "LLNA", "Structural", "Bank (ours)"];
const OMEGAS: [usize; 2] = [0, 1];
const BANK: usize = 5;
const REPEATS: usize = 100;

fn descriptors(evolution: Evolution) -> [Descriptor; 6] {
    let (seed, evolved) = (evolution.seed, |measure| Descriptor::Evolved { evolution, measure });
    [
        evolved(Measure::Omega(Omega::default())),
        evolved(Measure::Omega(Omega { bins: vec![Bins::of::<60>(), Bins::of::<100>()] })),
        evolved(Measure::BinaryPatterns(BinaryPatterns::default())),
        evolved(Measure::Llna),
        Descriptor::Structural { seed },
        Descriptor::Bank { seed, scales: Default::default() },
    ]
}

pub struct Scores<'a> {
    repeats: usize,
    /// Indices into [`METHODS`].
    methods: Vec<usize>,
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    recipe: &'a Recipe,
    by_method: [Option<Evaluation>; 6],
}

impl<'a> Scores<'a> {
    /// Measures all of Table 2, or just the part that Table 1 shows.
    pub fn measure(lab: &Lab<'_>, recipes: &'a [Recipe], table2: bool) -> Result<Self> {
        let asked = &lab.args.methods;
        let mut methods = if table2 { (0..METHODS.len()).collect() } else { OMEGAS.to_vec() };
        methods
            .retain(|&method| asked.is_empty() || asked.iter().any(|name| name == METHODS[method]));
        let mut scores =
            Self { repeats: lab.args.repeats.unwrap_or(REPEATS), methods, rows: Vec::new() };
        for recipe in recipes.iter().filter(|recipe| table2 || recipe.generate.is_none()) {
            let by_method = match recipe.remedy() {
                None => scores.measure_row(lab, recipe)?,
                Some(_) => Default::default(),
            };
            scores.rows.push(Row { recipe, by_method });
        }
        Ok(scores)
    }

    fn measure_row(&self, lab: &Lab<'_>, recipe: &Recipe) -> Result<[Option<Evaluation>; 6]> {
        let database = lab.prepare(recipe, self.repeats)?;
        let all = descriptors(database.evolution);
        let mut by_method: [Option<Evaluation>; 6] = Default::default();
        // One pass gives every matrix but the bank's, which is too wide to keep.
        let kept: Vec<_> = self.methods.iter().copied().filter(|&method| method != BANK).collect();
        let describer =
            Describer::new(&kept.iter().map(|&method| all[method].clone()).collect::<Vec<_>>())?;
        let describe = || Ok(describer.matrices(&database.corpus, &lab.terminal)?);
        for (&method, matrix) in kept.iter().zip(lab.timed(&recipe.name, "describing", describe)?) {
            let validate = || lab.validate(&database, &matrix, &all[method].learner(Solver::Fast));
            by_method[method] = Some(lab.timed(&recipe.name, METHODS[method], validate)?);
        }
        if self.methods.contains(&BANK) {
            let rows = DescribedRows::new(&all[BANK], &database.corpus, &lab.terminal)?;
            let validate = || lab.validate(&database, &rows, &all[BANK].learner(Solver::Fast));
            by_method[BANK] = Some(lab.timed(&recipe.name, METHODS[BANK], validate)?);
        }
        Ok(by_method)
    }

    pub fn table2(&self, stored: &[Figure]) -> Result<Section> {
        let remark = "The bank is not in the paper: it uses no rule of the database's, and a kernel \
                      SVM where the others use a linear one.";
        let rows: Vec<_> = self.rows.iter().collect();
        self.section(
            "Table 2: every method on every database",
            remark,
            &rows,
            &self.methods,
            stored,
        )
    }

    pub fn table1(&self, stored: &[Figure]) -> Result<Section> {
        let remark = "A stand-in is not the paper's sample, so its figures are not comparable.";
        let rows: Vec<_> = self.rows.iter().filter(|row| row.recipe.generate.is_none()).collect();
        let methods: Vec<_> =
            OMEGAS.into_iter().filter(|method| self.methods.contains(method)).collect();
        self.section(
            "Table 1: the two Ω vectors on the real databases",
            remark,
            &rows,
            &methods,
            stored,
        )
    }

    fn section(
        &self,
        title: &'static str,
        remark: &str,
        rows: &[&Row<'_>],
        methods: &[usize],
        stored: &[Figure],
    ) -> Result<Section> {
        // A database that is not on this machine keeps the figures from one that had it.
        let score = |row: &Row<'_>, method: usize| {
            let is_it =
                |old: &&Figure| old.database == row.recipe.name && old.method == METHODS[method];
            let measured = row.by_method[method].as_ref().map(|found| (found.accuracy, found.std));
            measured.or_else(|| Some(stored.iter().find(is_it)?.score))
        };
        let absent = rows.iter().filter(|row| row.recipe.remedy().is_some());
        let (kept, never_run): (Vec<&&Row<'_>>, Vec<_>) =
            absent.partition(|row| methods.iter().any(|&method| score(row, method).is_some()));
        for Row { recipe, .. } in kept {
            let remedy = recipe.remedy().unwrap_or_default();
            eprintln!(
                "note: {} is absent, so its stored figures are kept; to measure them again: {remedy}",
                recipe.name
            );
        }
        let mut header = vec!["Database"];
        header.extend(methods.iter().map(|&method| TITLES[method]));
        header.push("*Published* Ω 40,100; Ω 60,100");
        let cells = |row: &&Row<'_>| {
            let cell = |&method: &usize| score(row, method).map_or("not run".into(), spread);
            let published = row.recipe.published.as_ref().map(|figures| figures.join("; "));
            [title_of(row.recipe)]
                .into_iter()
                .chain(methods.iter().map(cell))
                .chain(published)
                .collect()
        };
        let figures = rows.iter().flat_map(|row| {
            methods.iter().filter_map(|&method| {
                let (mean, std) = score(row, method)?;
                Some((row.recipe.name.as_str(), METHODS[method], mean, std))
            })
        });
        let markdown = format!(
            "{} {remark}\n\n{}{}",
            protocol(self.repeats),
            table(&header, &rows.iter().map(cells).collect::<Vec<_>>()),
            not_run(never_run.iter().map(|row| row.recipe)),
        );
        Ok(Section { title, markdown, files: vec![("csv", csv(figures)?)] })
    }
}
