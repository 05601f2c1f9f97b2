//! A map of the networks of a study.

use llna_eval::metric::{Metric, View};
use llna_eval::{Target, sample_by_class};
use llna_features::Bank;
use ndarray::{ArrayView2, Axis};

use crate::networks::Subset;
use crate::{DescribedRows, Descriptor, Error, Host, Networks};

/// Of more networks than this, a map has a sample.
const MAX_MAPPED: usize = 3000;

/// Networks on the two axes along which they differ most.
#[derive(Debug, Clone, PartialEq)]
pub struct Map {
    /// Each network's place; `None` if it was left out.
    pub points: Vec<Option<[f64; 2]>>,
    /// The share of the variance that each axis explains, from 0 to 1.
    pub variance_explained: [f64; 2],
}

impl Map {
    /// The networks that have a value of `target`, as `descriptors` see them. Of more than 3,000 it
    /// has a sample that is shared among the classes; the target has no other say.
    pub fn of_networks(
        networks: &dyn Networks,
        descriptors: &[Descriptor],
        target: &Target,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        let indices = sample_by_class(target, target.known(), MAX_MAPPED);
        let sample = Subset { of: networks, indices: &indices };
        let metric =
            Metric::new(&DescribedRows::of_all(descriptors, &sample, host)?, &views(descriptors))?;
        Ok(Self::new(&metric, &indices, networks.count()))
    }

    /// The same for a table of features with these `columns`.
    pub fn of_table(
        features: ArrayView2<'_, f64>,
        columns: &[String],
        target: &Target,
    ) -> Result<Self, Error> {
        let indices = sample_by_class(target, target.known(), MAX_MAPPED);
        let all = 0..columns.len();
        let view =
            if Bank::are_columns(columns) { View::Columns(all) } else { View::Standardized(all) };
        Ok(Self::new(
            &Metric::new(&features.select(Axis(0), &indices), &[view])?,
            &indices,
            features.nrows(),
        ))
    }

    /// `metric` holds the networks at `indices`, of `count` in all.
    pub(super) fn new(metric: &Metric, indices: &[usize], count: usize) -> Self {
        let (map, mut points) = (metric.map(), vec![None; count]);
        indices.iter().zip(map.points).for_each(|(&index, point)| points[index] = Some(point));
        Self { points, variance_explained: map.variance_explained }
    }
}

/// The view of each descriptor that its learner takes: the paper's methods standardise their columns.
pub(super) fn views(descriptors: &[Descriptor]) -> Vec<View> {
    let standardize = |(view, descriptor): (View, &Descriptor)| match (view, descriptor) {
        (View::Columns(columns), Descriptor::Evolved { .. } | Descriptor::Structural { .. }) => {
            View::Standardized(columns)
        }
        (view, _) => view,
    };
    crate::views(descriptors).into_iter().zip(descriptors).map(standardize).collect()
}
