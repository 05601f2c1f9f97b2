//! LGL: `# name` starts a node, and each line below it is a neighbour with perhaps a weight.

use crate::builder::{Builder, weight};
use crate::error::{Fault, Parsed};
use crate::names::Interner;
use crate::raw::{Listing, RawNetwork};
use crate::table::Lines;

pub(super) fn read(text: &str) -> Parsed<RawNetwork> {
    let mut builder = Builder::new(Listing::Unstated);
    let mut names = Interner::for_text(text);
    let mut head = None;
    for (number, line) in Lines::new(text) {
        let mut words = line.split_ascii_whitespace();
        match (head, [words.next(), words.next(), words.next()]) {
            (_, [None, ..]) => {}
            (_, [Some("#"), Some(name), None]) => head = Some(names.node(name)),
            (Some(head), [Some(name), value, None]) if name != "#" => {
                let value = value.map(weight).transpose().map_err(|fault| fault.on_line(number))?;
                builder.edge(head, names.node(name), value);
            }
            _ => {
                let cause = "expected \"# name\", or below that a neighbour and perhaps a weight";
                return Err(Fault::at(number, cause));
            }
        }
    }
    builder.finish_named(names)
}
