//! What a comparison's page is made from.

use ndarray::Array2;

use crate::charts::dendrogram::Dendrogram;
use crate::charts::map::Map;
use crate::error::{PlotError, require_count, require_drawable, require_indices, require_shares};
use crate::page::frame::Provenance;

/// Which networks resemble each other.
///
/// Every text is shown as text, never as markup. A part that is left empty is left off the page.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Comparison {
    /// The dataset's name.
    pub title: String,
    /// What the distances measure, in a few plain sentences.
    pub method: String,
    /// The networks' names, their tree, and their clusters if any were asked for.
    pub tree: Dendrogram,
    /// One for each leaf of the tree.
    pub networks: Vec<Compared>,
    /// How well the clusters are set apart: their mean silhouette, from −1 to 1.
    pub silhouette: Option<f64>,
    /// The share of the differences among the distances that size explains, from 0 to 1.
    pub size_share: Option<f64>,
    /// Where the networks lie in two dimensions.
    pub map: Option<Map>,
    /// Some or all of the networks in the order of the tree's leaves, as indices.
    pub order: Vec<usize>,
    /// The distances among those, in that order.
    pub distances: Array2<f64>,
    /// Warnings and remarks.
    pub notes: Vec<String>,
    /// How to make the page again.
    pub provenance: Provenance,
}

/// A network among the others.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Compared {
    /// Its number of nodes.
    pub nodes: usize,
    /// Its number of edges.
    pub edges: usize,
    /// The most similar other network, as an index.
    pub nearest: usize,
    /// The distance to that.
    pub distance: f64,
    /// How many times as far it lies from its neighbours as they do from theirs.
    pub outlier_factor: f64,
    /// Whether that makes it an outlier.
    pub outlier: bool,
}

impl Comparison {
    pub(super) fn check(&self) -> Result<(), PlotError> {
        let count = self.tree.names.len();
        self.tree.check()?;
        require_count("compared networks", count, self.networks.len())?;
        let nearest = self.networks.iter().map(|network| network.nearest);
        require_indices("network", count, nearest.chain(self.order.iter().copied()))?;
        let figures = self.networks.iter().flat_map(|one| [one.distance, one.outlier_factor]);
        require_drawable("distance", figures.chain(self.distances.iter().copied()))?;
        require_shares("silhouette", self.silhouette.map(f64::abs))?;
        require_shares("share of size", self.size_share)?;
        require_count("rows of distances", self.order.len(), self.distances.nrows())?;
        require_count("columns of distances", self.order.len(), self.distances.ncols())?;
        self.map.iter().try_for_each(|map| map.check(count))
    }

    /// The networks of each cluster, or all as one, and whether each is an outlier.
    pub(super) fn members(&self) -> Vec<Vec<(usize, bool)>> {
        let clusters = &self.tree.clusters;
        let mut members = vec![Vec::new(); clusters.iter().max().map_or(1, |last| last + 1)];
        for (index, network) in self.networks.iter().enumerate() {
            members[clusters.get(index).copied().unwrap_or(0)].push((index, network.outlier));
        }
        members
    }
}
