//! The LLNA-BP descriptor: histograms of the bit patterns in a sliding window.

use llna_core::{Graph, Tep};

/// Why binary patterns cannot be taken.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum BinaryPatternsError {
    #[error("a window has 1 to {max} bits, not {0}", max = BinaryPatterns::MAX_WINDOW)]
    Window(usize),
    #[error("a window of {window} bits does not fit in the {rows} rows after the transient")]
    TooFewRows { window: usize, rows: usize },
    #[error("the pattern has {pattern} nodes, but the graph has {graph}")]
    OtherGraph { pattern: usize, graph: usize },
}

/// The descriptor of Ribas, Machicao and Bruno (2020). A window slides down each column of a TEP,
/// and its values, earliest row first, make a global histogram and a mean over the degrees above 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct BinaryPatterns {
    window: usize,
}

impl Default for BinaryPatterns {
    /// A window of 8 bits.
    fn default() -> Self {
        Self { window: 8 }
    }
}

impl BinaryPatterns {
    /// The widest window, which gives two million columns.
    pub const MAX_WINDOW: usize = 20;

    /// Checks the window's width in bits.
    pub fn new(window: usize) -> Result<Self, BinaryPatternsError> {
        match window {
            1..=Self::MAX_WINDOW => Ok(Self { window }),
            _ => Err(BinaryPatternsError::Window(window)),
        }
    }

    /// The window's width in bits.
    pub fn window(self) -> usize {
        self.window
    }

    /// Checks that the window fits in a column of `rows`.
    pub fn check_rows(self, rows: usize) -> Result<(), BinaryPatternsError> {
        let Self { window } = self;
        if window <= rows { Ok(()) } else { Err(BinaryPatternsError::TooFewRows { window, rows }) }
    }

    /// The name of each value, as in `global_bp_00000101`.
    pub fn column_names(self) -> Vec<String> {
        let Self { window } = self;
        let names =
            |scope| (0..1 << window).map(move |bits| format!("{scope}_bp_{bits:0window$b}"));
        ["global", "degree"].into_iter().flat_map(names).collect()
    }

    /// The vector of one run on `graph`.
    pub fn describe(self, graph: &Graph, tep: &Tep) -> Result<Vec<f64>, BinaryPatternsError> {
        self.check_rows(tep.rows())?;
        if tep.nodes() != graph.node_count() {
            let (pattern, graph) = (tep.nodes(), graph.node_count());
            return Err(BinaryPatternsError::OtherGraph { pattern, graph });
        }
        let mut nodes: Vec<_> = graph.nodes().map(|node| (graph.degree(node), node)).collect();
        nodes.sort_unstable();
        let classes = || nodes.chunk_by(|a, b| a.0 == b.0);
        let linked_degrees = classes().filter(|class| class[0].0 > 0).count();

        let (values, windows) = (1 << self.window, tep.rows() - self.window + 1);
        let (mut global, mut by_degree) = (vec![0; values], vec![0.0; values]);
        let mut counts = vec![[0; 2]; values];
        for class in classes() {
            for &(_, node) in class {
                count_windows(tep.column(node), windows, &mut counts);
            }
            let weight = match class[0].0 {
                0 => 0.0,
                _ => 1.0 / (class.len() as f64 * windows as f64 * linked_degrees as f64),
            };
            for (bits, counts) in counts.iter_mut().enumerate() {
                // A column has its earliest row in the lowest bit.
                let value = bits.reverse_bits() >> (usize::BITS as usize - self.window);
                let count: u64 = std::mem::take(counts).iter().sum();
                global[value] += count;
                by_degree[value] += count as f64 * weight;
            }
        }
        Ok(crate::shares(&global).chain(by_degree).collect())
    }
}

/// Counts the first `windows` windows. Each value has two counts, used in turn, so that in a
/// steady column an increment does not wait for the one before.
fn count_windows(column: &[u64], windows: usize, counts: &mut [[u64; 2]]) {
    let mask = counts.len() - 1;
    for first in (0..windows).step_by(32) {
        let next_word = column.get(first / 64 + 1).copied().unwrap_or(0);
        let both = u128::from(next_word) << 64 | u128::from(column[first / 64]);
        let bits = (both >> (first % 64)) as u64;
        let mut count = |offset: usize| counts[(bits >> offset) as usize & mask][offset % 2] += 1;
        // With a constant length the loop unrolls.
        if windows - first >= 32 {
            (0..32).for_each(&mut count);
        } else {
            (0..windows - first).for_each(count);
        }
    }
}

impl TryFrom<usize> for BinaryPatterns {
    type Error = BinaryPatternsError;

    fn try_from(window: usize) -> Result<Self, Self::Error> {
        Self::new(window)
    }
}

impl From<BinaryPatterns> for usize {
    fn from(patterns: BinaryPatterns) -> Self {
        patterns.window
    }
}
