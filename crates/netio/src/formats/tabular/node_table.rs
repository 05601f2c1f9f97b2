//! Joins a table of nodes to the edges, as Gephi, Cytoscape and Pathway Commons export the two.

use std::borrow::Cow;
use std::cmp::Reverse;

use memchr::memmem;

use super::Table;
use super::columns::column_called;
use super::headings::Headings;
use crate::collector::Collector;
use crate::error::{Fault, Parsed};
use crate::limits;
use crate::names::{Aliases, Interner, NodeNames};
use crate::notes::Note;
use crate::options::Choices;
use crate::raw::{Arcs, RawNetwork};
use crate::table::{Dialect, Lines, Row, RowReader};
use crate::text::spelled_whole;

/// The edges of a text, and any table of nodes that follows them after a blank line.
pub(crate) fn split(text: &str) -> (&str, Option<&str>) {
    let first_line = Lines::new(text).next().map_or(0, |(_, line)| line.len());
    let blank_line = match text.as_bytes()[first_line..] {
        [b'\r', b'\n', ..] => "\n\r\n",
        [b'\r', ..] => "\r\r",
        _ => "\n\n",
    };
    let starts = memmem::find_iter(text.as_bytes(), blank_line).map(|at| at + blank_line.len());
    let heads_nodes = |&start: &usize| {
        let line = Lines::new(&text[start..]).next().map_or("", |(_, line)| line);
        let describes = |row: &Row| Headings::of(row).describe_nodes();
        line.starts_with(|c: char| c.is_alphabetic() || c == '"')
            && RowReader::new(line, Dialect::of(line))
                .next()
                .is_ok_and(|row| row.is_some_and(describes))
            && Lines::new(&text[..start])
                .filter(|(_, line)| line.contains([',', ';', '\t']))
                .nth(1)
                .is_some()
    };
    match starts.take(64).find(heads_nodes) {
        Some(start) => (&text[..start], Some(&text[start..])),
        None => (text, None),
    }
}

/// A name as both tables have it, though one may hold `2` and the other `2.0`.
fn plain(name: &str) -> Cow<'_, str> {
    match name.contains(['.', '+']).then(|| spelled_whole(name)).flatten() {
        Some(number) => number.to_string().into(),
        None => name.into(),
    }
}

fn index_of(names: &NodeNames) -> Interner {
    let mut index = Interner::for_text("");
    names.iter().for_each(|name| _ = index.node(&plain(&name)));
    index
}

/// Gives `networks` the nodes and attributes in the table `text`.
pub(crate) fn join(networks: &mut Vec<RawNetwork>, text: &str, choices: Choices) -> Parsed<()> {
    let table = Table::new(text)?;
    let mut rows = table.rows.clone().into_vec()?;
    let linked = index_of(&networks[0].nodes);
    let names_a_node = |row: &Row| row.filled().any(|cell| linked.find(&plain(cell)).is_some());
    let has_key = |row: &Row| {
        (0..row.width().min(256)).any({
            let headings = Headings::of(row);
            move |column| headings.is_key(column)
        })
    };
    let above = rows.iter().take(8).take_while(|row| !names_a_node(row)).count();
    let is_wide = |row: &Row| {
        row.filled().count() > 1 && !row.filled().any(|cell| spelled_whole(cell).is_some())
    };
    let header_at =
        (rows[..above].iter().position(has_key)).or_else(|| rows[..above].iter().position(is_wide));
    let mut header = header_at.and_then(|at| rows.drain(..=at).next_back()).unwrap_or_default();
    // R's write.table gives the row names no heading.
    if header_at.is_some() && rows.iter().all(|row| row.cells.len() == header.cells.len() + 1) {
        header.cells.insert(0, "".into());
    }
    let headings = Headings::of(&header);

    let merit = |&column: &usize| {
        let found = rows.iter().filter_map(|row| linked.find(&plain(row.cell(column))));
        let found: foldhash::HashSet<u32> = found.collect();
        (found.len(), Reverse(headings.rank_as_key(column)), Reverse(column))
    };
    let width = rows.first().map_or(0, |row| row.cells.len()).min(256);
    let network = headings.network(&[]).filter(|_| !networks[0].name.is_empty());
    let key = (0..width).filter(|&column| Some(column) != network).max_by_key(merit);
    let Some(key) = key.filter(|key| 2 * merit(key).0 > linked.len()) else {
        return Err(Fault::new("no column of this table of nodes names the ends of the edges"));
    };
    let caption = headings.find("label name").filter(|&column| column != key);
    let joiner = Joiner { header: &header, key, caption, choices };

    let Some(network) = network else {
        if networks.len() > 1 {
            return Err(Fault::new(
                "the edges are of several networks, but this table of nodes does not say which each is in",
            ));
        }
        return joiner.join(&mut networks[0], rows.iter());
    };
    let mut ids = Interner::for_text("");
    networks.iter().for_each(|raw| _ = ids.node(&raw.name));
    let mut members = vec![Vec::new(); networks.len()];
    for row in &rows {
        let id = plain(row.cell(network));
        let at = ids.node(&id) as usize;
        if at == networks.len() {
            limits::check_networks(at + 1)?;
            let empty = RawNetwork::new(
                NodeNames::numbered(0, 0),
                Arcs::Pairs(Vec::new()),
                networks[0].listing,
            );
            networks.push(RawNetwork { name: id.into(), ..empty });
            members.push(Vec::new());
        }
        members[at].push(row);
    }
    networks.iter_mut().zip(members).try_for_each(|(raw, rows)| joiner.join(raw, rows.into_iter()))
}

struct Joiner<'a> {
    header: &'a Row<'a>,
    key: usize,
    caption: Option<usize>,
    choices: Choices<'a>,
}

impl Joiner<'_> {
    fn join<'a>(
        &self,
        raw: &mut RawNetwork,
        rows: impl Iterator<Item = &'a Row<'a>>,
    ) -> Parsed<()> {
        let mut names = index_of(&raw.nodes);
        let mut is_listed = vec![false; names.len()];
        let (mut found, mut captions) =
            (Collector::of(self.choices.of_nodes()), Aliases::default());
        let wanted = found.wanted().into_iter();
        let wanted: Vec<_> = wanted
            .filter_map(|name| Some((name, column_called(name, Some(self.header))?)))
            .collect();
        let mut count = 0;
        for row in rows.filter(|row| row.cells != self.header.cells) {
            count += 1;
            if row.cell(self.key).is_empty() {
                return Err(row.fault("the node's id is empty"));
            }
            let node = names.node(&plain(row.cell(self.key)));
            is_listed.get_mut(node as usize).into_iter().for_each(|listed| *listed = true);
            self.caption.iter().for_each(|&column| captions.give(node, row.cell(column)));
            for &(name, column) in &wanted {
                found
                    .set(node as usize, name, row.cell(column))
                    .map_err(|fault| fault.on_line(row.line))?;
            }
        }
        let unlisted = is_listed.iter().filter(|&&listed| !listed).count();
        if 3 * count > 4 * (names.len() - unlisted) {
            return Err(Fault::new(
                "this is named as a table of nodes, but it does not have one row a node",
            ));
        }
        let nodes: Vec<u32> = (0..names.len() as u32).collect();
        raw.notes.add(Note::UnlistedNodes, unlisted);
        raw.nodes = nodes.iter().map(|&node| names.name(node)).collect();
        (raw.captions, raw.node_attributes) = (captions.of(&nodes), found.finish());
        Ok(())
    }
}
