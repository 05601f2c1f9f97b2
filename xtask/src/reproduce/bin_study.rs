//! Figure 4 and the supplement: which histograms and bin counts matter.

use anyhow::Result;
use llna::{Describer, Descriptor, Evaluation, Measure};
use llna_core::Bins;
use llna_eval::Learner;
use llna_features::{Histogram, Omega};
use llna_plot::{AccuracyMap, accuracy_maps_png};
use ndarray::{Array2, Axis};

use super::lab::Lab;
use super::results::{Section, accuracy, csv, not_run, protocol, title_of};
use crate::markdown::table;
use crate::recipe::Recipe;

const BINS: [usize; 8] = [20, 40, 60, 80, 100, 120, 140, 160];
/// The bin counts of the figure, as in the paper.
const FIGURE_BINS: &[usize] = BINS.split_at(5).0;
const LONE_HISTOGRAM_BINS: [usize; 2] = [40, 100];
const REPEATS: usize = 10;

/// A part of Ω: one histogram or all six, at some bin counts.
#[derive(Clone, PartialEq)]
struct Variant {
    histogram: Option<Histogram>,
    bins: Vec<usize>,
}

impl Variant {
    /// All six histograms at two bin counts, or at one if they are equal.
    fn pair(first: usize, second: usize) -> Self {
        let mut bins = vec![first.min(second), first.max(second)];
        bins.dedup();
        Self { histogram: None, bins }
    }

    fn name(&self) -> String {
        let stem = self.histogram.map_or("omega".into(), |histogram| histogram.to_string());
        self.bins.iter().fold(stem, |name, bins| format!("{name}-{bins}"))
    }

    /// Its columns in the Ω of `all_bins`.
    fn columns(&self, all_bins: &[usize]) -> Vec<usize> {
        let is_taken = Histogram::all().flat_map(|histogram| {
            let has_histogram = self.histogram.is_none_or(|own| own == histogram);
            all_bins
                .iter()
                .flat_map(move |bins| vec![has_histogram && self.bins.contains(bins); *bins])
        });
        is_taken.enumerate().filter_map(|(column, is_taken)| is_taken.then_some(column)).collect()
    }
}

pub struct Study<'a> {
    repeats: usize,
    recipes: &'a [Recipe],
    variants: Vec<Variant>,
    /// For each database that is present, the outcome of each variant.
    outcomes: Vec<(&'a Recipe, Vec<Evaluation>)>,
}

impl<'a> Study<'a> {
    /// Measures the whole supplement, or just the part that the figure shows.
    pub fn measure(lab: &Lab<'_>, recipes: &'a [Recipe], supplement: bool) -> Result<Self> {
        let all_bins = if supplement { &BINS } else { FIGURE_BINS };
        let alone = Histogram::all().filter(|_| supplement);
        let mut variants: Vec<_> = alone
            .map(|histogram| Variant {
                histogram: Some(histogram),
                bins: LONE_HISTOGRAM_BINS.into(),
            })
            .collect();
        variants.extend(all_bins.iter().map(|&bins| Variant::pair(bins, bins)));
        for (place, &first) in all_bins.iter().enumerate() {
            variants
                .extend(all_bins[place + 1..].iter().map(|&second| Variant::pair(first, second)));
        }

        let bins = all_bins.iter().map(|&count| Bins::new(count)).collect::<Result<_, _>>()?;
        let (measure, repeats) =
            (Measure::Omega(Omega { bins }), lab.args.repeats.unwrap_or(REPEATS));
        let mut outcomes = Vec::new();
        for recipe in recipes.iter().filter(|recipe| recipe.remedy().is_none()) {
            let database = lab.prepare(recipe, repeats)?;
            let descriptor =
                Descriptor::Evolved { evolution: database.evolution, measure: measure.clone() };
            let omega =
                Describer::new(&[descriptor])?.matrices(&database.corpus, &lab.terminal)?.remove(0);
            let validate = |variant: &Variant| {
                let columns = omega.select(Axis(1), &variant.columns(all_bins));
                lab.validate(&database, &columns, &Learner::linear())
            };
            let all = || variants.iter().map(validate).collect();
            outcomes.push((recipe, lab.timed(&recipe.name, "bin counts", all)?));
        }
        Ok(Self { repeats, recipes, variants, outcomes })
    }

    pub fn figure(&self) -> Result<Section> {
        let map = |(recipe, outcomes): &(&Recipe, Vec<Evaluation>)| AccuracyMap {
            title: recipe.name.clone(),
            bins: FIGURE_BINS.into(),
            accuracy: Array2::from_shape_fn([FIGURE_BINS.len(); 2], |(row, column)| {
                let pair = Variant::pair(FIGURE_BINS[row], FIGURE_BINS[column]);
                let place = self.variants.iter().position(|variant| *variant == pair);
                place.filter(|_| column <= row).map(|place| outcomes[place].accuracy)
            }),
        };
        let maps: Vec<_> = self.outcomes.iter().map(map).collect();
        let mut section = Section {
            title: "Figure 4: accuracy for each pair of bin counts",
            markdown: not_run(self.recipes),
            files: Vec::new(),
        };
        if !maps.is_empty() {
            section.files.push(("png", accuracy_maps_png(&maps, maps.len().min(3))?));
            let caption = format!(
                "The mean accuracy of Ω in 10 stratified folds; the diagonal has one bin count. {}\n\n\
                 ![Accuracy for each pair of bin counts](fig4.png)\n",
                self.repeats_remark()
            );
            section.markdown.insert_str(0, &caption);
        }
        Ok(section)
    }

    pub fn supplement(&self) -> Result<Section> {
        let names: Vec<_> = self.variants.iter().map(Variant::name).collect();
        let mut header = vec!["Histograms and bins".to_owned()];
        header.extend(self.outcomes.iter().map(|(recipe, _)| title_of(recipe)));
        let row = |(place, name): (usize, &String)| {
            let cells = self.outcomes.iter().map(|(_, outcomes)| accuracy(&outcomes[place]));
            [format!("`{name}`")].into_iter().chain(cells).collect()
        };
        let figures = self.outcomes.iter().flat_map(|(recipe, outcomes)| {
            let named = names.iter().zip(outcomes);
            named.map(|(name, found)| {
                (recipe.name.as_str(), name.as_str(), found.accuracy, found.std)
            })
        });
        let markdown = format!(
            "{} {} All rows come from one census a network. The temporal histograms equal the global \
             ones.\n\n{}{}",
            protocol(self.repeats),
            self.repeats_remark(),
            table(&header, &names.iter().enumerate().map(row).collect::<Vec<_>>()),
            not_run(self.recipes),
        );
        let title = "Supplement: each histogram alone, and the bin counts";
        Ok(Section { title, markdown, files: vec![("csv", csv(figures)?)] })
    }

    fn repeats_remark(&self) -> String {
        format!("The paper has 100 repeats, and this has {}; `--repeats` sets them.", self.repeats)
    }
}
