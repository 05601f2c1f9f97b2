//! What an evaluation report holds.

mod confusion;
mod examples;
mod map;
mod markup;
mod page;
mod tables;

use ndarray::Array2;

use crate::error::{DRAWABLE, require_count, require_some, require_within};
use crate::{Patterns, PlotError};

/// The results of evaluating a classifier on a set of networks.
///
/// Every text is shown as text, never as markup. A part that is left empty is left off the page.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Report {
    /// The dataset's name.
    pub title: String,
    /// How the scores were obtained, as in "10 stratified folds, repeated 10 times".
    pub protocol: String,
    /// The methods evaluated; at least one. The rest of the report is about the first.
    pub methods: Vec<Score>,
    /// What the methods have to beat.
    pub baselines: Vec<Score>,
    /// The name of each class.
    pub classes: Vec<String>,
    /// The number of tests, over all repeats, of a row's class that gave a column's class.
    pub confusion: Array2<u64>,
    /// Every network.
    pub networks: Vec<Network>,
    /// Where the networks lie in two dimensions.
    pub map: Option<Map>,
    /// The patterns of a few networks, usually one a class.
    pub examples: Vec<Example>,
    /// What the examples show, such as the rule that was run.
    pub examples_caption: String,
    /// Warnings and remarks, shown near the top.
    pub notes: Vec<String>,
    /// Pairs of a name and a value, such as the seed and the program's version.
    pub settings: Vec<(String, String)>,
    /// The command line that reproduces the report.
    pub command: String,
}

/// How well a method did. All figures are from 0 to 1.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Score {
    /// The method's name.
    pub name: String,
    /// The mean accuracy.
    pub accuracy: f64,
    /// The accuracy's standard deviation, if it has one.
    pub std: Option<f64>,
    /// The mean of the classes' recalls, if known.
    pub balanced_accuracy: Option<f64>,
}

/// A network, and how it fared.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Network {
    /// Its name.
    pub name: String,
    /// Its true class, as an index into [`Report::classes`].
    pub class: usize,
    /// How often it was tested.
    pub tests: u32,
    /// How often it was misclassified.
    pub errors: u32,
    /// The wrong class that it was given most often.
    pub mistaken_for: Option<usize>,
}

/// The networks as points in a plane.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Map {
    /// A point for each of [`Report::networks`].
    pub points: Vec<[f64; 2]>,
    /// The labels of the horizontal and the vertical axis, each of which is scaled to fit.
    pub axes: [String; 2],
    /// How the points were computed.
    pub caption: String,
}

/// The patterns of one network.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Example {
    /// An index into [`Report::networks`].
    pub network: usize,
    /// Its patterns.
    pub patterns: Patterns,
}

impl Report {
    /// The most examples that a page shows. Each class's first has priority over any second.
    pub const MAX_EXAMPLES: usize = 120;

    /// The report as one HTML page, which loads nothing and runs no script.
    ///
    /// The page stays within a few megabytes, and says so wherever it shows only a part: the map
    /// has about 3,000 networks drawn from all classes, the mistakes the worst 25, the table of
    /// classes the worst 500, and the notes the first 100. Long names lose their middle.
    pub fn to_html(&self) -> Result<String, PlotError> {
        self.check()?;
        Ok(page::page(self).into_string())
    }

    fn check(&self) -> Result<(), PlotError> {
        let index =
            |what, len: usize, index: usize| require_within(what, 0.0..len as f64, index as f64);
        let classes = self.classes.len();
        require_some("methods", self.methods.len())?;
        require_some("classes", classes)?;
        require_count("rows of the confusion matrix", classes, self.confusion.nrows())?;
        require_count("columns of the confusion matrix", classes, self.confusion.ncols())?;
        for score in self.methods.iter().chain(&self.baselines) {
            let figures = [Some(score.accuracy), score.std, score.balanced_accuracy];
            figures
                .into_iter()
                .flatten()
                .try_for_each(|x| require_within("score", 0.0..=1.0, x))?;
        }
        for network in &self.networks {
            index("class", classes, network.class)?;
            index("class", classes, network.mistaken_for.unwrap_or(0))?;
            require_within("error count", 0.0..=network.tests.into(), network.errors.into())?;
        }
        if let Some(map) = &self.map {
            require_count("points of the map", self.networks.len(), map.points.len())?;
            let mut coordinates = map.points.as_flattened().iter();
            coordinates.try_for_each(|&x| require_within("coordinate", DRAWABLE, x))?;
        }
        let mut examples = self.examples.iter();
        examples.try_for_each(|example| index("network", self.networks.len(), example.network))
    }

    /// The networks of each class, as indices.
    fn members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.classes.len()];
        for (index, network) in self.networks.iter().enumerate() {
            members[network.class].push(index);
        }
        members
    }

    /// The number of tests of each class.
    fn tests_by_class(&self) -> Vec<f64> {
        self.confusion.rows().into_iter().map(|row| row.iter().map(|&n| n as f64).sum()).collect()
    }
}
