//! Tables that give networks their targets or groups.

mod arrays;
mod names;

use std::path::{Path, PathBuf};

pub(crate) use self::arrays::texts_of;
pub(crate) use self::names::NameIndex;
use crate::error::{Error, Fault, Parsed, Result, counted, quoted, some_of};
use crate::formats::numpy;
use crate::message::Hint;
use crate::table::keyed::choice::{CLASS, GROUP, Role};
use crate::table::keyed::{self, Answer, Query, Sheet};
use crate::targets::spelling::{ShortWords, clean};
use crate::targets::{Target, TargetKind, refuse_lacking};
use crate::text::{decode, read_bytes};

/// The columns that the user chose.
#[derive(Clone, Copy, Default)]
pub(crate) struct Choice<'a> {
    pub id: Option<&'a str>,
    pub columns: &'a [String],
}

/// What a table says about some networks.
pub(crate) struct SideTable {
    pub columns: Vec<Target>,
    /// Whether each network has a row.
    pub listed: Vec<bool>,
    pub strangers: Strangers,
    pub notes: Vec<String>,
}

/// A table's names that match no network, the usual cause of a network without a row.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Strangers {
    pub path: PathBuf,
    names: Vec<String>,
    /// Those of them that fit several.
    vague: Vec<String>,
}

impl Strangers {
    /// For targets that are not matched by name.
    pub fn none(path: &Path) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// The error about networks without a row.
    pub fn explain(&self, mut fault: Fault) -> Error {
        if !self.names.is_empty() {
            fault = fault.then(format!("; no network is called {}", some_of(&self.names)));
        }
        if let Some(name) = self.vague.first() {
            let name = quoted(name);
            fault = fault.then(format!("; {name} is part of several names, so give each its row"));
        }
        fault.in_file(&self.path)
    }
}

impl SideTable {
    pub fn of_targets(path: &Path, names: &NameIndex, choice: Choice) -> Result<Self> {
        let mut table = Self::read(path, names, choice, &CLASS, ShortWords::Refuse)?;
        let strangers = &table.strangers.names;
        if !strangers.is_empty() {
            let (count, names) = (counted(strangers.len(), "label"), some_of(strangers));
            table.notes.push(format!("{} has {count} without a network: {names}", path.display()));
        }
        Ok(table)
    }

    fn read(
        path: &Path,
        names: &NameIndex,
        choice: Choice,
        role: &Role,
        short_words: ShortWords,
    ) -> Result<Self> {
        let advise = |fault: Fault| match names.shared_spelling() {
            Some(name) => fault.then(format!(
                "; several networks share the file name {name}, so give its folder too"
            )),
            None => fault,
        };
        let parse = |text: &str| -> Parsed<Self> {
            let mut notes = Vec::new();
            let mut answer = answer(text, names, choice, role, &mut notes).map_err(advise)?;
            let mut columns = Vec::new();
            for (name, cells) in std::mem::take(&mut answer.columns) {
                let values = clean(
                    cells,
                    |row| Some(answer.rows[row].1),
                    short_words,
                    answer.has_decimal_commas,
                    &mut notes,
                )?;
                let values = answer.by_thing(names.len(), values).map_err(advise)?;
                columns.push(Target { name, kind: TargetKind::Open, values });
            }
            let mut listed = vec![false; names.len()];
            answer.rows.iter().for_each(|&(network, ..)| listed[network] = true);
            let unknown: Vec<_> = answer
                .unknown
                .into_iter()
                .map(|(_, name)| name.replace(char::is_control, " "))
                .collect();
            let is_vague = |name: &&String| listed.contains(&false) && names.fits_several(name);
            let vague = unknown.iter().take(100).filter(is_vague).cloned().collect();
            let strangers = Strangers { path: path.into(), names: unknown, vague };
            let notes = notes.iter().map(|note| format!("{}: {note}", path.display())).collect();
            Ok(Self { columns, listed, strangers, notes })
        };
        let bytes = read_bytes(path)?;
        match numpy::fits(&bytes) {
            true => arrays::as_table(bytes)
                .and_then(|text| parse(&text).map_err(|fault| Fault::new("").then(fault.cause))),
            false => decode(&bytes).and_then(|text| parse(&text)),
        }
        .map_err(|fault| fault.in_file(path))
    }
}

/// Pairs rows with networks by their whole names, or else by parts of them, or else by their order.
fn answer(
    text: &str,
    names: &NameIndex,
    Choice { id, columns }: Choice,
    role: &Role,
    notes: &mut Vec<String>,
) -> Parsed<Answer> {
    let (count, find) = (names.len(), &|cell: &str| names.find(cell));
    let whole = Query {
        key_noun: "network",
        role,
        id,
        columns,
        key_first: false,
        count,
        find,
        by_parts: false,
    };
    let by_whole = Sheet::keyed(text, &whole)?;
    let (column, found) = by_whole.as_ref().and_then(Sheet::best).unwrap_or_default();
    if found < count {
        let parts = Query { find: &|cell| names.find_by_parts(cell), by_parts: true, ..whole };
        let is_better = |(other, more)| more > found && (other == column || more > 2 * found);
        let by_parts = Sheet::keyed(text, &parts)?.filter(|sheet| {
            sheet.best().is_some_and(is_better)
                && (!names.are_numbered || id.is_some() || sheet.has_keys(count))
        });
        if let Some(sheet) = by_parts {
            let answer = sheet.answer(&parts)?;
            if let Some((network, _, key)) = answer.rows.iter().find(|row| find(&row.2).is_none()) {
                let [key, name] = [key, names.name(*network)].map(quoted);
                notes.push(format!("names are matched in part, as {key} is with {name}"));
            }
            return Ok(answer);
        }
    }
    let no_match = || keyed::no_match(text, &whole, names.name(count - 1));
    match by_whole {
        Some(sheet) => sheet.answer(&whole),
        None if names.are_numbered && id.is_none() => {
            let sheet = Sheet::in_order(text, &whole)
                .map_err(|fault| no_match().then("; and in order, ").then(fault.cause))?;
            notes.push("the rows are taken to be in the networks' order".into());
            sheet.answer(&whole)
        }
        None => Err(no_match()),
    }
}

/// The group of each network at `indices`.
pub(crate) fn groups_of(
    path: &Path,
    names: &NameIndex,
    choice: Choice,
    indices: &[usize],
) -> Result<Vec<String>> {
    let read = |choice| SideTable::read(path, names, choice, &GROUP, ShortWords::Merge);
    // The id was chosen for the table of classes, and this one may well have other headings.
    let table = read(choice).or_else(|error| match choice.id {
        Some(_) => read(Choice { id: None, ..choice }).map_err(|other| {
            if other.message().hints().any(|hint| *hint == Hint::Id) { error } else { other }
        }),
        None => Err(error),
    })?;
    let groups = table.columns[0].select(indices).values;
    let lacking = indices.iter().zip(&groups).filter(|(_, group)| group.is_none());
    refuse_lacking("group", lacking.map(|(&index, _)| names.name(index)))
        .map_err(|fault| table.strangers.explain(fault))?;
    Ok(groups.into_iter().flatten().collect())
}

/// Reads a table that gives each of `names` a group.
pub fn read_groups(path: impl AsRef<Path>, names: &[String]) -> Result<Vec<String>> {
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let all = Vec::from_iter(0..names.len());
    groups_of(path.as_ref(), &NameIndex::of_names(names), Choice::default(), &all)
}
