#![doc = include_str!("../README.md")]

pub mod archive;
mod atomic;
mod backlog;
mod blocks;
mod builder;
mod cells;
mod collector;
mod database;
mod dataset;
mod direction;
mod error;
mod features;
mod format;
mod formats;
pub mod limits;
mod lists;
mod message;
mod molecules;
mod names;
mod naming;
mod network;
mod notes;
mod npy;
mod options;
mod pair;
mod raw;
mod read;
mod side_table;
mod simplify;
mod splits;
mod spreadsheet;
mod table;
mod targets;
mod text;
mod write;

pub use atomic::{AtomicFile, write_atomically};
pub use collector::{Collector as AttributeCollector, node_label};
pub use database::{DatabaseWriter, EncodedGraph, read_fingerprint};
pub use dataset::{Dataset, DatasetOptions, is_authors_layout};
pub use direction::are_directed;
pub use error::{Error, Result};
pub use features::{
    FeatureTable, FeatureWriter, is_features_table, read_feature_columns, read_features,
    read_features_with,
};
pub use format::{Format, UnknownFormat};
pub use lists::{read_list, read_start};
pub use message::{Hint, Message, Wording};
pub use names::NodeNames;
pub use network::Network;
pub use notes::Notes;
pub use options::{ReadOptions, TensorLayout};
pub use raw::{Arcs, Attributes, InvalidNetwork, Listing, RawNetwork};
pub use read::{read_graph, read_graphs};
pub use side_table::read_groups;
pub use splits::{Split, read_splits};
pub use spreadsheet::spreadsheet_text;
pub use targets::{Target, TargetKind, Targets};
pub use write::write_edge_list;
