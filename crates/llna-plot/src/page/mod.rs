//! What the pages have in common. They load nothing and run no script.

pub(crate) mod frame;
pub(crate) mod markup;
pub(crate) mod table;
