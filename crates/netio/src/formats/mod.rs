//! Chooses the parser for a text.

pub(crate) mod tabular;

use self::tabular::Table;
use crate::error::{Fault, Parsed};
use crate::format::Format;
use crate::network::{Network, ReadOptions};
use crate::table::Lines;

/// Says how the like files of a dataset are read. It is asked only about a doubtful file.
pub(crate) type Tiebreak<'a> = &'a dyn Fn() -> Option<Format>;

/// Every network in `text`, unnamed.
pub(crate) fn read(
    text: &str,
    extension: &str,
    options: &ReadOptions,
    tiebreak: Tiebreak,
) -> Parsed<Vec<Network>> {
    let by_content = by_signature(text)?;
    let network = match options.format.or(by_content).or(Format::of_extension(extension)) {
        None => Table::new(text)?.read_as_it_looks(options, tiebreak),
        Some(Format::EdgeList) => Table::new(text)?.read_edge_list(options),
        Some(Format::AdjacencyList) => Table::new(text)?.read_adjacency_list(options),
        Some(Format::Matrix) => Table::new(text)?.read_matrix(options),
        Some(Format::Ncol) => Table::ncol(text)?.read_edge_list(options),
        Some(other) => Err(Fault::new(format!("{other} cannot be read yet"))),
    };
    Ok(vec![network?])
}

/// The format that a text declares by how it starts, which outranks its extension.
fn by_signature(text: &str) -> Parsed<Option<Format>> {
    let start = text.trim_start();
    let head = start[..start.floor_char_boundary(4096)].to_ascii_lowercase();
    if head.starts_with('<') {
        let has =
            |tag: &str| head.contains(&format!("<{tag}")) || head.contains(&format!(":{tag} "));
        let roots = [("graphml", Format::GraphMl), ("gexf", Format::Gexf), ("sbml", Format::Sbml)];
        if has("html") && !roots.iter().any(|(tag, _)| has(tag))
            || head.starts_with("<!doctype html")
        {
            return Err(Fault::new("this is an HTML page, not a graph; did a download fail?"));
        }
        if let Some((_, format)) = roots.into_iter().find(|(tag, _)| has(tag)) {
            return Ok(Some(format));
        }
    }
    if head.starts_with("version https://git-lfs") {
        return Err(Fault::new("this is a Git LFS pointer, not a graph; run git lfs pull"));
    }
    let mut lines = Lines::new(&head).map(|(_, line)| line.trim());
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(['#', '%'])).unwrap_or("");
    let mut words = head.split(['[', ']']).next().unwrap_or("").split_ascii_whitespace();
    let opens_gml = head.contains('[')
        && words.next_back() == Some("graph")
        && ["graph", "creator", "version"].iter().any(|key| first.starts_with(key));
    let compact: String = head.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    Ok(match () {
        _ if head.trim_start_matches('%').trim_start().starts_with("matrixmarket") => {
            Some(Format::MatrixMarket)
        }
        _ if head.starts_with(">>graph6<<") => Some(Format::Graph6),
        _ if head.starts_with(">>sparse6<<") => Some(Format::Sparse6),
        _ if first.starts_with("*vertices") || first.starts_with("*network") => Some(Format::Pajek),
        _ if compact.starts_with("{\"") || compact == "[{\"" => Some(Format::Json),
        _ if opens_gml => Some(Format::Gml),
        _ => None,
    })
}
