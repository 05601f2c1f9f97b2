//! The tests of `llna-features`.

mod bank;
mod bank_data;
mod golden;
mod large;
mod names;
mod structural;
mod tep_measures;
