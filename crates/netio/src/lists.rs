//! The small files that go with a dataset: lists and starts.

use std::path::Path;

use crate::error::{Fault, Result, counted, quoted, some_of};
use crate::network::Network;
use crate::table::keyed::choice::STATE;
use crate::table::keyed::{self, Query, Sheet};
use crate::table::{Dialect, Lines};
use crate::text::{number_or_truth, parse_file};

/// Reads one item a line, each with its line number from 1.
///
/// Blank lines and `#` comments are skipped. The quotes and empty cells that a spreadsheet adds are
/// removed; commas and spaces inside an item stay.
pub fn read_list(path: impl AsRef<Path>) -> Result<Vec<(usize, String)>> {
    let item = |(number, line): (usize, &str)| {
        let item = line.split(" #").next().unwrap_or(line);
        let item = item.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let item = item.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(item);
        (!item.is_empty() && !Dialect::BLANKS.is_comment(line))
            .then(|| (number, item.trim().into()))
    };
    parse_file(path.as_ref(), |text| {
        let items: Vec<_> = Lines::new(text).filter_map(item).collect();
        if items.is_empty() { Err(Fault::new("the file is empty")) } else { Ok(items) }
    })
}

/// Reads a start for `network` from rows of `node state`: whether each node is alive.
///
/// Every node needs a state, which is 0 or 1 (or false or true, dead or alive).
pub fn read_start(path: impl AsRef<Path>, network: &Network) -> Result<Vec<bool>> {
    let names = &network.node_names;
    let query = Query {
        key_noun: "node",
        role: &STATE,
        id: None,
        columns: &[],
        by_parts: false,
        key_first: true,
        count: names.len(),
        find: &|name| names.find(name),
    };
    parse_file(path.as_ref(), |text| {
        let no_match = || keyed::no_match(text, &query, &names.iter().next().unwrap_or_default());
        let answer = Sheet::keyed(text, &query)?.ok_or_else(no_match)?.answer(&query)?;
        if let Some((line, name)) = answer.unknown.first() {
            return Err(Fault::at(*line, format!("{} has no node {}", network.name, quoted(name))));
        }
        let cells = &answer.columns[0].1;
        let given = cells.iter().map(|cell| Some(cell).filter(|cell| !cell.is_empty())).collect();
        let states = answer.by_thing(names.len(), given)?;
        let lacking = states.iter().zip(names.iter()).filter(|(value, _)| value.is_none());
        let lacking: Vec<_> = lacking.map(|(_, name)| name).collect();
        if !lacking.is_empty() {
            let count = counted(lacking.len(), "node");
            return Err(Fault::new(format!(
                "no state is given for {count}: {}",
                some_of(&lacking)
            )));
        }
        let mut alive = vec![false; names.len()];
        for (&(node, line, _), text) in answer.rows.iter().zip(cells) {
            alive[node] |= match (number_or_truth(text), text.to_lowercase().as_str()) {
                (Some(0.0), _) | (_, "dead" | "") => false,
                (Some(1.0), _) | (_, "alive") => true,
                _ => {
                    return Err(Fault::at(
                        line,
                        format!("the state {} is not 0 or 1", quoted(text)),
                    ));
                }
            };
        }
        Ok(alive)
    })
}
