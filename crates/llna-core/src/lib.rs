//! Life-like cellular automata on networks, with SIMD kernels.
