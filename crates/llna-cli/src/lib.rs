//! The llna command: classifies whole networks with Life-like network automata.
