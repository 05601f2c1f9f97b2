//! The distances among some networks, and what follows from them.

use ndarray::Array2;

use super::map::Map;
use super::neighbors::{Standing, standings};
use super::size::{Size, share_of_size};
use super::space::Space;
use super::tree::{Linkage, Tree, silhouette};
use crate::{Descriptor, Error, Host, Networks, Options};

/// The most networks in a [`Comparison`]. Their distances and tree take 6 bytes a pair: 3.75 GB.
pub const MAX_NETWORKS: usize = 25_000;

/// The distance between every two of some networks.
pub struct Comparison {
    space: Space,
    distances: Array2<f32>,
}

impl Comparison {
    /// Describes `networks`, of which there must be from 2 to [`MAX_NETWORKS`], by the one method of
    /// `options`. That of `auto` is the bank, as there is no target to choose by.
    pub fn new(
        networks: &dyn Networks,
        options: &Options,
        size: Size,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        Self::check_count(networks.count())?;
        let space = Space::new(networks, options, size, host)?;
        Ok(Self { distances: space.metric.distances(), space })
    }

    /// Whether so many networks can be compared.
    pub fn check_count(count: usize) -> Result<(), Error> {
        match count {
            2..=MAX_NETWORKS => Ok(()),
            _ => Err(Error::Data(format!(
                "a comparison takes from 2 to {MAX_NETWORKS} networks, not {count}"
            ))),
        }
    }

    /// What it made of the networks.
    pub fn descriptor(&self) -> &Descriptor {
        &self.space.descriptor
    }

    /// The Euclidean distances between the networks' vectors.
    pub fn distances(&self) -> &Array2<f32> {
        &self.distances
    }

    /// Each network's numbers of nodes and edges.
    pub fn sizes(&self) -> &[(usize, usize)] {
        &self.space.sizes
    }

    /// The share of the squared distances that the numbers of nodes explain beyond chance, from 0
    /// to 1. It takes five networks to tell.
    pub fn size_share(&self) -> Option<f64> {
        share_of_size(
            self.distances.view(),
            &Vec::from_iter(self.sizes().iter().map(|size| size.0)),
        )
    }

    /// Each network's nearest, and whether it is an outlier.
    pub fn standings(&self) -> Vec<Standing> {
        standings(self.distances.view())
    }

    /// The networks' hierarchical clustering.
    pub fn tree(&self, linkage: Linkage) -> Tree {
        Tree::new(self.distances.view(), linkage)
    }

    /// How well [`Tree::clusters`] are set apart: their mean silhouette, from −1 to 1. It is `None`
    /// unless they are at least two, numbered from 0, and every network has one.
    pub fn silhouette(&self, clusters: &[usize]) -> Option<f64> {
        let (count, last) = (self.distances.nrows(), *clusters.iter().max()?);
        (clusters.len() == count && (1..count).contains(&last))
            .then(|| silhouette(self.distances.view(), clusters))
    }

    /// The networks on their first two principal axes.
    pub fn map(&self) -> Map {
        let count = self.distances.nrows();
        Map::new(&self.space.metric, &Vec::from_iter(0..count), count)
    }
}

/// The distance from each of `from` to each of `to`, or else to each of `from`.
///
/// Whatever is fitted, such as the scales of weights or the trend with size, is fitted on `to`
/// alone. So distances from new networks match those that a [`Comparison`] of `to` has.
pub fn distances(
    from: &dyn Networks,
    to: Option<&dyn Networks>,
    options: &Options,
    size: Size,
    host: &dyn Host,
) -> Result<Array2<f32>, Error> {
    let space = Space::new(to.unwrap_or(from), options, size, host)?;
    if to.is_some() { space.distances_from(from, host) } else { Ok(space.metric.distances()) }
}
