//! Classifies whole networks with Life-like network automata.
