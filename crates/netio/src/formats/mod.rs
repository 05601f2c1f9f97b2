//! Chooses the parser for a text.

mod declared;
mod gexf;
mod gml;
mod graph6;
mod graphml;
mod json;
mod lgl;
mod matrix_market;
pub(crate) mod numpy;
mod pajek;
pub(crate) mod precedent;
mod sbml;
mod sif;
mod signature;
pub(crate) mod tabular;
mod unread;
pub(crate) mod xml;

use self::precedent::Tiebreak;
use self::tabular::{Table, node_table};
use crate::builder::EMPTY;
use crate::error::{Fault, Parsed};
use crate::format::{Format, split_file_name};
use crate::options::Choices;
use crate::raw::RawNetwork;
use crate::table::Lines;

/// Every network in `text`, the content of the file called `file_name`; at least one.
pub(crate) fn read(
    text: &str,
    file_name: &str,
    choices: Choices,
    tiebreak: Tiebreak,
) -> Parsed<Vec<RawNetwork>> {
    if text.trim_start().is_empty() {
        return Err(Fault::new(EMPTY));
    }
    let format = format_of(text, file_name, choices)?;
    let (text, nodes) = match format {
        None | Some(Format::EdgeList | Format::Sif) => node_table::split(text),
        _ => (text, None),
    };
    let one = |network: Parsed<RawNetwork>| Ok(vec![network?]);
    let mut networks = match format {
        None if graph6::fits(text) => graph6::read(text),
        None => Table::new(text)?.read_as_it_looks(choices, tiebreak),
        Some(Format::EdgeList) => Table::new(text)?.read_edge_list(choices, tiebreak),
        Some(Format::Counted) => Table::new(text)?.counted()?.read_edge_list(choices, tiebreak),
        Some(Format::Ncol) => Table::ncol(text)?.read_edge_list(choices, tiebreak),
        Some(Format::AdjacencyList) => one(Table::new(text)?.read_adjacency_list(choices)),
        Some(Format::Matrix) => one(Table::new(text)?.read_matrix(choices)),
        Some(Format::TwoMode) => one(Table::new(text)?.read_two_modes()),
        Some(Format::MatrixMarket) => one(matrix_market::read(text, choices)),
        Some(Format::NumPy) => Err(Fault::new("this is text, not a NumPy array")),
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
    if networks.is_empty() {
        return Err(Fault::new("the file holds no graph"));
    }
    if let Some(nodes) = nodes {
        let above = |fault: Fault| fault.below(Lines::new(text).count());
        node_table::join(&mut networks, nodes, choices).map_err(above)?;
    }
    Ok(networks)
}

/// The user's choice, the text's own word or the extension. `None` leaves it to a table's shape.
fn format_of(text: &str, file_name: &str, choices: Choices) -> Parsed<Option<Format>> {
    let declared = signature::format_of(text)?;
    let (stem, extension) = split_file_name(file_name);
    let by_extension = Format::of_extension(&extension)
        // People also give `.net` to plain edge lists.
        .filter(|&format| format != Format::Pajek || text.contains('*'));
    let has_columns = !choices.columns().is_empty();
    let format = match (choices.format(), declared, by_extension) {
        (Some(Format::TwoMode), Some(Format::MatrixMarket), _) => declared,
        (Some(format), ..) | (None, Some(format), _) => return Ok(Some(format)),
        (None, None, None | Some(Format::Sif)) if has_columns => Some(Format::EdgeList),
        (None, None, format) => format,
    };
    if matches!(format, None | Some(Format::EdgeList)) {
        let ending =
            stem.rsplit_once('.').filter(|_| extension.is_empty() && !stem.starts_with("out."));
        unread::check_rest(text, ending.map_or("", |(_, ending)| ending))?;
    }
    Ok(format)
}
