//! A network, coloured by the scores of its nodes and edges.

pub(crate) mod data;
pub(crate) mod drawing;
mod focus;
mod labels;
mod layout;
