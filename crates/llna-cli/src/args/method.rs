//! Options for describing and classifying networks.

use llna::{Kind, Method, Options, RuleChoice};

#[derive(clap::Args)]
#[command(next_help_heading = "Method")]
pub struct MethodArgs {
    /// auto, bank, names, dtep, bp, llna or structural [default: auto, for features and compare bank, or dtep with --rule or --bins]
    ///
    /// bank runs many short automata. names notes which named nodes and edges are present. auto
    /// chooses among those, and among kernels, on the training networks. dtep is the paper's D-TEP
    /// and SD-TEP descriptor; bp, llna and structural are what the paper compares it with. evaluate
    /// takes several, separated by commas, and compares them on the same folds.
    #[arg(long, value_delimiter = ',')]
    method: Vec<Method>,
    /// The rule, like B3/S23; in evaluate and train, auto searches for one [default: B135678/S03456]
    #[arg(long)]
    rule: Option<RuleChoice>,
    /// dtep: the histograms' bin counts [default: 40,100]
    #[arg(long, value_delimiter = ',', value_name = "COUNTS", allow_negative_numbers = true)]
    bins: Option<Vec<usize>>,
    /// bp: the width of the sliding window [default: 8]
    #[arg(long, value_name = "BITS")]
    window: Option<usize>,
    /// Average over this many random starts, which helps on small networks [default: 1]
    #[arg(long, value_name = "N")]
    starts: Option<usize>,
    /// Leave out any of weights, direction, node-labels, edge-labels, attributes and names
    #[arg(long, value_delimiter = ',', value_name = "KINDS")]
    ignore: Vec<Kind>,
    /// Use the topology alone
    #[arg(long)]
    ignore_node_labels: bool,
    #[command(flatten)]
    run: RunArgs,
}

impl MethodArgs {
    pub fn options(&self) -> Options {
        Options {
            methods: self.method.clone(),
            rule: self.rule,
            bins: self.bins.clone(),
            window: self.window,
            starts: self.starts,
            ignore: self.ignore.iter().copied().collect(),
            ignore_node_labels: self.ignore_node_labels,
            ..self.run.options()
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Method")]
pub struct RunArgs {
    /// The rows of a run, counting the start and the transient [default: 350]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    steps: Option<usize>,
    /// The first rows, which are dropped [default: 20]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    transient: Option<usize>,
    /// What every random choice follows from
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl RunArgs {
    pub fn options(&self) -> Options {
        let Self { steps, transient, seed } = *self;
        Options { steps, transient, seed, ..Options::default() }
    }
}
