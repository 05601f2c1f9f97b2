//! The networks of one call, whatever form each came in.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::Context;
use llna::files::{Corpus, read_like, remembered};
use llna::{Host, Networks};
use netio::ReadOptions;
use pyo3::prelude::*;
use pyo3::types::PyList;
use rayon::prelude::*;

use crate::error::{element, guarded};
use crate::graph::Graph;
use crate::inputs::{Converted, Member, Request, convert};
use crate::keywords::Keywords;
use crate::named::Named;
use crate::work;

/// Networks that the pipeline can take.
#[pyclass(frozen, module = "llna._native")]
pub struct Collection {
    pub members: Arc<Members>,
    /// What was dropped, a sentence each.
    #[pyo3(get)]
    notes: Vec<String>,
}

pub struct Members {
    list: Vec<Member>,
    corpus: Option<Corpus>,
    /// The position that messages give the first.
    first: usize,
    pub reading: ReadOptions,
}

#[pymethods]
impl Collection {
    /// Converts `items`. What `given` leaves unset is as in `training`, or else as the first
    /// `Graph` among them was read.
    #[new]
    fn new(
        items: &Bound<'_, PyList>,
        given: Keywords<ReadOptions>,
        training: Option<Keywords<ReadOptions>>,
        first: usize,
        threads: usize,
    ) -> PyResult<Self> {
        let training = training.map(|training| training.0);
        let mut graphs = items.iter().filter_map(|item| item.cast_into::<Graph>().ok());
        let precedent =
            training.clone().or_else(|| graphs.find_map(|g| g.get().0.reading.as_deref().cloned()));
        let options = read_like(&precedent.unwrap_or_default(), &given.0, &());
        let asked = if training.is_some() { options.clone() } else { given.0 };
        let mut request = Request { options, asked, is_strict: training.is_none(), first };
        let Converted { members: list, paths, notes } =
            guarded(|| convert(items, &mut request, threads))?;
        work::run(items.py(), threads, move |host| {
            let reading = remembered(&request.options);
            let held = list.iter().filter_map(|member| member.held()?.reading.as_deref());
            let mut readings: Vec<_> = held.chain(&training).collect();
            readings.dedup_by(|a, b| std::ptr::eq(*a, *b));
            // Networks that were no tensors have no layout to agree on.
            let differs = |other: &ReadOptions| {
                let tensors = other.tensors.as_ref().and(reading.tensors.as_ref());
                tensors.is_some_and(|own| Some(own) != other.tensors.as_ref())
                    || ReadOptions { tensors: reading.tensors.clone(), ..other.clone() } != reading
            };
            if readings.into_iter().any(differs) {
                host.note(
                    "the networks, training ones included, were not all read with the same options",
                );
            }
            notes.messages().iter().for_each(|note| host.advise(note));
            let corpus = paths.read(request.options, host)?;
            let members = Arc::new(Members { list, corpus, first, reading });
            Ok(Self { members, notes: host.notes() })
        })
    }

    fn __len__(&self) -> usize {
        self.members.count()
    }

    /// How the networks were read, with what was inferred from them together.
    fn reading(&self) -> Keywords<&ReadOptions> {
        Keywords(&self.members.reading)
    }

    /// The networks at `indices`.
    fn graphs(&self, py: Python<'_>, indices: Vec<usize>, threads: usize) -> PyResult<Vec<Graph>> {
        let members = Arc::clone(&self.members);
        work::run(py, threads, move |_| {
            let reading = Arc::new(members.reading.clone());
            let graph = |index: usize| match members.list.get(index).context("no such network")? {
                Member::Held(named) => Ok(Graph(Arc::clone(named))),
                Member::File(index) => {
                    Ok(Named::read(members.corpus().network(*index)?, &reading).into())
                }
            };
            indices.into_par_iter().map(graph).collect()
        })
    }
}

impl Members {
    fn corpus(&self) -> &Corpus {
        self.corpus.as_ref().expect("there is a corpus if there are files")
    }

    /// Each network's scaffold, if all are molecules.
    pub fn scaffolds(&self) -> Option<Vec<u64>> {
        self.list.iter().map(|member| member.held()?.scaffold).collect()
    }

    /// Adds its position to an error that names a network.
    pub fn blame(&self, error: llna::Error) -> anyhow::Error {
        let llna::Error::Network { name, .. } = &error else { return error.into() };
        // Graphs from different sources may share a name.
        let namesakes = (0..self.count()).filter(|&index| self.name(index) == *name);
        let positions: Vec<_> = namesakes.map(|index| element(self.first + index)).collect();
        match positions.join(" or ") {
            position if position == *name => error.into(),
            position => anyhow::Error::from(error).context(position),
        }
    }
}

impl Networks for Members {
    fn count(&self) -> usize {
        self.list.len()
    }

    fn graph(&self, index: usize) -> Result<Cow<'_, llna::Graph>, llna::Error> {
        match &self.list[index] {
            Member::Held(named) => Ok(Cow::Borrowed(&named.graph)),
            Member::File(index) => self.corpus().graph(*index),
        }
    }

    fn size(&self, index: usize) -> Result<(usize, usize), llna::Error> {
        match self.list[index] {
            Member::File(index) => self.corpus().size(index),
            _ => self.graph(index).map(|graph| (graph.node_count(), graph.edge_count())),
        }
    }

    fn contents(&self) -> llna::Contents {
        let held = self.list.iter().filter_map(|member| Some(&member.held()?.graph));
        let mut contents = llna::Contents::of_any(held);
        self.corpus.iter().for_each(|corpus| contents.add(&corpus.contents()));
        contents
    }

    fn node_names(&self, index: usize) -> Result<Option<Vec<String>>, llna::Error> {
        match &self.list[index] {
            Member::Held(named) => Ok(Some(named.node_names.iter().map(String::from).collect())),
            Member::File(index) => self.corpus().node_names(*index),
        }
    }

    fn name(&self, index: usize) -> Cow<'_, str> {
        match &self.list[index] {
            Member::Held(named) => named.name.as_str().into(),
            Member::File(index) => self.corpus().name(*index),
        }
    }
}
