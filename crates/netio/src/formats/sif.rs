//! Cytoscape's SIF: a source, a kind of interaction and one or more targets a line.

use super::tabular::gaps::Gaps;
use crate::backlog::Backlog;
use crate::builder::Builder;
use crate::collector::Collector;
use crate::error::{Parsed, quoted};
use crate::format::Format;
use crate::message::Hint;
use crate::names::Interner;
use crate::notes::Note;
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};
use crate::table::{Dialect, RowReader, Separator};
use crate::text::is_one_of;

pub(super) fn read(text: &str, choices: Choices) -> Parsed<RawNetwork> {
    // One tab anywhere makes spaces part of the names.
    let has_tabs = text.lines().any(|line| line.trim().contains('\t'));
    let dialect =
        if has_tabs { Dialect::with(Separator::Byte(b'\t'), text) } else { Dialect::of(text) };
    let mut rows = RowReader::new(text, dialect);
    let has_header = rows.peek(1)?.first().is_some_and(|row| {
        is_one_of(row.cell(0), &["source", "from", "node1", "participanta"])
            && is_one_of(row.cell(2), &["target", "to", "node2", "participantb"])
    });
    rows.skip(usize::from(has_header))?;
    let sample = rows.peek(64)?;
    let gaps = Gaps::of(text, &sample, &[0, 2], choices, Format::Sif);
    let mut builder = Builder::new(Listing::Unstated);
    builder.edge_attributes = Collector::of(choices.of_edges());
    let (mut names, mut backlog) = (Interner::for_text(text), Backlog::default());
    while let Some(row) = rows.next()? {
        if row.cell(0).is_empty() {
            return Err(row.fault("the source is empty"));
        }
        if row.width() == 2 {
            return Err(row
                .fault(format!("the interaction {} has no target", quoted(row.cell(1))))
                .hint("; for an edge list, choose ", Hint::Format(Format::EdgeList)));
        }
        if row.width() == 1 || has_header && row.cell(2).is_empty() {
            backlog.flush(&mut names, &mut builder);
            names.node(row.cell(0));
        }
        // Under a header, further columns are attributes.
        let targets = row.texts().skip(2).take(if has_header { 1 } else { usize::MAX });
        for target in targets.filter(|target| !target.is_empty()) {
            if let absent @ ([true, _] | [_, true]) =
                [gaps.is_gap(row.cell(0)), gaps.is_gap(target)]
            {
                backlog.flush(&mut names, &mut builder);
                let ends = [row.cell(0), target].into_iter().zip(absent);
                ends.filter(|end| !end.1).for_each(|end| _ = names.node(end.0));
                builder.notes.add(Note::MissingEnds, true);
                continue;
            }
            builder.describe_edge("interaction", row.cell(1))?;
            backlog.add([row.cell(0), target], None, &mut names, &mut builder);
        }
    }
    backlog.flush(&mut names, &mut builder);
    gaps.check(&names, &mut builder)?;
    builder.finish_named(names)
}
