//! Groups of networks that must not be parted between training and test.

use std::path::Path;

use rayon::prelude::*;

use super::{Dataset, Source, naming};
use crate::error::{Error, Result, quoted};
use crate::side_table::{Choice, groups_of};
use crate::targets::refuse_lacking;
use crate::text::whole_number;

const SCAFFOLD: &str = "scaffold";

impl Dataset {
    /// The group of each network at `indices`.
    ///
    /// `source` is a table of networks and groups, whose other rows are ignored. If there is no such
    /// file, it is a column of the table of classes or of molecules, or else the word `scaffold`.
    pub fn read_groups(&self, source: impl AsRef<Path>, indices: &[usize]) -> Result<Vec<String>> {
        let source = source.as_ref();
        let is_file = source.exists() && !source.is_dir();
        let names = || naming::index(&self.entries, &self.molecules);
        let (id, labels) = (self.options.id.as_deref(), self.options.labels.as_deref());
        let is_own_table = labels == Some(source);
        let in_table = || {
            // A column's number says nothing of another table.
            let id = id.filter(|id| is_own_table || whole_number(id).is_none());
            groups_of(source, &names(), Choice { id, columns: &[] }, indices)
        };
        let Some(column) = source.to_str().filter(|_| !is_file) else { return in_table() };
        let in_column = match labels {
            Some(labels) => {
                Some(groups_of(labels, &names(), Choice { id, columns: &[column.into()] }, indices))
            }
            None => self.is_molecules().then(|| self.molecules_groups(column, indices)),
        };
        let has_column = || self.molecules.iter().any(|table| table.has_column(column));
        match in_column {
            Some(Ok(groups)) => Ok(groups),
            _ if column.eq_ignore_ascii_case(SCAFFOLD) && !has_column() => {
                self.scaffold_groups(indices)
            }
            Some(Err(error)) if source.extension().is_none() && !column.contains(['/', '\\']) => {
                Err(self.outside_archives(error))
            }
            _ => in_table(),
        }
    }

    /// The group of each molecule at `indices`, by its ring systems and the linkers between them.
    pub fn scaffold_groups(&self, indices: &[usize]) -> Result<Vec<String>> {
        let group = |&index: &usize| match self.entries[index].source {
            Source::Molecule { table, row } => {
                let molecule = self.molecules[table].molecule(row);
                let molecule = molecule.map_err(|error| self.outside_archives(error))?;
                Ok(format!("{SCAFFOLD} {:016x}", molecule.scaffold_key()))
            }
            _ => {
                let name = quoted(self.name(index));
                let cause =
                    format!("only molecules from SMILES have scaffolds, and {name} is none");
                Err(Error::invalid(&self.path, cause))
            }
        };
        let groups: Vec<_> = indices.par_iter().map(group).collect();
        groups.into_iter().collect()
    }

    fn molecules_groups(&self, column: &str, indices: &[usize]) -> Result<Vec<String>> {
        let mut all = Vec::new();
        for table in &self.molecules {
            all.extend(table.groups(column).map_err(|fault| fault.in_file(&table.path))?);
        }
        let lacking = indices.iter().filter(|&&index| all[index].is_none());
        refuse_lacking("group", lacking.map(|&index| self.name(index)))
            .map_err(|fault| fault.in_file(&self.path))?;
        Ok(indices.iter().filter_map(|&index| all[index].clone()).collect())
    }
}
