//! Judges a first row that was read as an edge, but could be a header of unknown words.

use super::columns::Columns;
use super::draft::Draft;
use super::header::numbers_columns;
use super::{HeaderRule, Table};
use crate::error::{Fault, Parsed, quoted};
use crate::format::Format;
use crate::formats::precedent::Tiebreak;
use crate::message::Hint;
use crate::notes::Note;
use crate::options::Choices;
use crate::table::Separator;

pub(super) enum FirstRow {
    /// An edge, perhaps with a note of the doubt that is left.
    Edge(Option<Note>),
    Header,
}

/// Whether a name has digits, small letters and capitals.
fn style(name: &str) -> [bool; 3] {
    [char::is_numeric, char::is_lowercase, char::is_uppercase].map(|has| name.contains(has))
}

impl Table<'_> {
    /// A header's words are no nodes, so it would be an edge that touches no other.
    pub(super) fn judge_first_row(
        &self,
        draft: &Draft,
        columns: &Columns,
        choices: Choices,
        trusted: bool,
        tiebreak: Tiebreak,
    ) -> Parsed<FirstRow> {
        let (first, names) = (&self.sample[0], &draft.names);
        let ends = [first.cell(columns.source), first.cell(columns.target)];
        let [(0, 1), others @ ..] = &draft.builder.arcs[..] else {
            return Ok(FirstRow::Edge(None));
        };
        let is_pandas = self.may_number_columns();
        // As in `plant, insect` and `drug1, drug2`.
        let stems = [ends[0].strip_suffix('1'), ends[1].strip_suffix('2')];
        let are_words =
            !style(ends[0])[0] && !style(ends[1])[0] && ends[0].len() + ends[1].len() > 2
                || stems[0] == stems[1]
                    && stems[0].is_some_and(|stem| stem.len() > 3 && style(stem)[1]);
        if self.header_rule != HeaderRule::Detect
            || others.len() < 2 && !is_pandas
            || names.name(0) != ends[0]
            || !is_pandas && !are_words
        {
            return Ok(FirstRow::Edge(None));
        }
        if others.len() < 2 || others.iter().any(|&(u, v)| u.min(v) < 2) {
            let repeats = others.iter().any(|edge| matches!(edge, (0, 1) | (1, 0)));
            let in_doubt =
                is_pandas && !repeats && !others.is_empty() && choices.format().is_none();
            let below = &self.sample[1..];
            if in_doubt
                && first.width() > 2
                && below.iter().all(|row| row.cell(2).contains('.'))
                && choices.columns().is_empty()
            {
                return Err(self.could_be_header(ends));
            }
            return Ok(FirstRow::Edge(in_doubt.then_some(Note::ColumnNumbers)));
        }
        if choices.format().is_some() || tiebreak().first_rows_differ {
            return Ok(FirstRow::Edge(None));
        }
        let mut degrees = vec![0u32; names.len()];
        others.iter().flat_map(|&(u, v)| [u, v]).for_each(|node| degrees[node as usize] += 1);
        let has_lone_pairs =
            others.iter().any(|&(u, v)| degrees[u as usize] + degrees[v as usize] == 2);
        let alike =
            (2..names.len() as u32).filter(|&node| style(names.name(node)) == style(ends[0]));
        let alike = alike.count();
        let has_digits = |node| style(names.name(node))[0];
        if !is_pandas
            && !style(ends[0])[0]
            && names.len() > 9
            && (2..names.len() as u32).all(has_digits)
        {
            Ok(FirstRow::Header)
        } else if trusted && choices.columns().is_empty() && !is_pandas
            || has_lone_pairs && 4 * alike > names.len() && !is_pandas
        {
            Ok(FirstRow::Edge(Some(Note::PossibleHeader)))
        } else if !choices.columns().is_empty() {
            Ok(if is_pandas { FirstRow::Edge(Some(Note::ColumnNumbers)) } else { FirstRow::Header })
        } else {
            Err(self.could_be_header(ends))
        }
    }

    /// Whether the first line is `0,1`, as pandas heads unnamed columns.
    pub(super) fn may_number_columns(&self) -> bool {
        let first = &self.sample[0];
        matches!(self.dialect.separator, Separator::Byte(b',' | b';' | b'\t'))
            && first.line == 1
            && numbers_columns(first)
    }

    fn could_be_header(&self, ends: [&str; 2]) -> Fault {
        let [source, target] = ends.map(quoted);
        let mut names = ends.join(",").replace(char::is_control, " ");
        if self.may_number_columns() && self.sample[0].width() > 2 {
            names += ",2";
        }
        self.sample[0]
            .fault(format!("{source} and {target} could be headings, or the ends of an edge"))
            .hint("; choose ", Hint::Columns(names))
            .hint(" for headings, or ", Hint::Format(Format::EdgeList))
            .then(" for an edge")
    }
}
