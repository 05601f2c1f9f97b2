//! What the start of a text says that it is.

use crate::error::{Fault, Parsed, quoted};
use crate::format::Format;
use crate::table::Lines;

/// What lies in place of a file that never arrived, by how it starts.
const STAND_INS: [(&str, &str); 5] = [
    ("<!doctype html", "an HTML page, not a graph; did a download fail?"),
    ("<html", "an HTML page, not a graph; did a download fail?"),
    ("404: not found", "a server's error message, not a graph; did a download fail?"),
    ("404 not found", "a server's error message, not a graph; did a download fail?"),
    ("version https://git-lfs", "a Git LFS pointer, not a graph; run git lfs pull"),
];
const XML_ROOTS: [(&str, Format); 3] =
    [("graphml", Format::GraphMl), ("gexf", Format::Gexf), ("sbml", Format::Sbml)];

/// The format that a text declares, which outranks its extension.
pub(super) fn format_of(text: &str) -> Parsed<Option<Format>> {
    let start = text.trim_start();
    let head = start[..start.floor_char_boundary(1024)].to_ascii_lowercase();
    if let Some((_, what)) = STAND_INS.iter().find(|(mark, _)| head.starts_with(mark)) {
        return Err(Fault::new(format!("this is {what}")));
    }
    // Names such as <http://example.org/a> also start with a bracket.
    if head.starts_with('<') && !head.split(['>', ' ']).next().is_some_and(|tag| tag.contains('/'))
    {
        let root = super::xml::root_name(start).unwrap_or_default().to_ascii_lowercase();
        return match XML_ROOTS.into_iter().find(|(name, _)| *name == root) {
            Some((_, format)) => Ok(Some(format)),
            None if root == "html" => Err(Fault::new(format!("this is {}", STAND_INS[0].1))),
            None if head.starts_with("<?xml") || head.contains("</") => Err(Fault::new(format!(
                "this is XML of the kind {}, but not GraphML, GEXF or SBML",
                quoted(&root)
            ))),
            None => Ok(None),
        };
    }
    let lines = Lines::new(&head).map(|(_, line)| line.trim());
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with(['#', '%']));
    let first = lines.next().unwrap_or("");
    let opens_gml = ["graph", "creator", "version"].iter().any(|key| first.starts_with(key))
        && head.split_once('[').is_some_and(|(keys, _)| keys.trim_end().ends_with("graph"));
    let opens_json = head.trim_start_matches(['[', ' ', '\t', '\r', '\n']).strip_prefix('{');
    let signs = [
        (
            head.starts_with("%%matrixmarket") || head.starts_with("%matrixmarket"),
            Format::MatrixMarket,
        ),
        (head.starts_with(">>graph6<<") || head.starts_with(">>digraph6<<"), Format::Graph6),
        (head.starts_with(">>sparse6<<"), Format::Sparse6),
        (first.starts_with("*vertices") || first.starts_with("*network"), Format::Pajek),
        (opens_json.is_some_and(|rest| rest.trim_start().starts_with('"')), Format::Json),
        (opens_gml, Format::Gml),
    ];
    super::unread::check_start(&head)?;
    Ok(signs.into_iter().find(|(fits, _)| *fits).map(|(_, format)| format))
}
