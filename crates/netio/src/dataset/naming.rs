//! Networks' names: making them unique, and finding them as tables spell them.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashMapExt};

use super::{Entry, Source};
use crate::error::{Error, Result};
use crate::features::unguarded;
use crate::format::split_file_name;
use crate::text::composed;

/// Lengthens names that clash with their folders, then their extension, until they differ.
pub(super) fn make_unique(entries: &mut [Entry], inputs: &[PathBuf]) -> Result<()> {
    let clashing = |names: &mut dyn Iterator<Item = &str>| {
        let mut groups: HashMap<&str, (usize, Vec<usize>)> = HashMap::new();
        for (index, name) in names.enumerate() {
            groups.entry(name).and_modify(|(_, rest)| rest.push(index)).or_insert((index, vec![]));
        }
        let groups = groups.into_values().filter(|(_, rest)| !rest.is_empty());
        let mut groups: Vec<_> = groups.map(|(first, rest)| [vec![first], rest].concat()).collect();
        groups.sort_unstable();
        groups
    };
    for group in clashing(&mut entries.iter().map(|entry| &*entry.name)) {
        let longer = |index: usize, folders: usize, with_extension: bool| {
            let Entry { name, source, input, .. } = &entries[index];
            let (parent, last) = match source {
                Source::File { path, .. } if with_extension => (path.parent(), file_name(path)),
                Source::File { path, .. } | Source::Loaded { path, .. } => {
                    (path.parent(), name.clone())
                }
                _ => (Some(&*inputs[*input]), name.clone()),
            };
            let parents = parent.into_iter().flat_map(|parent| parent.iter().rev()).take(folders);
            parents.fold(last, |name, folder| format!("{}/{name}", folder.display()))
        };
        let mut attempts = (0..16).flat_map(|folders| [(folders, false), (folders, true)]).map(
            |(folders, extension)| group.iter().map(|&at| longer(at, folders, extension)).collect(),
        );
        let is_unique = |names: &Vec<String>| clashing(&mut names.iter().map(|n| &**n)).is_empty();
        let Some(names) = attempts.find(is_unique) else {
            let Entry { name, input, .. } = &entries[group[1]];
            return Err(Error::invalid(
                &inputs[*input],
                format!("the network {name} is given twice"),
            ));
        };
        group.into_iter().zip(names).for_each(|(index, name)| entries[index].name = name);
    }
    Ok(())
}

pub(super) fn file_name(path: &Path) -> String {
    composed(path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}

/// Finds a network by its name, with or without extension and folders, or else in any case.
pub(super) struct NameIndex<'a> {
    names: Vec<&'a str>,
    /// `None` marks a spelling that several networks share.
    spellings: HashMap<String, Option<usize>>,
    folded: HashMap<String, Option<usize>>,
}

impl<'a> NameIndex<'a> {
    pub fn of_names(names: &'a [String]) -> Self {
        Self::new(names.iter().map(|name| (&**name, None)))
    }

    pub fn of_entries(entries: &'a [Entry]) -> Self {
        Self::new(entries.iter().map(|entry| match &entry.source {
            Source::File { path, .. } => (&*entry.name, Some(&**path)),
            _ => (&*entry.name, None),
        }))
    }

    fn new(networks: impl Iterator<Item = (&'a str, Option<&'a Path>)>) -> Self {
        let mut index =
            Self { names: Vec::new(), spellings: HashMap::new(), folded: HashMap::new() };
        for (at, (name, path)) in networks.enumerate() {
            index.names.push(name);
            for spelling in [Some(name.to_owned()), path.map(file_name)].into_iter().flatten() {
                let folded = spelling.to_lowercase();
                for (map, key) in [(&mut index.spellings, spelling), (&mut index.folded, folded)] {
                    let known = map.entry(key).or_insert(Some(at));
                    *known = known.filter(|&other| other == at);
                }
            }
        }
        index
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, index: usize) -> &'a str {
        self.names[index]
    }

    /// A spelling that fits several networks, and so finds none.
    pub fn shared_spelling(&self) -> Option<&str> {
        self.spellings.iter().filter(|(_, at)| at.is_none()).map(|(name, _)| &**name).min()
    }

    pub fn find(&self, cell: &str) -> Option<usize> {
        let cell = unguarded(cell).replace('\\', "/");
        let in_map = |map: &HashMap<String, Option<usize>>, path: &str| {
            let starts =
                [0].into_iter().chain(path.match_indices('/').map(|(at, _)| at + 1).take(64));
            let mut spellings = starts.flat_map(|at| [&path[at..], split_file_name(&path[at..]).0]);
            spellings.find_map(|spelling| *map.get(spelling)?)
        };
        in_map(&self.spellings, &cell).or_else(|| in_map(&self.folded, &cell.to_lowercase()))
    }
}
