//! Tables of features: a row a network, with the columns `graph`, `class` and the features.

mod cells;
mod npz;
mod read;
mod write;

pub use self::read::{
    FeatureTable, is_features_table, read_feature_columns, read_features, read_features_with,
};
pub use self::write::FeatureWriter;
