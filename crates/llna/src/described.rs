//! The vectors of some networks, as rows that a learner asks for.

use llna_core::Graph;
use llna_eval::metric::View;
use llna_eval::{Rows, RowsError, SparseRow};
use rayon::prelude::*;

use crate::host::advance;
use crate::networks::with_graph;
use crate::{Describer, Descriptor, Error, Host, Networks};

/// Looks at a network, by its index, whenever it is described. It may refuse it.
pub(crate) type Observer<'a> = &'a (dyn Fn(usize, &Graph) -> Result<(), Error> + Sync);

/// A row for each network, computed when it is asked for: the dense descriptors' vectors end to
/// end, and a sparse part for each of the others.
pub struct DescribedRows<'a> {
    describer: Describer,
    shape: [usize; 2],
    networks: &'a dyn Networks,
    host: &'a dyn Host,
    observer: Option<Observer<'a>>,
}

/// Where in the rows each of `descriptors` is.
pub fn views(descriptors: &[Descriptor]) -> Vec<View> {
    let (mut columns, mut parts) = (0, 0);
    let place = |descriptor: &Descriptor| match descriptor.width() {
        Some(width) => {
            columns += width;
            View::Columns(columns - width..columns)
        }
        None => {
            parts += 1;
            View::Sparse(parts - 1)
        }
    };
    descriptors.iter().map(place).collect()
}

/// The columns and the sparse parts of a row.
pub(crate) fn shape(descriptors: &[Descriptor]) -> [usize; 2] {
    let widths: Vec<usize> = descriptors.iter().filter_map(Descriptor::width).collect();
    [widths.iter().sum(), descriptors.len() - widths.len()]
}

impl<'a> DescribedRows<'a> {
    /// The rows of one descriptor. Begins a stage of the `host`, which advances with each row.
    pub fn new(
        descriptor: &Descriptor,
        networks: &'a dyn Networks,
        host: &'a dyn Host,
    ) -> Result<Self, Error> {
        Self::of_all(std::slice::from_ref(descriptor), networks, host)
    }

    /// As [`DescribedRows::new`], for several descriptors; [`views`] says where each is.
    pub fn of_all(
        descriptors: &[Descriptor],
        networks: &'a dyn Networks,
        host: &'a dyn Host,
    ) -> Result<Self, Error> {
        let describer = Describer::new(descriptors)?;
        host.begin("Describing networks", networks.count());
        Ok(Self { describer, shape: shape(descriptors), networks, host, observer: None })
    }

    /// Shows each network to `observer`, which spares reading it once more.
    pub(crate) fn observed_by(self, observer: Observer<'a>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    fn describe(&self, index: usize, mut out: &mut [f64]) -> Result<Vec<SparseRow>, Error> {
        let sparse = with_graph(self.networks, index, |graph| {
            for vector in self.describer.describe(graph)? {
                let own = out.split_off_mut(..vector.len()).expect("room for every vector");
                own.copy_from_slice(&vector);
            }
            self.observer.map_or(Ok(()), |observe| observe(index, graph))?;
            Ok(self.describer.sparse_vectors(graph))
        })?;
        advance(self.host, 1).map(|()| sparse)
    }
}

impl Rows for DescribedRows<'_> {
    fn len(&self) -> usize {
        self.networks.count()
    }

    fn width(&self) -> usize {
        self.shape[0]
    }

    fn sparse_parts(&self) -> usize {
        self.shape[1]
    }

    fn fill(&self, indices: &[usize], out: &mut [f64]) -> Result<(), RowsError> {
        self.fill_all(indices, out, &mut [])
    }

    fn fill_all(
        &self,
        indices: &[usize],
        mut out: &mut [f64],
        sparse: &mut [SparseRow],
    ) -> Result<(), RowsError> {
        let rows: Vec<_> =
            indices.iter().map_while(|_| out.split_off_mut(..self.width())).collect();
        let described = rows.into_par_iter().zip(indices).map(|(row, &at)| self.describe(at, row));
        // The first error in order is the one reported, whatever the threads.
        let parts = described.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, _>>()?;
        sparse.iter_mut().zip(parts.into_iter().flatten()).for_each(|(out, part)| *out = part);
        Ok(())
    }
}
