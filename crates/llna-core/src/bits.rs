//! Moving bits between layouts.

/// One bit for each byte, which is 0 or 1.
#[inline]
pub(crate) fn pack(states: &[u8; 64]) -> u64 {
    // The product gathers the lowest bit of each byte in its top byte.
    let byte =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    states.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | byte(eight))
}

/// One byte, 0 or 1, for each bit.
#[inline]
pub(crate) fn unpack(bits: u8) -> [u8; 8] {
    // Each byte of the product keeps one bit of its copy, which the sum carries to the top.
    let kept = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    ((kept + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101).to_le_bytes()
}

/// Transposes a square of bits by swapping ever smaller off-diagonal blocks.
#[inline]
pub(crate) fn transpose(square: &mut [u64; 64]) {
    let mut low_halves = u64::MAX;
    for width in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << width;
        for block in square.chunks_exact_mut(2 * width) {
            let (upper, lower) = block.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> width ^ *lower) & low_halves;
                *upper ^= change << width;
                *lower ^= change;
            }
        }
    }
}
