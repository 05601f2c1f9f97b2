//! Chooses the parser for a text.

mod declared;
mod gexf;
mod gml;
mod graph6;
mod graphml;
mod json;
mod lgl;
mod matrix_market;
mod pajek;
mod sbml;
mod sif;
mod signature;
pub(crate) mod tabular;
mod xml;

use self::tabular::Table;
use crate::builder::EMPTY;
use crate::error::{Fault, Parsed};
use crate::format::Format;
use crate::options::Choices;
use crate::raw::RawNetwork;

/// Says how the like files of a dataset are read. It is asked only about a doubtful file.
pub(crate) type Tiebreak<'a> = &'a dyn Fn() -> Option<Format>;

/// Every network in `text`, unnamed; at least one.
pub(crate) fn read(
    text: &str,
    extension: &str,
    choices: Choices,
    tiebreak: Tiebreak,
) -> Parsed<Vec<RawNetwork>> {
    if text.trim_start().is_empty() {
        return Err(Fault::new(EMPTY));
    }
    let declared = signature::format_of(text)?;
    let by_extension = Format::of_extension(extension)
        // People also give `.net` to plain edge lists.
        .filter(|&format| format != Format::Pajek || text.contains('*'));
    let one = |network: Parsed<RawNetwork>| Ok(vec![network?]);
    let networks = match choices.format().or(declared).or(by_extension) {
        None if graph6::fits(text) => graph6::read(text),
        None => one(Table::new(text)?.read_as_it_looks(choices, tiebreak)),
        Some(Format::EdgeList) => one(Table::new(text)?.read_edge_list(choices)),
        Some(Format::AdjacencyList) => one(Table::new(text)?.read_adjacency_list(choices)),
        Some(Format::Matrix) => one(Table::new(text)?.read_matrix(choices)),
        Some(Format::Ncol) => one(Table::ncol(text)?.read_edge_list(choices)),
        Some(Format::MatrixMarket) => one(matrix_market::read(text, choices)),
        Some(Format::GraphMl) => graphml::read(text, choices),
        Some(Format::Gexf) => one(gexf::read(text, choices)),
        Some(Format::Gml) => gml::read(text, choices),
        Some(Format::Pajek) => pajek::read(text, choices),
        Some(Format::Graph6 | Format::Sparse6) => graph6::read(text),
        Some(Format::Json) => json::read(text, choices),
        Some(Format::Sif) => one(sif::read(text, choices)),
        Some(Format::Lgl) => one(lgl::read(text)),
        Some(Format::Sbml) => one(sbml::read(text, choices)),
    }?;
    if networks.is_empty() { Err(Fault::new("the file holds no graph")) } else { Ok(networks) }
}
