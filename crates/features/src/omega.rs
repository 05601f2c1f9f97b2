//! The six density histograms of a census, and their concatenation Ω.

use std::fmt;

use llna_core::{Bins, Census, Pattern};

/// The cells that a histogram is taken over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    /// All cells together.
    Global,
    /// Each degree above 0 alone, and then the mean; zeros if there is no edge.
    Degree,
    /// Each row alone, and then the mean. All rows are equally long, so this equals `Global`.
    Temporal,
}

/// One of the six histograms of Ω. `Display` gives its name, such as `degree_sd`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Histogram {
    /// The cells that it is taken over.
    pub scope: Scope,
    /// The pattern that it is taken of.
    pub pattern: Pattern,
}

impl Histogram {
    /// All six, in the order that Ω has them.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let scopes = [Scope::Global, Scope::Degree, Scope::Temporal];
        scopes.into_iter().flat_map(|scope| Pattern::BOTH.map(|pattern| Self { scope, pattern }))
    }

    /// The share of each bin.
    pub fn of(self, census: &Census, bins: Bins) -> Vec<f64> {
        Shares::new(census, self.pattern, bins).of(self.scope).to_vec()
    }
}

impl fmt::Display for Histogram {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scope = match self.scope {
            Scope::Global => "global",
            Scope::Degree => "degree",
            Scope::Temporal => "temporal",
        };
        let pattern = if self.pattern == Pattern::Density { "d" } else { "sd" };
        write!(formatter, "{scope}_{pattern}")
    }
}

/// The paper's descriptor: each [`Histogram`] at each of some bin counts.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Omega {
    /// The bin counts.
    pub bins: Vec<Bins>,
}

impl Default for Omega {
    /// The paper's first choice, 40 and 100 bins.
    fn default() -> Self {
        Self { bins: vec![Bins::of::<40>(), Bins::of::<100>()] }
    }
}

impl Omega {
    /// The name of each value: the histogram, its bin count and the bin, as in `global_d_40_0`.
    pub fn column_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for histogram in Histogram::all() {
            for bins in self.bins.iter().map(|bins| bins.count()) {
                names.extend((0..bins).map(|bin| format!("{histogram}_{bins}_{bin}")));
            }
        }
        names
    }

    /// The vector of one run.
    pub fn describe(&self, census: &Census) -> Vec<f64> {
        let shares = Pattern::BOTH.map(|pattern| -> Vec<_> {
            self.bins.iter().map(|&bins| Shares::new(census, pattern, bins)).collect()
        });
        let of = |Histogram { scope, pattern }| {
            shares[pattern as usize].iter().map(move |shares| shares.of(scope))
        };
        Histogram::all().flat_map(of).collect::<Vec<_>>().concat()
    }
}

/// The histograms of one pattern at one bin count.
struct Shares {
    global: Vec<f64>,
    by_degree: Vec<f64>,
}

impl Shares {
    fn new(census: &Census, pattern: Pattern, bins: Bins) -> Self {
        let (mut global, mut by_degree) = (vec![0; bins.count()], vec![0.0; bins.count()]);
        let linked_degrees = census.degrees().filter(|part| part.degree() > 0).count() as f64;
        for part in census.degrees() {
            let weight = match part.degree() {
                0 => 0.0,
                _ => 1.0 / (part.cells() as f64 * linked_degrees),
            };
            for (state, alive, count) in part.entries() {
                let bin = pattern.bin(bins, part.degree(), state, alive);
                global[bin] += count;
                by_degree[bin] += count as f64 * weight;
            }
        }
        Self { global: crate::shares(&global).collect(), by_degree }
    }

    fn of(&self, scope: Scope) -> &[f64] {
        if scope == Scope::Degree { &self.by_degree } else { &self.global }
    }
}
