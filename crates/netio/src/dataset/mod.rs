//! Collections of networks, read lazily.

mod chunks;
mod discover;
mod groups;
mod listing;
mod naming;
mod options;
mod packed;
mod parts;
mod strays;
mod targets;
mod unpacked;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use self::discover::is_authors_layout;
pub use self::options::DatasetOptions;
use self::packed::PackedGraphs;
use self::targets::Answers;
use self::unpacked::Unpacked;
use crate::database::Database;
use crate::error::{Error, Fault, Result};
use crate::formats::precedent::Precedent;
use crate::message::Message;
use crate::molecules::MoleculeTable;
use crate::names::NodeNames;
use crate::network::Network;
use crate::notes::Notes;
use crate::pair::edge_table_of;
use crate::read::{GraphFile, precedent_of, read_one};
use crate::splits::Split;

/// How many like files are asked how to read a doubtful one.
const POLLED_FILES: usize = 16;

/// Named networks, perhaps with classes, that any thread can load one at a time.
///
/// Methods that take an index panic, as a slice does, if it is not below [`len`](Self::len).
#[derive(Debug, Default)]
pub struct Dataset {
    /// The first input, which errors about the whole are blamed on.
    path: PathBuf,
    options: DatasetOptions,
    files: Vec<PathBuf>,
    entries: Vec<Entry>,
    kinds: Vec<FileKind>,
    graph_files: Vec<GraphFile>,
    packed: Vec<PackedGraphs>,
    databases: Vec<Database>,
    molecules: Vec<MoleculeTable>,
    archives: Vec<Unpacked>,
    answers: Answers,
    split: Option<Split>,
    notes: Vec<Message>,
}

#[derive(Debug)]
struct Entry {
    name: String,
    /// The input, among all, that it came from.
    input: usize,
    source: Source,
}

#[derive(Debug)]
enum Source {
    File {
        path: PathBuf,
        kind: usize,
    },
    /// One of several networks in a file.
    Loaded {
        path: PathBuf,
        file: usize,
        index: usize,
    },
    Packed {
        dataset: usize,
        graph: usize,
    },
    Molecule {
        table: usize,
        row: usize,
    },
    Stored {
        database: usize,
        offset: u64,
    },
}

/// The files that share an extension, and so are taken to share a format.
#[derive(Debug)]
struct FileKind {
    extension: String,
    precedent: OnceLock<Precedent>,
}

impl Dataset {
    /// Lists the networks in `paths`, in that order. Each path is one of:
    ///
    /// - a graph file, which may hold several graphs (graph6, GraphML, a NumPy stack, a table
    ///   with a column of graph ids);
    /// - a folder of graph files, or a folder with a subfolder a class, in natural order;
    /// - a TUDataset or OGB folder, in its own order and with all that its nodes and edges carry;
    /// - a table with a column of SMILES, or a `.smi` file: a molecule a row;
    /// - the layout of [`is_authors_layout`];
    /// - a stored database (`.llnadb`);
    /// - a zip or tar archive of any of these, which is unpacked into a temporary folder.
    pub fn open(paths: &[PathBuf], options: &DatasetOptions) -> Result<Self> {
        let path =
            paths.first().ok_or_else(|| Error::invalid(Path::new("."), "no input was given"))?;
        let mut dataset = Self::empty(path, options)?;
        match dataset.add_all(paths) {
            Ok(()) => Ok(dataset),
            Err(error) => Err(dataset.outside_archives(error)),
        }
    }

    fn empty(path: &Path, options: &DatasetOptions) -> Result<Self> {
        options.check().map_err(|fault| fault.in_file(path))?;
        Ok(Self { path: path.into(), options: options.clone(), ..Self::default() })
    }

    fn add_all(&mut self, paths: &[PathBuf]) -> Result<()> {
        for (input, path) in paths.iter().enumerate() {
            if edge_table_of(path).is_some_and(|edges| paths.contains(&edges)) {
                continue;
            }
            let before = self.len();
            self.add(path)?;
            self.entries[before..].iter_mut().for_each(|entry| entry.input = input);
        }
        if self.is_empty() {
            let fault = Fault::new("there are no networks here");
            let add = |fault: Fault, note| fault.then("; ").then(note);
            return Err(self.notes.drain(..).fold(fault, add).in_file(&self.path));
        }
        // A split is of one input's networks.
        self.split.take_if(|_| paths.len() > 1);
        let is_one_packed = paths.len() == 1 && !self.packed.is_empty();
        if !is_one_packed && !self.is_molecules() {
            naming::make_unique(&mut self.entries, paths)?;
        }
        self.settle_targets()
    }

    fn note_all(&mut self, notes: Vec<String>) {
        self.notes.extend(notes.into_iter().map(Message::from));
    }

    /// What it was opened with.
    pub fn options(&self) -> &DatasetOptions {
        &self.options
    }

    /// The number of networks.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no networks, which [`open`](Self::open) refuses.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// A network's name: its file's without the extension, with folders where names clash. Names
    /// are unique, but for those that a table gives its molecules.
    pub fn name(&self, index: usize) -> &str {
        &self.entries[index].name
    }

    /// Whether every network is a molecule from a SMILES.
    pub fn is_molecules(&self) -> bool {
        self.molecules.iter().map(MoleculeTable::len).sum::<usize>() == self.len()
    }

    /// A molecule's SMILES, as its file spells it.
    pub fn smiles(&self, index: usize) -> Option<&str> {
        match self.entries[index].source {
            Source::Molecule { table, row } => Some(self.molecules[table].smiles(row)),
            _ => None,
        }
    }

    /// The split that the layout gives, by folders `train` and `test` or by OGB's files.
    pub fn split(&self) -> Option<&Split> {
        self.split.as_ref()
    }

    /// The files that the networks and their classes come from, which a program must not overwrite.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// What opening skipped or found odd, a sentence each. Networks carry their own [`Notes`].
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// Reads one network.
    pub fn load(&self, index: usize) -> Result<Network> {
        self.read(index).map_err(|error| self.outside_archives(error))
    }

    fn read(&self, index: usize) -> Result<Network> {
        let Entry { name, source, .. } = &self.entries[index];
        let network = match source {
            Source::File { path, kind } => {
                read_one(path, &self.options.read, &|| self.precedent(*kind))?
            }
            Source::Loaded { file, index, .. } => {
                self.graph_files[*file].load(*index, &self.options.read)?
            }
            Source::Packed { dataset, graph } => {
                self.packed[*dataset].network(*graph, &self.options.read)?
            }
            Source::Molecule { table, row } => self.molecules[*table].network(*row)?,
            Source::Stored { database, offset } => {
                let graph = self.databases[*database].graph(*offset)?;
                let node_names = NodeNames::numbered(0, graph.node_count());
                Network { name: String::new(), graph, node_names, notes: Notes::of_one_network() }
            }
        };
        Ok(Network { name: name.clone(), ..network })
    }

    /// What some files of a kind say about the others.
    fn precedent(&self, kind: usize) -> Precedent {
        *self.kinds[kind].precedent.get_or_init(|| {
            let of_kind = self.entries.iter().filter_map(|entry| match &entry.source {
                Source::File { path, kind: its } if *its == kind => Some(path),
                _ => None,
            });
            let step = of_kind.clone().count().div_ceil(POLLED_FILES);
            precedent_of(of_kind.step_by(step))
        })
    }
}
