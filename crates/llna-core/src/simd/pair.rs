//! Two vectors that act as one.

use super::Bits;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Pair<V>([V; 2]);

macro_rules! on_both_halves {
    ($($method:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
        }
    )*};
}

impl<V: Bits> Bits for Pair<V> {
    type Line = V::Line;

    on_both_halves!(and, or, xor, without);

    #[inline(always)]
    fn ones() -> Self {
        Self([V::ones(); 2])
    }

    #[inline(always)]
    fn apart(work: impl FnOnce()) {
        V::apart(work);
    }
}
