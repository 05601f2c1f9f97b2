#![doc = include_str!("../README.md")]

mod atomic;
mod backlog;
mod builder;
mod cells;
mod collector;
mod database;
mod dataset;
mod error;
mod features;
mod format;
mod formats;
pub mod limits;
mod lists;
mod message;
mod names;
mod naming;
mod network;
mod notes;
mod options;
mod raw;
mod read;
mod simplify;
mod table;
mod text;

pub use atomic::{AtomicFile, write_atomically};
pub use collector::node_label;
pub use database::{DatabaseWriter, EncodedGraph, read_fingerprint};
pub use dataset::{Dataset, DatasetOptions, is_authors_layout, read_groups};
pub use error::{Error, Result};
pub use features::{
    FeatureTable, FeatureWriter, is_features_table, read_features, spreadsheet_text,
};
pub use format::{Format, UnknownFormat};
pub use formats::tabular::edge_list::write_edge_list;
pub use lists::{read_list, read_splits, read_start};
pub use message::{Hint, Message, Wording};
pub use names::NodeNames;
pub use network::Network;
pub use notes::Notes;
pub use options::ReadOptions;
pub use raw::{Arcs, Attributes, InvalidNetwork, Listing, RawNetwork};
pub use read::{read_graph, read_graphs};
