//! Pictures and reports for network automata.
