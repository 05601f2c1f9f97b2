//! The results of a comparison, as text and as JSON.

use std::fmt;

use llna::compare::{Comparison, Size, Standing};
use llna_plot::percent;
use serde_json::{Value, json};

use crate::output::{printable, table, to_digits};

/// The outliers that the closing lines name.
const OUTLIERS_NAMED: usize = 5;

/// Size is worth taking out once it explains this much.
const NOTABLE_SHARE: f64 = 0.1;

pub struct Findings {
    pub names: Vec<String>,
    pub comparison: Comparison,
    pub size: Size,
    pub standings: Vec<Standing>,
    /// From 0; empty unless they were asked for.
    pub clusters: Vec<usize>,
    pub silhouette: Option<f64>,
    pub size_share: Option<f64>,
}

impl Findings {
    pub fn new(
        names: Vec<String>,
        comparison: Comparison,
        size: Size,
        clusters: Option<Vec<usize>>,
    ) -> Self {
        let clusters = clusters.unwrap_or_default();
        let (standings, silhouette) = (comparison.standings(), comparison.silhouette(&clusters));
        Self {
            names,
            size_share: comparison.size_share(),
            comparison,
            size,
            standings,
            clusters,
            silhouette,
        }
    }

    pub fn to_json(&self) -> Value {
        let network = |(index, standing): (usize, &Standing)| {
            let mut fields = json!({
                "graph": self.names[index],
                "nearest": self.names[standing.nearest],
                "distance": standing.distance,
                "outlier": standing.is_outlier(),
                "outlier_factor": standing.outlier_factor,
            });
            if let Some(cluster) = self.clusters.get(index) {
                fields["cluster"] = json!(cluster + 1);
            }
            fields
        };
        self.standings.iter().enumerate().map(network).collect()
    }

    /// The method, and what was done about size.
    pub fn title(&self) -> String {
        let size = match self.size {
            Size::Kept => "",
            Size::PerNode => ", per node",
            Size::Removed => ", shape alone",
        };
        format!("{}{size}", self.comparison.descriptor())
    }

    fn outliers(&self) -> String {
        let factor = |index: &usize| self.standings[*index].outlier_factor;
        let mut outliers =
            Vec::from_iter((0..self.names.len()).filter(|&at| self.standings[at].is_outlier()));
        outliers.sort_by(|a, b| factor(b).total_cmp(&factor(a)));
        let named =
            outliers.iter().take(OUTLIERS_NAMED).map(|&index| printable(&self.names[index]));
        match (outliers.len(), named.collect::<Vec<_>>().join(", ")) {
            (0, _) => "none".into(),
            (..=OUTLIERS_NAMED, names) => names,
            (count, names) => format!("{names} and {} more", count - OUTLIERS_NAMED),
        }
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = if self.clusters.is_empty() { 3 } else { 4 };
        let row = |(index, standing): (usize, &Standing)| {
            let mut row = [index, standing.nearest].map(|at| self.names[at].clone()).to_vec();
            row.push(to_digits(standing.distance, 3));
            row.extend(self.clusters.get(index).map(|cluster| (cluster + 1).to_string()));
            row
        };
        let header = &["Network", "Nearest", "Distance", "Cluster"][..columns];
        writeln!(
            formatter,
            "{}\n",
            table(header, 2..columns, self.standings.iter().enumerate().map(row))
        )?;
        writeln!(formatter, "{} networks, compared by {}", self.names.len(), self.title())?;
        if let Some(silhouette) = self.silhouette {
            writeln!(
                formatter,
                "Silhouette of the clusters: {silhouette:.2} (0 is no separation, 1 the most)"
            )?;
        }
        if let Some(share) = self.size_share {
            let has_shape = self.comparison.descriptor().method() == llna::Method::Bank;
            let is_notable = share >= NOTABLE_SHARE && has_shape && self.size != Size::Removed;
            let advice = if is_notable { "; --shape compares shape alone" } else { "" };
            writeln!(
                formatter,
                "Size explains {}% of the squared distances{advice}",
                percent(share, 0)
            )?;
        }
        write!(formatter, "Outliers: {}", self.outliers())
    }
}
