//! The columns of a table of features, and what it takes to give new networks the same ones.

use std::collections::HashMap;

use ndarray::Array2;
use netgraph::Graph;
use rayon::prelude::*;

use crate::headings::{Headings, headings};
use crate::host::advance;
use crate::networks::with_graph;
use crate::plan::check_names;
use crate::survey::Survey;
use crate::{Describer, Descriptor, Error, Host, Method, Model, Networks, Options};

/// One method with all that was fitted for it without targets: its scales, or the names that are its
/// columns.
#[derive(Debug, Clone)]
pub struct FeatureSpace {
    /// One dense descriptor, or those of names.
    descriptors: Vec<Descriptor>,
    pub(crate) headings: Vec<Headings>,
    /// For each of those, the column of each key.
    places: Vec<HashMap<u64, usize>>,
    describer: Describer,
    width: usize,
}

impl FeatureSpace {
    /// Fits the one method of `options` on `networks`. That of `auto` is the bank on all their data.
    pub fn fit(networks: &dyn Networks, options: &Options, host: &dyn Host) -> Result<Self, Error> {
        let descriptors = match options.method()? {
            Method::Names => {
                check_names(&networks.contents(), options)?;
                Survey::new(networks, options.ignored())?.named().into()
            }
            _ => vec![options.descriptor(networks)?],
        };
        Self::with_names_of(descriptors, networks, host)
    }

    /// The vectors of `descriptor`, which must be dense.
    pub fn new(descriptor: Descriptor) -> Result<Self, Error> {
        Self::from_parts(vec![descriptor], Vec::new())
    }

    /// The vectors of `model`: of its dense descriptors, the one that reads most. `None` if it rests
    /// on names alone, whose columns depend on the networks; see [`FeatureSpace::of_named_model`].
    pub fn of_model(model: &Model) -> Option<Result<Self, Error>> {
        let dense = model.descriptors().iter().filter(|one| one.width().is_some());
        dense.max_by_key(|one| one.reads().kinds().iter().count()).cloned().map(Self::new)
    }

    /// The named nodes and edges of `networks`, as a `model` that rests on names reads them.
    pub fn of_named_model(
        model: &Model,
        networks: &dyn Networks,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        let named = model.descriptors().iter().filter(|one| one.method() == Method::Names);
        Self::with_names_of(named.cloned().collect(), networks, host)
    }

    fn with_names_of(
        descriptors: Vec<Descriptor>,
        networks: &dyn Networks,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        let headings = headings(&descriptors, networks, host)?;
        Self::from_parts(descriptors, headings)
    }

    pub(crate) fn from_parts(
        descriptors: Vec<Descriptor>,
        headings: Vec<Headings>,
    ) -> Result<Self, Error> {
        let mut width = match &descriptors[..] {
            [only] if let (Some(width), []) = (only.width(), &headings[..]) => width,
            all @ [_, ..]
                if all.len() == headings.len()
                    && all.iter().all(|one| one.method() == Method::Names) =>
            {
                0
            }
            _ => return Err(Error::Setting("these vectors have no fixed columns".into())),
        };
        let mut places = Vec::new();
        for headings in &headings {
            places.push(headings.iter().map(|heading| heading.0).zip(width..).collect());
            width += headings.len();
        }
        Ok(Self { describer: Describer::new(&descriptors)?, descriptors, headings, places, width })
    }

    /// One descriptor, or those of the named nodes and edges.
    pub fn descriptors(&self) -> &[Descriptor] {
        &self.descriptors
    }

    /// The method and its settings, on one line.
    pub fn title(&self) -> String {
        Vec::from_iter(self.descriptors.iter().map(Descriptor::to_string)).join(", ")
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The name of each column. Those of fitted scales hold their fingerprint.
    pub fn column_names(&self) -> Vec<String> {
        let named = self.headings.iter().flatten().map(|heading| heading.1.clone());
        self.descriptors[0].column_names().into_iter().chain(named).collect()
    }

    /// A network's row. With a `start`, the paper's methods run once, from that.
    ///
    /// Names that have no column are left out; a network with more of those than others is refused.
    pub fn row(&self, graph: &Graph, start: Option<&[bool]>) -> Result<Vec<f64>, Error> {
        let mut row = self.describer.describe_from(graph, start)?.swap_remove(0);
        row.resize(self.width, 0.0);
        let parts = self.describer.sparse_vectors(graph).into_iter().zip(&self.places);
        for ((entries, places), descriptor) in parts.zip(&self.descriptors) {
            let known = entries.iter().filter_map(|(key, value)| Some((*places.get(key)?, *value)));
            let found = known.map(|(column, value)| row[column] = value.into()).count();
            if matches!(descriptor, Descriptor::NamedNodes { .. }) && 2 * found < entries.len() {
                let (unknown, all) = (entries.len() - found, entries.len());
                let cause =
                    format!("{unknown} of its {all} nodes' names are not among the columns");
                return Err(Error::Data(cause));
            }
        }
        Ok(row)
    }

    /// The rows of the networks at `indices`, which are described in parallel.
    pub fn rows(
        &self,
        networks: &dyn Networks,
        indices: std::ops::Range<usize>,
        host: &dyn Host,
    ) -> Result<Array2<f64>, Error> {
        let mut values = vec![0.0; indices.len() * self.width];
        let fill = |(row, index): (&mut [f64], usize)| {
            row.copy_from_slice(&with_graph(networks, index, |graph| self.row(graph, None))?);
            advance(host, 1)
        };
        let rows = values.par_chunks_mut(self.width.max(1)).zip(indices.clone());
        // The first error in order is the one reported, whatever the threads.
        rows.with_max_len(8).map(fill).find_map_first(Result::err).map_or(Ok(()), Err)?;
        Ok(Array2::from_shape_vec((indices.len(), self.width), values).expect("a row for each"))
    }
}
