//! From networks to vectors and matrices.

use llna_core::{Automaton, Graph, Starts};
use llna_eval::SparseRow;
use llna_features::{Bank, Measured, Names, Structural, neighborhood_counts};
use ndarray::{Array2, ArrayViewMut1, aview1};
use netgraph::Contents;
use rayon::prelude::*;

use crate::host::advance;
use crate::networks::with_graph;
use crate::{Descriptor, Error, Evolution, Host, Measure, Networks};

/// Descriptors that are ready to use. Those with the same [`Evolution`] share its runs, and banks
/// the nodes' measures.
#[derive(Debug, Clone)]
pub struct Describer {
    widths: Vec<usize>,
    steps: Vec<Step>,
    /// The descriptors whose vectors are sparse.
    sparse: Vec<Descriptor>,
    needs: Contents,
}

/// Work that gives the vectors of the descriptors at some indices.
#[derive(Debug, Clone)]
enum Step {
    Bank { index: usize, bank: Box<Bank> },
    Structural { index: usize, seed: u64 },
    Evolve { evolution: Evolution, measures: Vec<(usize, Measure)> },
}

impl Describer {
    /// Does the work that all networks share.
    pub fn new(descriptors: &[Descriptor]) -> Result<Self, Error> {
        let (mut steps, mut sparse) = (Vec::new(), Vec::new());
        for (index, descriptor) in descriptors.iter().cloned().enumerate() {
            match descriptor {
                Descriptor::Bank { seed, scales } => {
                    steps.push(Step::Bank { index, bank: Bank::with_scales(seed, &scales).into() });
                }
                Descriptor::NamedNodes { .. }
                | Descriptor::NamedEdges { .. }
                | Descriptor::Neighborhoods { .. } => sparse.push(descriptor),
                Descriptor::Structural { seed } => steps.push(Step::Structural { index, seed }),
                Descriptor::Evolved { evolution, measure } => {
                    evolution.check()?;
                    let shared = steps.iter_mut().find_map(|step| match step {
                        Step::Evolve { evolution: other, measures } if *other == evolution => {
                            Some(measures)
                        }
                        _ => None,
                    });
                    match shared {
                        Some(measures) => measures.push((index, measure)),
                        None => {
                            steps.push(Step::Evolve { evolution, measures: vec![(index, measure)] })
                        }
                    }
                }
            }
        }
        let widths = descriptors.iter().map(|descriptor| descriptor.width().unwrap_or(0)).collect();
        Ok(Self { widths, steps, sparse, needs: Descriptor::all_needs(descriptors) })
    }

    /// The vector of each sparse descriptor, for a network that [`Describer::describe`] accepts.
    pub fn sparse_vectors(&self, graph: &Graph) -> Vec<SparseRow> {
        let vector = |descriptor: &Descriptor| match descriptor {
            Descriptor::NamedNodes { .. } => Names::default().nodes(graph),
            Descriptor::NamedEdges { names, .. } => names.edges(graph),
            Descriptor::Neighborhoods { reads, roots } => {
                let mut counts = neighborhood_counts(graph, reads);
                if *roots {
                    counts.iter_mut().for_each(|(_, count)| *count = count.sqrt());
                }
                counts
            }
            _ => SparseRow::new(),
        };
        self.sparse.iter().map(vector).collect()
    }

    /// One vector for each descriptor, which is empty for a sparse one.
    pub fn describe(&self, graph: &Graph) -> Result<Vec<Vec<f64>>, Error> {
        self.describe_from(graph, None)
    }

    /// As [`Describer::describe`]; with a `start`, the paper's methods run once, from that.
    pub fn describe_from(
        &self,
        graph: &Graph,
        start: Option<&[bool]>,
    ) -> Result<Vec<Vec<f64>>, Error> {
        if graph.node_count() == 0 {
            return Err(Error::Data("the network has no nodes".into()));
        }
        if let lacking = graph.lacks(&self.needs)
            && !lacking.is_empty()
        {
            return Err(Error::Data(format!(
                "the network has no {lacking}, but the others, or those that the model was trained \
                 on, have; give it those or ignore theirs"
            )));
        }
        let mut vectors = vec![Vec::new(); self.widths.len()];
        let (mut automaton, mut measured) = (None, None);
        for step in &self.steps {
            match step {
                Step::Bank { index, bank } => {
                    vectors[*index] =
                        bank.vector(measured.get_or_insert_with(|| Measured::new(graph)));
                }
                Step::Structural { index, seed } => {
                    vectors[*index] = Structural::describe(graph, *seed);
                }
                Step::Evolve { evolution, measures } => {
                    let automaton = automaton.get_or_insert_with(|| Automaton::new(graph));
                    let (indices, measures): (Vec<usize>, Vec<_>) =
                        measures.iter().map(|(index, measure)| (index, measure)).unzip();
                    let run =
                        |start: &[bool]| evolution.measure(graph, automaton, start, &measures);
                    let means = match start {
                        Some(start) => run(start)?,
                        None => mean_over_starts(graph, evolution, run)?,
                    };
                    for (index, mean) in indices.into_iter().zip(means) {
                        vectors[index] = mean;
                    }
                }
            }
        }
        Ok(vectors)
    }

    /// One matrix for each descriptor, with a row a network. Networks are described in parallel.
    pub fn matrices(
        &self,
        networks: &dyn Networks,
        host: &dyn Host,
    ) -> Result<Vec<Array2<f64>>, Error> {
        let count = networks.count();
        host.begin("Describing networks", count);
        let mut matrices: Vec<_> = self.widths.iter().map(|&w| Array2::zeros((count, w))).collect();
        let mut rows_of_each: Vec<_> = matrices.iter_mut().map(Array2::outer_iter_mut).collect();
        let rows: Vec<Vec<_>> = (0..count)
            .map(|_| rows_of_each.iter_mut().filter_map(Iterator::next).collect())
            .collect();
        let fill = |(index, rows): (usize, Vec<ArrayViewMut1<'_, f64>>)| {
            for (mut row, vector) in rows.into_iter().zip(self.reported(networks, index, host)?) {
                row.assign(&aview1(&vector));
            }
            Ok(())
        };
        // The first error in order is the one reported, whatever the threads.
        let outcomes = rows.into_par_iter().enumerate().with_max_len(8).map(fill);
        outcomes.find_map_first(Result::err).map_or(Ok(matrices), Err)
    }

    fn reported(
        &self,
        networks: &dyn Networks,
        index: usize,
        host: &dyn Host,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let vectors = with_graph(networks, index, |graph| self.describe(graph))?;
        advance(host, 1)?;
        Ok(vectors)
    }
}

fn mean_over_starts(
    graph: &Graph,
    evolution: &Evolution,
    run: impl Fn(&[bool]) -> Result<Vec<Vec<f64>>, Error>,
) -> Result<Vec<Vec<f64>>, Error> {
    let starts = Starts::new(graph, evolution.seed);
    let mut sums = run(&starts.deal(0))?;
    for index in 1..evolution.starts {
        let vectors = run(&starts.deal(index as u64))?;
        for (sum, value) in sums.iter_mut().flatten().zip(vectors.iter().flatten()) {
            *sum += value;
        }
    }
    sums.iter_mut().flatten().for_each(|sum| *sum /= evolution.starts as f64);
    Ok(sums)
}
