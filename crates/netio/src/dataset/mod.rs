//! Collections of networks, read lazily.

mod discover;
mod listing;
mod naming;
mod strays;
mod tu;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use self::discover::is_authors_layout;
use self::naming::NameIndex;
use self::tu::TuDataset;
use crate::database::Database;
use crate::error::{Error, Fault, Result, counted, some_of};
use crate::format::Format;
use crate::formats::tabular::Table;
use crate::message::{Hint, Message};
use crate::names::NodeNames;
use crate::network::Network;
use crate::notes::Notes;
use crate::options::ReadOptions;
use crate::read::read_one;
use crate::table::keyed::{self, Query};
use crate::text::{loosely, parse_file};

const CLASS_HEADERS: &[&str] =
    &["class", "label", "classes", "labels", "category", "target", "y", "type", "group"];
const GROUP_HEADERS: &[&str] = &["group", "groups", "cluster", "block", "batch", "subject"];
/// How many like files are asked how to read a doubtful one.
const POLLED_FILES: usize = 16;

/// How a [`Dataset`] is read.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DatasetOptions {
    /// How each graph file is read.
    pub read: ReadOptions,
    /// A table of each network's class, which replaces the classes that the layout gives.
    pub labels: Option<PathBuf>,
    /// Whether whoever loads all the networks is to carry on past unreadable ones.
    pub skip_bad: bool,
}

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
    tu_datasets: Vec<TuDataset>,
    databases: Vec<Database>,
    notes: Vec<Message>,
    /// The table that the classes came from, and its names that match no network.
    label_table: Option<(PathBuf, Vec<String>)>,
}

#[derive(Debug)]
struct Entry {
    name: String,
    class: Option<String>,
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
        network: Box<Network>,
    },
    Tu {
        dataset: usize,
        graph: usize,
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
    format: OnceLock<Option<Format>>,
}

impl Dataset {
    /// Lists the networks in `paths`, in that order. Each path is one of:
    ///
    /// - a graph file, which may hold several graphs (graph6, sparse6, GraphML);
    /// - a folder of graph files, or a folder with a subfolder a class, in natural order;
    /// - a TUDataset folder or zip, in its own order and with its node labels;
    /// - the layout of [`is_authors_layout`];
    /// - a stored database (`.llnadb`).
    pub fn open(paths: &[PathBuf], options: &DatasetOptions) -> Result<Self> {
        let path =
            paths.first().ok_or_else(|| Error::invalid(Path::new("."), "no input was given"))?;
        let mut dataset = Self { path: path.clone(), options: options.clone(), ..Self::default() };
        for (input, path) in paths.iter().enumerate() {
            let before = dataset.len();
            dataset.add(path)?;
            dataset.entries[before..].iter_mut().for_each(|entry| entry.input = input);
        }
        if dataset.is_empty() {
            let fault = Fault::new("there are no networks here");
            let add = |fault: Fault, note| fault.then("; ").then(note);
            return Err(dataset.notes.into_iter().fold(fault, add).in_file(path));
        }
        naming::make_unique(&mut dataset.entries, paths)?;
        if let Some(labels) = &options.labels {
            dataset.apply_labels(labels, 0)?;
        }
        dataset.note_suspect_classes();
        Ok(dataset)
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

    /// A network's unique name: its file's without the extension, with folders where names clash.
    pub fn name(&self, index: usize) -> &str {
        &self.entries[index].name
    }

    /// A network's class, if it has one.
    pub fn class(&self, index: usize) -> Option<&str> {
        self.entries[index].class.as_deref()
    }

    /// Every network's class, or an error that names those without one.
    pub fn classes(&self) -> Result<Vec<String>> {
        self.classes_of(&Vec::from_iter(0..self.len()))
    }

    /// As [`classes`](Self::classes), for some networks only, such as the readable ones.
    pub fn classes_of(&self, indices: &[usize]) -> Result<Vec<String>> {
        let classes = indices.iter().map(|&index| self.entries[index].class.clone()).collect();
        all_of(classes, |at| self.name(indices[at]), "class").map_err(|cause| {
            match &self.label_table {
                Some((table, unknown)) => Error::invalid(table, cause + &unmatched(unknown)),
                None => Fault::new(cause)
                    .hint("; put each class in a subfolder, or give ", Hint::ClassTable)
                    .in_file(&self.path),
            }
        })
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
        let Entry { name, source, .. } = &self.entries[index];
        let network = match source {
            Source::File { path, kind } => {
                read_one(path, &self.options.read, &|| self.usual_format(*kind))?
            }
            Source::Loaded { network, .. } => Network::clone(network),
            Source::Tu { dataset, graph } => self.tu_datasets[*dataset].network(*graph)?,
            Source::Stored { database, offset } => {
                let graph = self.databases[*database].graph(*offset)?;
                let node_names = NodeNames::numbered(0, graph.node_count());
                Network { name: String::new(), graph, node_names, notes: Notes::of_one_network() }
            }
        };
        Ok(Network { name: name.clone(), ..network })
    }

    /// Reads a table that gives a group to each network at `indices`. Other rows are ignored.
    pub fn read_groups(&self, path: impl AsRef<Path>, indices: &[usize]) -> Result<Vec<String>> {
        groups_of(path.as_ref(), &NameIndex::of_entries(&self.entries), indices)
    }

    /// Gives the entries from `first` on the classes in a table.
    fn apply_labels(&mut self, path: &Path, first: usize) -> Result<()> {
        let answer =
            read_values(path, &NameIndex::of_entries(&self.entries[first..]), CLASS_HEADERS)?;
        self.files.push(path.into());
        let unknown = answer.unknown_keys();
        for (entry, value) in self.entries[first..].iter_mut().zip(answer.values) {
            entry.class = value.map(|(_, class)| class);
        }
        if !unknown.is_empty() {
            let (count, names) = (counted(unknown.len(), "label"), some_of(&unknown));
            self.notes
                .push(format!("{} has {count} without a network: {names}", path.display()).into());
        }
        self.label_table = Some((path.into(), unknown));
        Ok(())
    }

    /// The format that the files of a kind agree on, among those that leave no doubt.
    fn usual_format(&self, kind: usize) -> Option<Format> {
        *self.kinds[kind].format.get_or_init(|| {
            let of_kind = self.entries.iter().filter_map(|entry| match &entry.source {
                Source::File { path, kind: its } if *its == kind => Some(path),
                _ => None,
            });
            let step = of_kind.clone().count().div_ceil(POLLED_FILES);
            let vote =
                |path: &PathBuf| parse_file(path, |text| Ok(Table::new(text)?.certain_format()));
            let mut votes = of_kind.step_by(step).filter_map(|path| vote(path).ok()?);
            votes.next().filter(|&first| votes.all(|other| other == first))
        })
    }

    /// Points out classes that may be typing slips, or that a file format gives away.
    fn note_suspect_classes(&mut self) {
        let classes: BTreeSet<&str> =
            self.entries.iter().filter_map(|e| e.class.as_deref()).collect();
        self.notes.extend(similar_classes(&classes).into_iter().map(Message::from));
        let mut by_kind: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for entry in &self.entries {
            if let (Source::File { kind, .. }, Some(class)) = (&entry.source, &entry.class) {
                by_kind.entry(&self.kinds[*kind].extension).or_default().insert(class);
            }
        }
        if by_kind.len() > 1 && by_kind.values().map(BTreeSet::len).sum::<usize>() == classes.len()
        {
            let kinds: Vec<String> =
                by_kind.keys().map(|extension| format!(".{extension}")).collect();
            self.notes.push(
                format!(
                    "the classes are in different file formats ({}); a format that loses isolated \
                 nodes can by itself tell them apart",
                    some_of(&kinds)
                )
                .into(),
            );
        }
    }
}

/// A sentence for each class that may be a slip for another.
pub(crate) fn similar_classes(classes: &BTreeSet<&str>) -> Vec<String> {
    let mut spellings = BTreeMap::new();
    let note = |&class| {
        let other = spellings.insert(loosely(class), class)?;
        Some(format!("the classes {other} and {class} differ only in case or a period"))
    };
    classes.iter().filter_map(note).collect()
}

fn read_values(path: &Path, names: &NameIndex, value_headers: &[&str]) -> Result<keyed::Answer> {
    let find = &|name: &str| names.find(name);
    let query =
        Query { key_noun: "network", value_headers, key_first: false, count: names.len(), find };
    let advise = |fault: Fault| match names.shared_spelling() {
        Some(name) => fault
            .then(format!("; several networks share the file name {name}, so give its folder too")),
        None => fault,
    };
    parse_file(path, |text| keyed::read(text, &query).map_err(advise))
}

fn groups_of(path: &Path, names: &NameIndex, indices: &[usize]) -> Result<Vec<String>> {
    let answer = read_values(path, names, GROUP_HEADERS)?;
    let unknown = answer.unknown_keys();
    let groups = indices.iter().map(|&index| Some(answer.values[index].clone()?.1)).collect();
    all_of(groups, |at| names.name(indices[at]), "group")
        .map_err(|cause| Error::invalid(path, cause + &unmatched(&unknown)))
}

/// The end of a message about networks without a row, since a misspelt row is the usual cause.
fn unmatched(names: &[String]) -> String {
    if names.is_empty() {
        String::new()
    } else {
        format!("; no network is called {}", some_of(names))
    }
}

/// Reads a table that gives each of `names` a group, as for the rows of a feature table.
pub fn read_groups(path: impl AsRef<Path>, names: &[String]) -> Result<Vec<String>> {
    groups_of(path.as_ref(), &NameIndex::of_names(names), &Vec::from_iter(0..names.len()))
}

/// All the values, or a sentence that names the networks without one.
pub(crate) fn all_of<'a>(
    values: Vec<Option<String>>,
    name: impl Fn(usize) -> &'a str,
    what: &str,
) -> Result<Vec<String>, String> {
    let lacking: Vec<&str> =
        (0..values.len()).filter(|&at| values[at].is_none()).map(name).collect();
    if lacking.is_empty() {
        return Ok(values.into_iter().flatten().collect());
    }
    Err(format!(
        "no {what} is given for {}: {}",
        counted(lacking.len(), "network"),
        some_of(&lacking)
    ))
}
