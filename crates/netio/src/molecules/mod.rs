//! Tables with a column of SMILES, and `.smi` files: a molecule a row.

mod layout;

use std::path::{Path, PathBuf};

use llna_smiles::Molecule;

pub(crate) use self::layout::is_molecule_table;
use self::layout::{TableShape, may_be_table};
use crate::blocks::{Block, Blocks};
use crate::error::{Error, Fault, Parsed, Result};
use crate::format::split_file_name;
use crate::limits::{self, MAX_NETWORKS};
use crate::message::Hint;
use crate::names::NameList;
use crate::network::Network;
use crate::notes::Notes;
use crate::side_table::Choice;
use crate::spreadsheet::unguarded;
use crate::table::keyed::choice::{CLASS, check_width, is_remark};
use crate::targets::numbers::has_decimal_comma;
use crate::targets::spelling::{ShortWords, clean};
use crate::targets::{Target, TargetKind};
use crate::text::{is_one_of, simplified};

const EXTENSIONS: &[&str] = &["smi", "smiles", "ism", "can", "cxsmiles"];
/// The rows that are searched for decimal commas.
const SAMPLED_ROWS: usize = 1000;
/// Headings of the molecules' names, beside those that end in `_id` or `_name`.
const ID_HEADINGS: &[&str] = &[
    "id", "name", "title", "molecule", "compound", "molid", "molname", "idnumber", "cid", "sid",
    "chemblid", "zincid", "cas",
];

/// A file's name without its endings, if those say that it holds SMILES.
pub(crate) fn smi_stem(path: &Path) -> Option<&str> {
    let (stem, extension) = split_file_name(path.file_name()?.to_str()?).0.rsplit_once('.')?;
    is_one_of(extension, EXTENSIONS).then_some(stem)
}

/// A file of molecules that is being read.
pub(crate) struct MoleculeReader {
    blocks: Blocks,
    /// What has been read and not yet taken.
    table: MoleculeTable,
}

/// Some rows of a file of molecules. Their SMILES are parsed only when they are loaded.
#[derive(Debug)]
pub(crate) struct MoleculeTable {
    pub path: PathBuf,
    stem: String,
    layout: TableShape,
    id: Option<usize>,
    rows_before: usize,
    lines: Vec<usize>,
    /// Each column's cells.
    columns: Vec<NameList>,
    /// The rows that do not fit the header, and why.
    misfits: Vec<(usize, Fault)>,
}

impl MoleculeReader {
    /// Starts to read `path`, if it holds molecules.
    pub fn open(path: &Path, choice: Choice) -> Result<Option<Self>> {
        let is_smi = smi_stem(path).is_some();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (stem, extension) = split_file_name(&name);
        // Looking into a pipe would use up its content.
        if !(is_smi || may_be_table(&extension) && path.is_file()) {
            return Ok(None);
        }
        // Otherwise a fault is left to the reader of networks, where it can be skipped.
        let is_meant = is_smi || !choice.columns.is_empty();
        let mut blocks = match Blocks::open(path, !is_smi) {
            Err(_) if !is_meant => return Ok(None),
            blocks => blocks?,
        };
        let block = match blocks.next() {
            Ok(Some(block)) if is_smi || is_molecule_table(&block.text, &extension) => block,
            Ok(None) if is_meant => return Err(Error::invalid(path, "the file is empty")),
            Err(error) if is_meant => return Err(error),
            _ => return Ok(None),
        };
        let has_columns = choice.id.is_some() || !choice.columns.is_empty();
        let Some(layout) = block.parse(|text| TableShape::find(text, is_smi, has_columns))? else {
            return Ok(None);
        };
        let mut table = MoleculeTable {
            path: path.into(),
            stem: smi_stem(path).unwrap_or(stem).into(),
            id: id_column(&layout, choice).map_err(|fault| fault.in_file(path))?,
            rows_before: 0,
            lines: Vec::new(),
            columns: vec![NameList::default(); layout.width],
            misfits: Vec::new(),
            layout,
        };
        table.add(&block)?;
        Ok(Some(Self { blocks, table }))
    }

    /// The next rows: at least `rows` unless the file ends, and at most a block more.
    pub fn take(&mut self, rows: usize) -> Result<MoleculeTable> {
        while self.table.len() < rows
            && let Some(block) = self.blocks.next()?
        {
            self.table.add(&block)?;
        }
        let MoleculeTable { path, stem, layout, id, rows_before, .. } = &self.table;
        let rest = MoleculeTable {
            path: path.clone(),
            stem: stem.clone(),
            layout: layout.clone(),
            id: *id,
            rows_before: rows_before + self.table.len(),
            lines: Vec::new(),
            columns: vec![NameList::default(); layout.width],
            misfits: Vec::new(),
        };
        Ok(std::mem::replace(&mut self.table, rest))
    }
}

fn is_id_heading(heading: &str) -> bool {
    let last_word = heading.rsplit(['_', ' ', '.', '-']).next().unwrap_or(heading);
    is_one_of(heading, ID_HEADINGS) || is_one_of(last_word, &["id", "name"])
}

/// The column of names: the one chosen, or else the first so headed, or a `.smi` file's second.
fn id_column(layout: &TableShape, choice: Choice) -> Parsed<Option<usize>> {
    let headings = layout.headings();
    if let Some(id) = choice.id {
        return headings.find(id).map(Some);
    }
    let targets: Vec<_> = choice.columns.iter().flat_map(|name| headings.find(name)).collect();
    let mut open = (0..layout.width).filter(|c| *c != layout.smiles && !targets.contains(c));
    Ok(open.find(|&column| layout.header.is_none() || is_id_heading(headings.of(column))))
}

impl MoleculeTable {
    fn add(&mut self, block: &Block) -> Result<()> {
        let Self { layout, lines, columns, misfits, .. } = self;
        block.parse(|text| {
            layout.cells.for_each_row(text, |row| {
                let (line, header) = (block.lines_before + row.line, layout.header.as_ref());
                if line <= layout.lines_above || header.is_some_and(|h| h.cells == row.cells) {
                    return Ok(true);
                }
                if let Some(Err(fault)) = header.map(|header| check_width(row, header)) {
                    misfits.push((lines.len(), fault.below(block.lines_before)));
                }
                // A misfit's cells may be in the wrong columns, so they must not become targets.
                let fits = misfits.last().is_none_or(|(row, _)| *row != lines.len());
                for (at, column) in columns.iter_mut().enumerate() {
                    column.push(if fits { row.cell(at) } else { "" });
                }
                lines.push(line);
                Ok(true)
            })?;
            limits::check(lines.len(), MAX_NETWORKS, "molecules")
        })
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    fn cell(&self, row: usize, column: usize) -> &str {
        unguarded(self.columns[column].get(row as u32))
    }

    pub fn smiles(&self, row: usize) -> &str {
        self.cell(row, self.layout.smiles)
    }

    /// A molecule's name, or for want of one the file's with the row's number.
    pub fn name(&self, row: usize) -> String {
        match self.id.map_or("", |id| self.cell(row, id)) {
            "" => format!("{}_{}", self.stem, self.rows_before + row + 1),
            name => name.into(),
        }
    }

    pub fn molecule(&self, row: usize) -> Result<Molecule> {
        if let Ok(at) = self.misfits.binary_search_by_key(&row, |(row, _)| *row) {
            return Err(self.misfits[at].1.clone().in_file(&self.path));
        }
        Molecule::from_smiles(self.smiles(row)).map_err(|error| {
            let column = self.layout.headings().list(&[self.layout.smiles]);
            let cause = format!("{} in {column}: {error}", self.name(row));
            Fault::at(self.lines[row], cause).in_file(&self.path)
        })
    }

    /// One molecule's network, unnamed.
    pub fn network(&self, row: usize) -> Result<Network> {
        let molecule = self.molecule(row)?;
        let (graph, node_names) = (molecule.to_graph(), molecule.atom_names().iter().collect());
        Ok(Network { name: String::new(), graph, node_names, notes: Notes::of_one_network() })
    }

    /// The targets in the `chosen` columns, or else in the only column that can hold one.
    pub fn targets(&self, chosen: &[String], notes: &mut Vec<String>) -> Parsed<Vec<Target>> {
        let headings = self.layout.headings();
        let is_open = |&column: &usize| {
            let heading = simplified(headings.of(column));
            let is_index = self.layout.header.is_some() && matches!(&*heading, "" | "unnamed0");
            let is_name = self.id == Some(column) || is_id_heading(headings.of(column));
            let is_molecule = column == self.layout.smiles || heading.contains("smiles");
            !(is_index || is_name || is_molecule || is_remark(&heading))
        };
        let open: Vec<_> = (0..self.layout.width).filter(is_open).collect();
        if open.is_empty() && chosen.is_empty() {
            let cause = "there is no column to predict beside the molecules and their names";
            return Err(Fault::new(cause).hint("; add one, or choose it with ", Hint::Target));
        }
        let target = |column| {
            let values = self.column(column, ShortWords::Refuse, notes)?;
            Ok(Target { name: headings.name(column, &CLASS), kind: TargetKind::Open, values })
        };
        CLASS.columns(&headings, chosen, open)?.into_iter().map(target).collect()
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.layout.headings().find(name).is_ok()
    }

    /// The groups in the column called `name`.
    pub fn groups(&self, name: &str) -> Parsed<Vec<Option<String>>> {
        self.column(self.layout.headings().find(name)?, ShortWords::Merge, &mut Vec::new())
    }

    fn column(
        &self,
        column: usize,
        short_words: ShortWords,
        notes: &mut Vec<String>,
    ) -> Parsed<Vec<Option<String>>> {
        let cells = (0..self.len()).map(|row| self.cell(row, column).into()).collect();
        let has_commas =
            |row| (0..self.layout.width).any(|at| has_decimal_comma(self.cell(row, at)));
        let commas_nearby = (0..self.len().min(SAMPLED_ROWS)).any(has_commas);
        clean(cells, |row| Some(self.lines[row]), short_words, commas_nearby, notes)
    }
}
