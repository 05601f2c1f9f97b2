//! Tells a missing node from a node that is called `NA`, as Namibia and sodium are.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;

use super::kinds::values;
use crate::builder::Builder;
use crate::error::{Fault, Parsed, quoted};
use crate::format::Format;
use crate::message::Hint;
use crate::names::Interner;
use crate::notes::Note;
use crate::options::Choices;
use crate::table::Row;
use crate::text::{is_missing, number};

/// The marks of a missing value that nobody uses as names.
const NEVER_NAMES: [&str; 8] = ["N/A", "n/a", "<NA>", "NaN", "NULL", "\\N", "-", "--"];

pub(crate) struct Gaps<'a> {
    text: &'a str,
    rows: &'a [Row<'a>],
    /// The columns of `rows` that name nodes.
    columns: Vec<usize>,
    /// The format to choose if such words are names, and whether the user has chosen one.
    format: Format,
    vouched: bool,
    /// Whether the other names are all numbers, and whether they are all in quotes.
    habits: OnceCell<(bool, bool)>,
    /// The marks that were taken for names.
    doubtful: RefCell<BTreeSet<String>>,
}

impl<'a> Gaps<'a> {
    /// `rows` are the first rows of `text`.
    pub fn of(
        text: &'a str,
        rows: &'a [Row],
        columns: &[usize],
        choices: Choices,
        format: Format,
    ) -> Self {
        Self {
            text,
            rows,
            columns: columns.into(),
            format,
            vouched: choices.format().is_some(),
            habits: OnceCell::new(),
            doubtful: RefCell::default(),
        }
    }

    fn is_quoted(&self, cell: &str) -> bool {
        // A cell outside the text was rewritten, which happens only in quotes.
        let offset = cell.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        self.text.get(..offset).is_none_or(|before| before.ends_with('"'))
    }

    /// Whether `cell`, a slice of the text, surely stands for no node.
    #[inline]
    pub fn is_gap(&self, cell: &str) -> bool {
        is_missing(cell) && self.judge(cell)
    }

    #[cold]
    fn judge(&self, mark: &str) -> bool {
        let names = self.columns.iter().flat_map(|&column| values(self.rows, column));
        let all =
            |test: &dyn Fn(&str) -> bool| names.clone().next().is_some() && names.clone().all(test);
        let &(numbered, quoting) = self.habits.get_or_init(|| {
            (all(&|name| number(name).is_some()), all(&|name| self.is_quoted(name)))
        });
        // R quotes every name, and leaves its NA bare.
        let is_gap = numbered
            || quoting && !self.is_quoted(mark)
            || !self.vouched && (NEVER_NAMES.contains(&mark) || mark.starts_with('#'));
        if !is_gap && !self.vouched && !self.is_quoted(mark) {
            self.doubtful.borrow_mut().insert(mark.into());
        }
        is_gap
    }

    /// Looks at the marks that were taken for names. People write `ann,NA` for a node without
    /// edges, so a mark whose neighbours have no others is refused.
    pub fn check(&self, names: &Interner, found: &mut Builder) -> Parsed<()> {
        for mark in self.doubtful.borrow().iter() {
            let Some(node) = names.find(mark) else { continue };
            let (its, others): (Vec<_>, Vec<_>) =
                found.arcs.iter().partition(|&&(u, v)| u == node || v == node);
            let mut is_linked = vec![false; names.len()];
            others.iter().flat_map(|&(u, v)| [u, v]).for_each(|end| is_linked[end as usize] = true);
            if !its.is_empty()
                && !its.iter().any(|&(u, v)| is_linked[u as usize] || is_linked[v as usize])
            {
                let cause =
                    "could be a node's name or a missing value; if it is missing, write N/A";
                return Err(Fault::new(format!("{} {cause}", quoted(mark)))
                    .hint(", and if not, put it in quotes or choose ", Hint::Format(self.format)));
            }
            found.notes.add(Note::MarksAsNames, true);
        }
        Ok(())
    }
}
