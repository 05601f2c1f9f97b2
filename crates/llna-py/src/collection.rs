//! The networks of one call, whatever form each came in.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::Context;
use llna::files::{Corpus, read_like, remembered};
use llna::{Host, Networks};
use netio::{NodeNames, Notes, RawNetwork, ReadOptions};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};
use rayon::prelude::*;

use crate::adjacency::{from_arcs, from_sparse};
use crate::error::{about, element, guarded};
use crate::graph::{Graph, Named};
use crate::keywords::Keywords;
use crate::networkx::from_networkx;
use crate::paths::Paths;
use crate::work;

/// Copies of this many arcs are simplified at a time, so that they are not all in memory.
const BATCH_ARCS: usize = 1 << 20;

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

enum Member {
    Given(Arc<Named>),
    Converted(llna::Graph),
    /// An index into the corpus.
    File(usize),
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
        let graphs = items.iter().filter_map(|item| item.cast_into::<Graph>().ok());
        let mut readings: Vec<_> = graphs.filter_map(|g| g.get().0.reading.clone()).collect();
        if let Some(training) = training {
            readings.insert(0, Arc::new(training.0));
        }
        let options = read_like(&readings.first().cloned().unwrap_or_default(), &given.0, &());
        let reading = remembered(&options);
        let (list, paths, dropped) = guarded(|| convert(items, &options, first, threads))?;
        work::run(items.py(), threads, move |host| {
            if readings.iter().any(|other| **other != reading) {
                host.note(
                    "the networks, training ones included, were not all read with the same options",
                );
            }
            dropped.messages().iter().for_each(|note| host.advise(note));
            let corpus = paths.read(options, host)?;
            let members = Arc::new(Members { list, corpus, first, reading });
            Ok(Self { members, notes: host.notes() })
        })
    }

    fn __len__(&self) -> usize {
        self.members.count()
    }

    /// The networks at `indices`.
    fn graphs(&self, py: Python<'_>, indices: Vec<usize>, threads: usize) -> PyResult<Vec<Graph>> {
        let members = Arc::clone(&self.members);
        work::run(py, threads, move |_| {
            let reading = Arc::new(members.reading.clone());
            let graph = |index: usize| {
                if let Member::Given(named) = members.list.get(index).context("no such network")? {
                    return Ok(Graph(Arc::clone(named)));
                }
                let (name, graph) =
                    (members.name(index).into(), members.graph(index)?.into_owned());
                let node_names = NodeNames::numbered(0, graph.node_count());
                Ok(Named { name, graph, node_names, reading: Some(Arc::clone(&reading)) }.into())
            };
            indices.into_par_iter().map(graph).collect()
        })
    }
}

/// How the objects of one type are converted.
enum Form<'py> {
    Graph,
    Path,
    Networkx,
    Sparse,
    /// By this function of `llna._adapters`.
    Adapted(Bound<'py, PyAny>),
}

impl<'py> Form<'py> {
    fn of(item: &Bound<'py, PyAny>) -> PyResult<Self> {
        if item.is_instance_of::<Graph>() {
            return Ok(Self::Graph);
        }
        let form = item.py().import("llna._adapters")?.call_method1("form_of", (item,))?;
        Ok(match form.extract() {
            Ok("path") => Self::Path,
            Ok("networkx") => Self::Networkx,
            Ok("sparse") => Self::Sparse,
            _ => Self::Adapted(form),
        })
    }
}

/// Only copying needs the GIL; the copies are simplified in parallel without it.
fn convert<'py>(
    items: &Bound<'py, PyList>,
    options: &ReadOptions,
    first: usize,
    threads: usize,
) -> PyResult<(Vec<Member>, Paths, Notes)> {
    let (py, count) = (items.py(), items.len());
    let mut members: Vec<_> = (0..count).map(|_| None).collect();
    let (mut paths, mut notes) = (Paths::default(), Notes::default());
    let (mut batch, mut batch_arcs) = (Vec::new(), 0);
    let mut last: Option<(Bound<'py, PyType>, Form<'py>)> = None;
    for (index, item) in items.iter().take(count).enumerate() {
        py.check_signals()?;
        let mut copy = || {
            let known = last.take().filter(|(class, _)| item.is_exact_instance(class));
            let form = known.map_or_else(|| Form::of(&item), |(_, form)| Ok(form))?;
            let member = match &last.insert((item.get_type(), form)).1 {
                Form::Graph => Member::Given(Arc::clone(&item.cast::<Graph>()?.get().0)),
                Form::Path => Member::File(paths.add(item.extract()?, first + index)),
                Form::Networkx => return from_networkx(&item, options).map(Some),
                Form::Sparse => return from_sparse(&item, options).map(Some),
                Form::Adapted(adapter) => {
                    let arcs = adapter.call1((&item, options.node_labels.first()))?;
                    return from_arcs(&arcs, options).map(Some);
                }
            };
            members[index] = Some(member);
            Ok(None)
        };
        if let Some(raw) = copy().map_err(|error| about(py, &element(first + index), error))? {
            batch_arcs += raw.arcs.count();
            batch.push((index, raw));
        }
        if batch_arcs >= BATCH_ARCS || (index + 1 == count && !batch.is_empty()) {
            let (batch, options) = (std::mem::take(&mut batch), options.clone());
            let (graphs, dropped) =
                work::run(py, threads, move |_| simplify(batch, &options, first))?;
            graphs.into_iter().for_each(|(at, graph)| members[at] = Some(Member::Converted(graph)));
            notes.merge(&dropped);
            batch_arcs = 0;
        }
    }
    Ok((members.into_iter().flatten().collect(), paths, notes))
}

fn simplify(
    batch: Vec<(usize, RawNetwork)>,
    options: &ReadOptions,
    first: usize,
) -> anyhow::Result<(Vec<(usize, llna::Graph)>, Notes)> {
    let simplified: Vec<_> =
        batch.into_par_iter().map(|(index, raw)| (index, raw.simplify(options))).collect();
    let (mut graphs, mut notes) = (Vec::with_capacity(simplified.len()), Notes::default());
    for (index, network) in simplified {
        let network = network.with_context(|| element(first + index))?;
        notes.merge(&network.notes);
        graphs.push((index, network.graph));
    }
    Ok((graphs, notes))
}

impl Members {
    fn corpus(&self) -> &Corpus {
        self.corpus.as_ref().expect("there is a corpus if there are files")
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
            Member::Given(named) => Ok(Cow::Borrowed(&named.graph)),
            Member::Converted(graph) => Ok(Cow::Borrowed(graph)),
            Member::File(index) => self.corpus().graph(*index),
        }
    }

    fn size(&self, index: usize) -> Result<(usize, usize), llna::Error> {
        match self.list[index] {
            Member::File(index) => self.corpus().size(index),
            _ => self.graph(index).map(|graph| (graph.node_count(), graph.edge_count())),
        }
    }

    fn have_node_labels(&self) -> bool {
        self.list.iter().any(|member| match member {
            Member::Given(named) => named.graph.labels().is_some(),
            Member::Converted(graph) => graph.labels().is_some(),
            Member::File(_) => self.corpus().have_node_labels(),
        })
    }

    fn name(&self, index: usize) -> Cow<'_, str> {
        match &self.list[index] {
            Member::Given(named) => named.name.as_str().into(),
            Member::Converted(_) => element(self.first + index).into(),
            Member::File(index) => self.corpus().name(*index),
        }
    }
}
