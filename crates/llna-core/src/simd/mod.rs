//! The vector operations that the kernels are written in, and the choice among their back ends.
//!
//! The back ends' types are private to this module and reach a kernel only through
//! [`CpuPath::run`], after the CPU was found to have their instructions. Kernels must be
//! `#[inline(always)]` down to these operations, to be compiled with those instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod counter;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pair;
mod portable;

use std::sync::LazyLock;

use bytemuck::Pod;
pub(crate) use counter::{BATCH, Counters, add_batch, add_numbers, bit_width};

/// A vector of bits.
pub(crate) trait Bits: Pod {
    /// As many of these as hold 512 bits.
    type Line: Bits;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn ones() -> Self;

    /// Runs `work` in a function of its own, where a hot loop has all the registers to itself.
    fn apart(work: impl FnOnce());

    #[inline(always)]
    fn zero() -> Self {
        Self::zeroed()
    }

    /// The sum and the carry of three bits.
    #[inline(always)]
    fn full_add(self, a: Self, b: Self) -> (Self, Self) {
        let odd = a.xor(b);
        (self.xor(odd), a.and(b).or(self.and(odd)))
    }
}

/// A vector of bytes, one a node.
pub(crate) trait Bytes: Bits {
    /// The bytes that [`Bytes::look_up`] reaches.
    type Page: Pod;

    fn splat(byte: u8) -> Self;
    fn add(self, other: Self) -> Self;
    /// The byte of `page` at each index; unless `WIDE`, indices stay in its first half.
    fn look_up<const WIDE: bool>(page: &Self::Page, indices: Self) -> Self;
    /// Adds 1 in each lane where `a` and `b` share a bit.
    fn count_shared(self, a: Self, b: Self) -> Self;
    /// Adds 1 in each lane whose bit of `lanes` is set.
    fn count_lanes(self, lanes: u64) -> Self;
    /// One bit for each lane where `self` and `other` share a bit.
    fn shared_lanes(self, other: Self) -> u64;
    /// `1 << byte` in each lane, or 0 for a byte above 7.
    fn one_hot(self) -> Self;
    /// Adds the set bits of each 64-bit word of `bits` to that word of `self`.
    fn add_popcounts(self, bits: Self) -> Self;
    fn sum_words(self) -> u64;
}

/// Work that is written once for all back ends.
pub(crate) trait Kernel: Sized {
    type Output;

    /// Runs where only bitwise operations are at hand.
    fn run_bits<V: Bits>(self) -> Self::Output;

    /// Runs where byte shuffles are at hand too.
    #[inline(always)]
    fn run_bytes<V: Bytes>(self) -> Self::Output {
        self.run_bits::<V>()
    }
}

/// An instruction set that this CPU can run the kernels with. All give the same results.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CpuPath(Backend);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
}

impl CpuPath {
    /// Every path that this CPU can run, fastest first.
    pub fn available() -> Vec<Self> {
        let backends = [
            #[cfg(target_arch = "x86_64")]
            avx512::is_available().then_some(Backend::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::is_available().then_some(Backend::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::is_available().then_some(Backend::Neon),
            Some(Backend::Portable),
        ];
        backends.into_iter().flatten().map(Self).collect()
    }

    /// The fastest path, or the available one that the `LLNA_CPU` environment variable names.
    pub fn best() -> Self {
        static BEST: LazyLock<CpuPath> = LazyLock::new(|| {
            let (paths, wanted) = (CpuPath::available(), std::env::var("LLNA_CPU").ok());
            *paths.iter().find(|path| Some(path.name()) == wanted.as_deref()).unwrap_or(&paths[0])
        });
        *BEST
    }

    /// `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => "avx2",
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => "neon",
            Backend::Portable => "portable",
        }
    }

    #[allow(unsafe_code)]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` makes a path, and it checked for these instructions.
            Backend::Avx512 => unsafe { avx512::run(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Backend::Avx2 => unsafe { avx2::run(kernel) },
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => neon::run(kernel),
            Backend::Portable => kernel.run_bits::<portable::Portable>(),
        }
    }
}

/// Defines methods whose bodies are intrinsics of the back end that they belong to.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident $(<const $flag:ident: bool>)? ($($arguments:tt)*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<const $flag: bool>)? ($($arguments)*) -> $output {
            // SAFETY: the back end's type is used only below its `run`, whose caller checked for
            // these instructions, and none of them touches memory.
            unsafe { $body }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use intrinsics;

/// A byte shuffle of this table is `one_hot` for indices up to 8.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
const ONE_HOT: u128 = 0x8040_2010_0804_0201;
