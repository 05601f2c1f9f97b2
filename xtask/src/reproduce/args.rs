//! What `cargo xtask reproduce` is asked for.

use std::path::PathBuf;

use clap::ValueEnum;

pub const METHODS: [&str; 6] =
    ["omega-40-100", "omega-60-100", "llna-bp", "llna", "structural", "bank"];

#[derive(clap::Args)]
pub struct Args {
    pub experiment: Experiment,
    /// Only these databases
    #[arg(long, value_name = "DATABASE", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Only these columns of table2
    #[arg(long, value_delimiter = ',', value_parser = METHODS)]
    pub methods: Vec<String>,
    /// How often the 10 folds are drawn [default: 100; 10 for fig4 and supplement]
    #[arg(long, value_name = "N")]
    pub repeats: Option<usize>,
    /// What the starts and the folds are drawn from
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// The folder to write to [default: results]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// benchmarks: run the peers again, with a Python that has rdkit, scikit-learn, igraph and wwl
    #[arg(long)]
    pub python: Option<PathBuf>,
}

impl Args {
    /// Whether the database `name` is to be run.
    pub fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|only| only == name)
    }
}

/// In the order that the results' README has them.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Experiment {
    /// Every method on every database
    Table2,
    /// The two Ω vectors on the real databases
    Table1,
    /// TUDataset benchmarks and molecules, beside peers (ours)
    Benchmarks,
    /// The three patterns of the four models
    Fig2,
    /// Global histograms of two networks
    Fig3,
    /// Accuracy for each pair of bin counts
    Fig4,
    /// Each histogram alone, and the bin counts 20 to 160
    Supplement,
    /// Simulations of intervals, p-values, probabilities and thresholds (ours)
    Statistics,
    /// All of these but statistics
    All,
}

impl Experiment {
    pub fn each() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied().filter(|&experiment| experiment != Self::All)
    }

    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }
}
