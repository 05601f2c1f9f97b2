//! Feature vectors of networks from Life-like automata and from structure.

mod bank;
mod structural;

pub use bank::Bank;
pub use structural::Structural;
