//! From Python's objects to networks.
//!
//! Only copying an object needs the GIL. The copies become graphs in parallel, without it.

mod igraph;
mod matrices;
mod networkx;
mod paths;
mod rdkit;
mod restrict;
mod table;
mod tensors;
mod values;

use std::sync::Arc;

use anyhow::{Context, Result};
use llna::files::remembered;
use netio::{Notes, RawNetwork, ReadOptions};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};
use rayon::prelude::*;

use crate::error::{about, element};
use crate::graph::Graph;
use crate::keywords::Keywords;
use crate::named::Named;
use crate::work;
pub use paths::Paths;
use restrict::restrict;
use tensors::Tensors;

/// Copies of this many arcs are turned into graphs at a time, so that they are not all in memory.
const BATCH_ARCS: usize = 1 << 20;

/// One element of the user's list.
pub enum Member {
    Held(Arc<Named>),
    /// An index among the [`Paths`].
    File(usize),
}

impl Member {
    pub fn held(&self) -> Option<&Named> {
        if let Self::Held(named) = self { Some(named) } else { None }
    }
}

/// How the elements of a list are to be read.
#[derive(Clone)]
pub struct Request {
    pub options: ReadOptions,
    /// The part of those that was asked for, in the call or in training. It applies to a `Graph` too.
    pub asked: ReadOptions,
    /// Whether a `Graph` that it cannot be applied to is an error.
    pub is_strict: bool,
    /// The position that messages give the first element.
    pub first: usize,
}

#[derive(Default)]
pub struct Converted {
    pub members: Vec<Member>,
    pub paths: Paths,
    pub notes: Notes,
}

/// What is taken of an object while the GIL is held.
enum Snapshot {
    Raw(Box<RawNetwork>),
    Tensors(Box<Tensors>),
    Molecule(rdkit::Parts),
    Graph(Arc<Named>),
    File(usize),
}

/// Converts `items`. If any are tensors, the request's options come to hold their layout.
pub fn convert(
    items: &Bound<'_, PyList>,
    request: &mut Request,
    threads: usize,
) -> PyResult<Converted> {
    let (py, count, first) = (items.py(), items.len(), request.first);
    let mut reader = Reader { settings: Keywords(&request.options).into_pyobject(py)?, last: None };
    let (mut converted, mut batch, mut batch_arcs) = (Converted::default(), Vec::new(), 0);
    let mut awaits_layout = false;
    for (index, item) in items.iter().take(count).enumerate() {
        py.check_signals()?;
        let snapshot =
            reader.read(&item, &request.options, |path| converted.paths.add(path, first + index));
        let snapshot = snapshot.map_err(|error| about(py, &element(first + index), error))?;
        awaits_layout |=
            matches!(snapshot, Snapshot::Tensors(_)) && request.options.tensors.is_none();
        batch_arcs += snapshot.size();
        batch.push(snapshot);
        if batch_arcs >= BATCH_ARCS && !awaits_layout || index + 1 == count {
            let (batch, mut own) = (std::mem::take(&mut batch), request.clone());
            own.first += converted.members.len();
            let (members, notes, options) = work::run(py, threads, move |_| {
                let (members, notes) = finish(batch, &mut own)?;
                Ok((members, notes, own.options))
            })?;
            converted.members.extend(members);
            converted.notes.merge(&notes);
            (request.options, batch_arcs) = (options, 0);
        }
    }
    Ok(converted)
}

/// Takes snapshots. It asks `llna._adapters` about an object only when the type changes.
struct Reader<'py> {
    /// The reading options, for the adapters.
    settings: Bound<'py, PyAny>,
    /// A type, the name of its form, and the adapter that prepares its objects.
    last: Option<(Bound<'py, PyType>, String, Option<Bound<'py, PyAny>>)>,
}

impl<'py> Reader<'py> {
    fn read(
        &mut self,
        item: &Bound<'py, PyAny>,
        options: &ReadOptions,
        add_path: impl FnOnce(std::path::PathBuf) -> usize,
    ) -> PyResult<Snapshot> {
        if let Ok(graph) = item.cast::<Graph>() {
            return Ok(Snapshot::Graph(Arc::clone(&graph.get().0)));
        }
        let (_, form, adapter) = match self.last.take() {
            Some(last) if item.is_exact_instance(&last.0) => self.last.insert(last),
            _ => {
                let found = item.py().import("llna._adapters")?.call_method1("form_of", (item,))?;
                let (form, adapter) = found.extract()?;
                self.last.insert((item.get_type(), form, adapter))
            }
        };
        let adapted =
            adapter.as_ref().map(|adapter| adapter.call1((item, &self.settings))).transpose()?;
        let item = adapted.as_ref().unwrap_or(item);
        let raw = match form.as_str() {
            "path" => return Ok(Snapshot::File(add_path(item.extract()?))),
            "tensors" => return Ok(Snapshot::Tensors(Tensors::copy(item)?.into())),
            "molecule" => return Ok(Snapshot::Molecule(item.extract()?)),
            "networkx" => networkx::from_networkx(item, options),
            "igraph" => igraph::from_igraph(item, options),
            "sparse" => matrices::from_sparse(item, options),
            _ => matrices::from_dense(item),
        };
        Ok(Snapshot::Raw(raw?.into()))
    }
}

impl Snapshot {
    /// About the number of arcs that were copied.
    fn size(&self) -> usize {
        match self {
            Self::Raw(raw) => raw.arcs.count(),
            Self::Tensors(tensors) => tensors.size(),
            Self::Molecule(parts) => parts.size(),
            Self::Graph(_) | Self::File(_) => 0,
        }
    }

    fn finish(
        self,
        name: String,
        request: &Request,
        reading: &Arc<ReadOptions>,
    ) -> Result<(Member, Notes)> {
        let Request { options, asked, is_strict, .. } = request;
        let held = |named, notes| (Member::Held(Arc::new(named)), notes);
        let restricted = |named: Arc<Named>| {
            Ok(match restrict(&named, asked, *is_strict)? {
                Some((named, notes)) => held(named, notes),
                None => (Member::Held(named), Notes::default()),
            })
        };
        let mut network = match self {
            Self::File(index) => return Ok((Member::File(index), Notes::default())),
            Self::Graph(named) => return restricted(named),
            Self::Molecule(parts) => {
                return restricted(Named::of_molecule(name, &parts.molecule()?).into());
            }
            Self::Tensors(tensors) => tensors.simplify(options)?,
            Self::Raw(raw) => raw.simplify(options)?,
        };
        network.name = name;
        let notes = std::mem::take(&mut network.notes);
        Ok(held(Named::read(network, reading), notes))
    }
}

fn finish(batch: Vec<Snapshot>, request: &mut Request) -> Result<(Vec<Member>, Notes)> {
    let tensors = batch.iter().filter_map(|snapshot| match snapshot {
        Snapshot::Tensors(tensors) => Some(&**tensors),
        _ => None,
    });
    let tensors: Vec<_> = tensors.collect();
    if !tensors.is_empty() {
        request.options.tensors.get_or_insert_with(|| tensors::layout(&tensors));
    }
    let reading = Arc::new(remembered(&request.options));
    let finish = |(index, snapshot): (usize, Snapshot)| {
        let name = || element(request.first + index);
        snapshot.finish(name(), request, &reading).with_context(name)
    };
    let outcomes: Vec<_> = batch.into_par_iter().enumerate().map(finish).collect();
    let (mut members, mut notes) = (Vec::with_capacity(outcomes.len()), Notes::default());
    for outcome in outcomes {
        let (member, own) = outcome?;
        members.push(member);
        notes.merge(&own);
    }
    Ok((members, notes))
}
