//! Feature vectors of networks from Life-like automata and from structure.

mod structural;

pub use structural::Structural;
