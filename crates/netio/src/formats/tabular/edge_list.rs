//! Edge lists: an edge a row, of one network or of many.

use super::columns::{Columns, column_called, points, split_joined};
use super::dict::dict_value;
use super::draft::Draft;
use super::first_row::FirstRow;
use super::gaps::Gaps;
use super::headings::Headings;
use super::preamble::Preamble;
use super::rivals::Guess;
use super::{HeaderRule, Table};
use crate::backlog::Backlog;
use crate::builder::{Builder, weight};
use crate::collector::Collector;
use crate::error::{Fault, Parsed, counted, quoted};
use crate::format::Format;
use crate::formats::precedent::Tiebreak;
use crate::limits;
use crate::message::Hint;
use crate::names::Interner;
use crate::notes::Note;
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};
use crate::table::Row;
use crate::text::{is_missing, spelled_whole};

/// How each row is read.
struct Reader<'a, 'o> {
    table: &'a Table<'a>,
    choices: Choices<'o>,
    header: Option<&'a Row<'a>>,
    columns: &'a Columns,
    preamble: &'a Preamble,
    gaps: Gaps<'a>,
    /// Each wanted attribute, with its column unless it is to be found in NetworkX's dicts.
    attributes: Vec<(&'o str, Option<usize>)>,
    interaction: Option<usize>,
}

impl Table<'_> {
    /// `trusted` says that the user or the extension vouches for an edge list.
    pub fn read_edges(
        &self,
        choices: Choices,
        trusted: bool,
        tiebreak: Tiebreak,
    ) -> Parsed<Vec<RawNetwork>> {
        let (header, skipped) = self.header_and_title(choices);
        let (header, body) = (header.as_ref(), &self.sample[skipped..]);
        let preamble = self.preamble();
        let mut columns = Columns::of(header, body, choices, trusted)?;
        preamble.adjust(&mut columns, choices);
        let wanted = Collector::of(choices.of_edges()).wanted().into_iter();
        let reader = Reader {
            table: self,
            choices,
            header,
            columns: &columns,
            preamble: &preamble,
            gaps: Gaps::of(
                self.text,
                body,
                &[columns.source, columns.target],
                choices,
                Format::EdgeList,
            ),
            attributes: wanted.map(|name| (name, column_called(name, header))).collect(),
            interaction: header.and_then(|header| Headings::of(header).find("interaction")),
        };
        let found = reader.read_rows(skipped);

        let only =
            found.as_ref().ok().and_then(|(_, drafts)| <&[Draft; 1]>::try_from(&drafts[..]).ok());
        let mut doubt = None;
        if let (None, 0, Some([draft])) = (header, skipped, only) {
            match self.judge_first_row(draft, &columns, choices, trusted, tiebreak)? {
                FirstRow::Edge(note) => doubt = note,
                FirstRow::Header => {
                    let headed = Table { header_rule: HeaderRule::FirstRow, ..self.clone() };
                    return headed.read_edges(choices, trusted, tiebreak);
                }
            }
        }
        let mut rows = self.rows.clone();
        rows.skip(skipped)?;
        let guess = Guess { text: self.text, header, body, rows, columns: &columns };
        if let Err(fault) = guess.check(only.map(|[one]| (&one.builder.arcs[..], one.names.len())))
            && !(header.is_none() && tiebreak().reads_plainly)
        {
            return Err(fault);
        }

        let (ids, drafts) = found?;
        let titles = skipped
            - usize::from(header.is_some() && skipped > 0)
            - self.counts.map_or(0, |counts| counts.rows);
        let finish = |(at, mut draft): (u32, Draft)| {
            draft.builder.notes.add(Note::Title, if at == 0 { titles } else { 0 });
            doubt.iter().for_each(|&note| draft.builder.notes.add(note, true));
            let raw = reader.finish(draft)?;
            let name = columns.network.map_or("", |_| ids.name(at)).into();
            Ok(RawNetwork { name, ..raw })
        };
        (0..).zip(drafts).map(finish).collect()
    }
}

impl<'o> Reader<'_, 'o> {
    fn draft(&self, text: &str) -> Draft<'o> {
        let mut builder = Builder::new(self.preamble.listing);
        builder.edge_attributes = Collector::of(self.choices.of_edges());
        builder.zero_is_edge = self.columns.weight_is_guessed || self.preamble.has_ratings();
        let names = Interner::for_text(text);
        Draft { builder, names, backlog: Backlog::default(), lone_nodes: Vec::new(), rows: 0 }
    }

    /// The ids of the networks, and each one's draft.
    fn read_rows(&self, skipped: usize) -> Parsed<(Interner, Vec<Draft<'o>>)> {
        let (mut ids, mut drafts) = (Interner::for_text(""), Vec::new());
        if self.columns.network.is_none() {
            drafts.push(self.draft(self.table.text));
        }
        let mut rows = self.table.rows.clone();
        rows.skip(skipped)?;
        while let Some(row) = rows.next()? {
            // Files that were joined repeat their header.
            if self.header.is_some_and(|header| header.cells == row.cells) {
                continue;
            }
            let mut at = 0;
            if let Some(id) = self.columns.network.map(|column| row.cell(column)) {
                if is_missing(id) {
                    return Err(row.fault("the network's id is missing"));
                }
                let plain = id.strip_suffix(".0").filter(|id| spelled_whole(id).is_some());
                at = ids.node(plain.unwrap_or(id)) as usize;
                if at == drafts.len() {
                    if at > 0 && id.eq_ignore_ascii_case("total") {
                        return Err(row.fault("this is a row of totals, not an edge; remove it"));
                    }
                    limits::check_networks(at + 1)?;
                    drafts.push(self.draft(""));
                }
            }
            self.read_row(row, &mut drafts[at]).map_err(|fault| fault.on_line(row.line))?;
        }
        drafts
            .iter_mut()
            .for_each(|draft| draft.backlog.flush(&mut draft.names, &mut draft.builder));
        let first = drafts.first_mut().ok_or_else(|| Fault::new(crate::builder::EMPTY))?;
        first.builder.notes.add(Note::HashLines, rows.doubtful_comments);
        Ok((ids, drafts))
    }

    #[inline]
    fn read_row(&self, row: &Row, draft: &mut Draft) -> Parsed<()> {
        let Columns { source, target, widths, direction, .. } = *self.columns;
        let mut ends = [row.cell(source), row.cell(target)];
        if source == target {
            let kind = self.interaction.map(|column| row.cell(column));
            ends = split_joined(ends[0], kind).ok_or_else(|| {
                Fault::new(format!("{} is not of the form \"a (interaction) b\"", quoted(ends[0])))
            })?;
        } else if row.cells.len() == 1 && source == 0 {
            let node = draft.node(ends[0]);
            draft.lone_nodes.push((row.line as u32, node));
            return Ok(());
        }
        if ends[0].is_empty() || ends[1].is_empty() {
            let end = if ends[0].is_empty() { "source" } else { "target" };
            return Err(Fault::new(format!("the {end} is empty")));
        }
        if row.cells.len() < widths.0 || row.width() > widths.1 {
            return Err(odd_width(row, widths.1, self.header.is_some()));
        }
        draft.rows += 1;
        if is_missing(ends[0]) || is_missing(ends[1]) {
            let is_unweighed = self.columns.weight.is_some_and(|column| {
                ends.contains(&row.cell(column)) && is_missing(row.cell(column))
            });
            let absent = ends.map(|end| is_unweighed && is_missing(end) || self.gaps.is_gap(end));
            if absent != [false; 2] {
                ends.iter().zip(absent).filter(|end| !end.1).for_each(|end| _ = draft.node(end.0));
                draft.builder.notes.add(Note::MissingEnds, true);
                return Ok(());
            }
        }
        if let Some(directed) = direction.and_then(|column| points(row.cell(column))) {
            draft.builder.listing = Listing::Undirected;
            draft.builder.point(directed);
        }
        for &(name, column) in &self.attributes {
            let value =
                column.map_or_else(|| dict_value(row.cell(2), name), |c| Ok(Some(row.cell(c))));
            value?.map_or(Ok(()), |value| draft.builder.describe_edge(name, value))?;
        }
        let on_the_right = self.preamble.bipartite.then(|| format!("right {}", ends[1]));
        let ends = [ends[0], on_the_right.as_deref().unwrap_or(ends[1])];
        draft.backlog.add(ends, self.weight_in(row)?, &mut draft.names, &mut draft.builder);
        Ok(())
    }

    #[inline]
    fn weight_in(&self, row: &Row) -> Parsed<Option<f64>> {
        match self.columns.weight {
            Some(column) if self.columns.weight_is_guessed => {
                Ok(Some(weight(row.cell(column)).unwrap_or(f64::NAN)))
            }
            // Without a header, a row that stops short says nothing of a weight.
            Some(column) if column >= row.cells.len() && self.header.is_none() => Ok(None),
            Some(column) => weight(row.cell(column)).map(Some),
            None => dict_value(row.cell(2), "weight")?.map(weight).transpose(),
        }
    }

    fn finish(&self, mut draft: Draft) -> Parsed<RawNetwork> {
        if let (None, Some(promised)) = (self.choices.format(), self.preamble.edges)
            && draft.rows < promised
        {
            let found = draft.rows;
            return Err(Fault::new(format!(
                "the comment above promises {promised} edges, {found} found"
            ))
            .hint("; if that is meant, choose ", Hint::Format(Format::EdgeList)));
        }
        draft.builder.notes.add(Note::SimilarNames, draft.names.near_repeats());
        self.gaps.check(&draft.names, &mut draft.builder)?;
        self.table.check_lone_nodes(&draft)?;
        self.table.apply_counts(&mut draft)?;
        self.preamble.add_unlinked_nodes(&mut draft.names, self.table.text.len())?;
        let mut raw = draft.builder.finish_named(draft.names)?;
        self.preamble.replay(&mut raw);
        Ok(raw)
    }
}

fn odd_width(row: &Row, expected: usize, has_header: bool) -> Fault {
    let found = counted(row.width(), "field");
    if has_header {
        return Fault::new(format!("{found}, but the header has {expected}"));
    }
    Fault::new(format!("{found}, but other lines have {expected}"))
        .hint("; if that is meant, choose ", Hint::Format(Format::AdjacencyList))
        .hint(" (a node and its neighbours) or ", Hint::Format(Format::EdgeList))
        .then(" (an edge and extra columns)")
}
