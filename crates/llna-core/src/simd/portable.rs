//! The portable back end: 128 bits in the baseline vector registers of each target.

use wide::u64x2;

use super::Bits;
use super::pair::Pair;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Portable(u64x2);

impl Bits for Portable {
    type Line = Pair<Pair<Self>>;

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(never)]
    fn apart(work: impl FnOnce()) {
        work();
    }

    #[inline(always)]
    fn ones() -> Self {
        Self(!u64x2::splat(0))
    }
}
