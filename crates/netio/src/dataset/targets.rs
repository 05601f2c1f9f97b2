//! A dataset's targets, from its layout, a table or its names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Dataset, Source, naming};
use crate::error::{Error, Fault, Result, quoted, some_of};
use crate::message::Hint;
use crate::molecules::MoleculeTable;
use crate::side_table::{Choice, SideTable, Strangers};
use crate::targets::spelling::merge_classes;
use crate::targets::{Target, TargetKind, Targets, refuse_lacking};
use crate::text::{is_one_of, simplified, whole_number};

/// What the inputs say about their networks.
#[derive(Debug, Default)]
pub(super) struct Answers {
    columns: Vec<Target>,
    /// Whether each network is spoken of at all, if only to say that its value is missing.
    listed: Vec<bool>,
    /// The file that the columns came from, unless from folders or names.
    origin: Option<Strangers>,
    /// Why there are no targets, which matters only to those who ask for them.
    refusal: Option<(PathBuf, Fault)>,
}

impl Answers {
    /// Gives the networks from `first` on their `columns`. Inputs share a column by its name, or by
    /// having only one.
    fn add(&mut self, first: usize, columns: Vec<Target>, listed: Vec<bool>) {
        let is_single = columns.len() == 1 && self.columns.len() == 1;
        for Target { name, kind, values } in columns {
            let at = self.columns.iter().position(|column| is_single || column.name == name);
            let at = at.unwrap_or_else(|| {
                self.columns.push(Target { name, kind, values: Vec::new() });
                self.columns.len() - 1
            });
            let column = &mut self.columns[at];
            column.kind = if column.kind == kind { kind } else { TargetKind::Open };
            column.values.resize(first, None);
            column.values.extend(values);
        }
        self.listed.resize(first, false);
        self.listed.extend(listed);
    }

    pub fn add_classes(&mut self, first: usize, classes: Vec<Option<String>>) {
        let listed = classes.iter().map(Option::is_some).collect();
        self.add(first, vec![Target::classes(classes)], listed);
    }

    /// As [`add`](Self::add), from a file that has a row for every network.
    fn add_file(&mut self, path: &Path, first: usize, columns: Vec<Target>) {
        let listed = vec![true; columns[0].values.len()];
        self.add(first, columns, listed);
        self.origin = Some(Strangers::none(path));
    }

    /// Withdraws the classes that `folder` seemed to give.
    pub fn refuse(&mut self, folder: &Path, cause: &str) {
        let fault = Fault::new(cause).hint("; give ", Hint::ClassTable);
        *self = Self { refusal: Some((folder.into(), fault)), ..Self::default() };
    }
}

impl Dataset {
    /// A network's class, or the value of its first target, if it has one.
    pub fn class(&self, index: usize) -> Option<&str> {
        assert!(index < self.len(), "network {index} of {}", self.len());
        self.answers.columns.first()?.values[index].as_deref()
    }

    /// Every network's class, or an error that names those without one.
    pub fn classes(&self) -> Result<Vec<String>> {
        self.classes_of(&Vec::from_iter(0..self.len()))
    }

    /// As [`classes`](Self::classes), for some networks only, such as the readable ones.
    pub fn classes_of(&self, indices: &[usize]) -> Result<Vec<String>> {
        self.refuse_unless(indices, |index| self.class(index).is_some())?;
        Ok(indices.iter().filter_map(|&index| self.class(index)).map(String::from).collect())
    }

    /// The targets of the networks at `indices`.
    ///
    /// A value that its source gives as missing is a gap. A network that the source leaves out is
    /// an error, since that is how a misspelt name shows; so is a table that leaves the column open.
    pub fn targets(&self, indices: &[usize]) -> Result<Targets> {
        self.refuse_unless(indices, |index| self.answers.listed[index])?;
        let columns = self.answers.columns.iter().map(|column| column.select(indices)).collect();
        let origin = self.answers.origin.as_ref().map_or(&self.path, |origin| &origin.path);
        Ok(Targets { path: self.shown_path(origin), columns })
    }

    fn refuse_unless(&self, indices: &[usize], has_class: impl Fn(usize) -> bool) -> Result<()> {
        let lacking = indices.iter().filter(|&&index| !has_class(index));
        let lacking = refuse_lacking("class", lacking.map(|&index| self.name(index)));
        let error = match (&self.answers.refusal, lacking, &self.answers.origin) {
            (Some((path, fault)), ..) => fault.clone().in_file(path),
            (_, Ok(()), _) => return Ok(()),
            (_, Err(fault), Some(origin)) => origin.explain(fault),
            (_, Err(fault), None) if self.options.class_from_name => {
                fault.then("; a name needs a _ after its class").in_file(&self.path)
            }
            (_, Err(fault), None) => fault
                .hint("; put each class in a subfolder, or give ", Hint::ClassTable)
                .hint(", or ", Hint::ClassFromName)
                .then(" for names like CLASS_rest")
                .in_file(&self.path),
        };
        Err(self.outside_archives(error))
    }

    /// Applies the options, once all the networks are there and have their names.
    pub(super) fn settle_targets(&mut self) -> Result<()> {
        let mut notes = Vec::new();
        if let Some(labels) = self.options.labels.clone() {
            let names = naming::index(&self.entries, &self.molecules);
            let table = SideTable::of_targets(&labels, &names, self.options.choice())?;
            self.answers = Answers::default();
            self.take_table(0, table);
        } else if self.options.class_from_name {
            let target = Target::from_names(self.entries.iter().map(|e| &*e.name), &mut notes);
            self.answers = Answers::default();
            self.answers.add_classes(0, target.values);
        } else if let Some(name) = self.options.target.first()
            && self.packed.is_empty()
            && self.molecules.is_empty()
        {
            let cause = format!("there is no table to take the column {} from", quoted(name));
            return Err(Fault::new(cause).hint("; give ", Hint::ClassTable).in_file(&self.path));
        } else if let ([classes], None) = (&mut self.answers.columns[..], &self.answers.origin) {
            merge_classes(&mut classes.values, &mut notes);
        }
        self.answers.listed.resize(self.entries.len(), false);
        for column in &mut self.answers.columns {
            column.values.resize(self.entries.len(), None);
        }
        notes.extend(self.telltale_formats());
        self.note_all(notes);
        Ok(())
    }

    fn take_table(&mut self, first: usize, table: SideTable) {
        self.files.push(table.strangers.path.clone());
        self.answers.add(first, table.columns, table.listed);
        self.answers.origin = Some(table.strangers);
        self.note_all(table.notes);
    }

    /// Gives the networks from `first` on the classes that their layout lists in `path`.
    pub(super) fn take_class_list(&mut self, path: &Path, first: usize) -> Result<()> {
        let names = naming::index(&self.entries[first..], &self.molecules);
        let mut table = SideTable::of_targets(path, &names, Choice::default())?;
        table.columns[0].kind = TargetKind::Classes;
        self.take_table(first, table);
        Ok(())
    }

    /// Takes the targets of molecules that are about to be added.
    pub(super) fn take_molecules_targets(&mut self, table: &MoleculeTable) -> Result<()> {
        if self.options.replaces_layout() {
            return Ok(());
        }
        let mut notes = Vec::new();
        match table.targets(&self.options.target, &mut notes) {
            Ok(columns) => self.answers.add_file(&table.path, self.entries.len(), columns),
            Err(fault) if !self.options.target.is_empty() => return Err(fault.in_file(&table.path)),
            Err(fault) => self.answers.refusal = Some((table.path.clone(), fault)),
        }
        self.note_all(notes);
        Ok(())
    }

    /// Takes the targets of a packed dataset that is about to be added, from its `files` of them.
    pub(super) fn take_packed_targets(&mut self, files: Vec<(PathBuf, Vec<Target>)>) -> Result<()> {
        let Some((first, default)) = files.first().filter(|_| !self.options.replaces_layout())
        else {
            return Ok(());
        };
        let all: Vec<_> =
            files.iter().flat_map(|(path, all)| all.iter().map(move |t| (path, t))).collect();
        let mut chosen = Vec::new();
        for name in &self.options.target {
            let is_meant = |&(number, (_, target)): &(usize, &(_, &Target))| {
                let whole = target.name.trim_end_matches(|c: char| c.is_ascii_digit());
                is_one_of(name, &["all", &simplified(&target.name), &simplified(whole)])
                    || whole_number(name) == Some(number)
            };
            let before = chosen.len();
            chosen.extend((1..).zip(&all).filter(is_meant).map(|(_, found)| *found));
            if chosen.len() == before {
                let known = some_of(&all.iter().map(|(_, t)| &t.name).collect::<Vec<_>>());
                let cause = format!("there is no target {}; the dataset has {known}", quoted(name));
                return Err(Error::invalid(&self.path, cause));
            }
        }
        let (path, columns) = match chosen.first() {
            Some((path, _)) => (*path, chosen.iter().map(|&(_, target)| target.clone()).collect()),
            None => (first, default.clone()),
        };
        self.answers.add_file(path, self.entries.len(), columns);
        Ok(())
    }

    /// Points out classes that their files' formats give away.
    fn telltale_formats(&self) -> Option<String> {
        let mut by_kind: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for (index, entry) in self.entries.iter().enumerate().filter(|_| self.kinds.len() > 1) {
            if let (Source::File { kind, .. }, Some(class)) = (&entry.source, self.class(index)) {
                by_kind.entry(&self.kinds[*kind].extension).or_default().insert(class);
            }
        }
        let mut seen = BTreeSet::new();
        let is_telltale = by_kind.len() > 1 && by_kind.values().flatten().all(|c| seen.insert(c));
        let kinds: Vec<String> = by_kind.keys().map(|extension| format!(".{extension}")).collect();
        is_telltale.then(|| {
            format!(
                "the classes are in different file formats ({}); a format that loses isolated \
                 nodes can by itself tell them apart",
                some_of(&kinds)
            )
        })
    }
}
