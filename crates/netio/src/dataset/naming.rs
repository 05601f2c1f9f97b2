//! Networks' names: making them unique, and finding them as tables spell them.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashMapExt};

use super::{Entry, Source};
use crate::error::{Error, Result};
use crate::molecules::MoleculeTable;
use crate::side_table::NameIndex;
use crate::text::{composed, whole_number};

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

/// An index of `entries` by their names, their files' names and their SMILES.
pub(super) fn index<'a>(entries: &'a [Entry], molecules: &[MoleculeTable]) -> NameIndex<'a> {
    let mut index = NameIndex::new(entries.iter().map(|entry| {
        let alias = match &entry.source {
            Source::File { path, .. } => Some(file_name(path)),
            Source::Molecule { table, row } => Some(molecules[*table].smiles(*row).into()),
            _ => None,
        };
        (&*entry.name, alias)
    }));
    let stem = entries.first().and_then(|entry| entry.name.strip_suffix('1'));
    index.are_numbered = (1..).zip(entries).all(|(number, Entry { name, source, .. })| {
        let rest = stem.filter(|stem| stem.ends_with('_')).and_then(|stem| name.strip_prefix(stem));
        !matches!(source, Source::File { .. }) && rest.and_then(whole_number) == Some(number)
    });
    index
}
