//! From networks to the points whose distances are compared.

use llna_eval::Rows;
use llna_eval::metric::Metric;
use ndarray::{Array2, ArrayViewMut2, Axis};
use rayon::prelude::*;

use super::map::views;
use super::size::{Size, Trend};
use crate::networks::sizes;
use crate::plan::check_names;
use crate::survey::Survey;
use crate::{DescribedRows, Descriptor, Error, Host, Method, Networks, Options};

/// The networks that are described together.
const BATCH: usize = 64;

/// A trend that explains this much is mostly a difference between kinds of networks.
const SUSPECT_TREND: f64 = 0.5;

/// Some networks as points, with what it takes to place others among them.
pub(super) struct Space {
    pub descriptor: Descriptor,
    size: Size,
    trend: Option<Trend>,
    pub metric: Metric,
    pub sizes: Vec<(usize, usize)>,
}

impl Space {
    pub fn new(
        networks: &dyn Networks,
        options: &Options,
        size: Size,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        if options.searches_rule() {
            return Err(Error::Setting(
                "a rule is searched for by classes, and a comparison has none".into(),
            ));
        }
        if size != Size::Kept && !matches!(options.method()?, Method::Auto | Method::Bank) {
            return Err(Error::Setting(
                "only the bank's counts can be taken per node, for shape".into(),
            ));
        }
        let (descriptor, sizes) = (descriptor(networks, options)?, sizes(networks)?);
        let (views, mut trend) = (views(std::slice::from_ref(&descriptor)), None);
        let metric = if size == Size::Kept {
            Metric::new(&DescribedRows::new(&descriptor, networks, host)?, &views)?
        } else {
            let (mut vectors, nodes) = per_node(&descriptor, networks, host)?;
            trend = if size == Size::Removed { Trend::fit(&vectors, &nodes) } else { None };
            trend.iter().for_each(|trend| trend.remove(&mut vectors, &nodes));
            Metric::new(&vectors, &views)?
        };
        if let Some(trend) = trend.as_ref().filter(|trend| trend.share > SUSPECT_TREND) {
            host.note(&format!(
                "{:.0}% of these networks' differences in shape go with their size, and were taken \
                 out with it; counting per node alone would keep them",
                100.0 * trend.share
            ));
        }
        Ok(Self { descriptor, size, trend, metric: metric.unscaled(), sizes })
    }

    /// The distance from each of `networks` to each of these.
    pub fn distances_from(
        &self,
        networks: &dyn Networks,
        host: &dyn Host,
    ) -> Result<Array2<f32>, Error> {
        if self.size == Size::Kept {
            return Ok(self.metric.distances_from(&DescribedRows::new(
                &self.descriptor,
                networks,
                host,
            )?)?);
        }
        let (mut vectors, nodes) = per_node(&self.descriptor, networks, host)?;
        self.trend.iter().for_each(|trend| trend.remove(&mut vectors, &nodes));
        Ok(self.metric.distances_from(&vectors)?)
    }
}

/// One descriptor, so that distances are Euclidean. Named edges imply nearly all named nodes.
fn descriptor(networks: &dyn Networks, options: &Options) -> Result<Descriptor, Error> {
    if options.method()? != Method::Names {
        return options.descriptor(networks);
    }
    check_names(&networks.contents(), options)?;
    let [_, edges] = Survey::new(networks, options.ignored())?.named();
    Ok(edges)
}

/// The bank's vectors with their counts taken per node, and each network's nodes.
fn per_node(
    descriptor: &Descriptor,
    networks: &dyn Networks,
    host: &dyn Host,
) -> Result<(Array2<f32>, Vec<usize>), Error> {
    let bank = descriptor.bank().expect("shape is for the bank");
    let nodes: Vec<_> = sizes(networks)?.into_iter().map(|size| size.0).collect();
    let rows = DescribedRows::new(descriptor, networks, host)?;
    let (all, width) = (Vec::from_iter(0..rows.len()), rows.width());
    let mut vectors = Array2::zeros((all.len(), width));
    let batches: Vec<_> =
        vectors.axis_chunks_iter_mut(Axis(0), BATCH).zip(all.chunks(BATCH)).collect();
    let fill = |(mut out, indices): (ArrayViewMut2<'_, f32>, &[usize])| {
        let mut values = vec![0.0; indices.len() * width];
        rows.fill(indices, &mut values).map_err(llna_eval::EvalError::Rows)?;
        let each =
            values.chunks(width).zip(indices).flat_map(|(row, &at)| bank.per_node(row, nodes[at]));
        out.iter_mut().zip(each).for_each(|(out, value)| *out = value as f32);
        Ok::<_, Error>(())
    };
    // The first error in order is the one reported, whatever the threads.
    batches.into_par_iter().map(fill).find_map_first(Result::err).map_or(Ok(()), Err)?;
    Ok((vectors, nodes))
}
