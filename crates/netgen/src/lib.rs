//! Seeded random network generators: ER, WS, BA, DM, geographic, noise.
