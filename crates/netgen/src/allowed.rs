//! What may be asked for. Both the checks and their messages go by these.

/// The most edges that a generator may be asked for.
pub const MAX_EDGES: usize = 1 << 30;

pub(crate) const MODEL_NAMES: [&str; 7] =
    ["er", "ws", "ws-textbook", "ba", "ba-textbook", "dm", "geo"];
