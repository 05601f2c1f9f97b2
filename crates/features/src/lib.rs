//! Feature vectors of networks from Life-like automata and from structure.
