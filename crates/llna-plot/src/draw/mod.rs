//! What the pictures are made of.

pub(crate) mod axes;
pub(crate) mod canvas;
pub(crate) mod colour;
pub(crate) mod numbers;
pub(crate) mod raster;
pub(crate) mod text;
