//! Reads and writes graph files and labelled datasets of networks.
