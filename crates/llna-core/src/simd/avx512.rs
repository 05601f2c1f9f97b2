//! The AVX-512 back end: Ice Lake, Zen 4 and later.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Bits, Bytes, Kernel, ONE_HOT, intrinsics};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vpopcntdq")
        && super::avx2::is_available()
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vpopcntdq,bmi1,bmi2,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run_bytes::<Avx512>()
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vpopcntdq,bmi1,bmi2,popcnt")]
#[inline(never)]
fn apart(work: impl FnOnce()) {
    work();
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Avx512(__m512i);

impl Bits for Avx512 {
    type Line = Self;

    intrinsics! {
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn apart(work: impl FnOnce()) -> () { apart(work) }
        fn ones() -> Self { Self(_mm512_set1_epi8(-1)) }
        fn full_add(self, a: Self, b: Self) -> (Self, Self) {
            // The carry is `a` where `a` and `b` agree, and the sum's opposite elsewhere. Taking
            // it from the sum lets both instructions overwrite an input, without a copy.
            let sum = _mm512_ternarylogic_epi64::<0x96>(self.0, a.0, b.0);
            (Self(sum), Self(_mm512_ternarylogic_epi64::<0xd4>(a.0, b.0, sum)))
        }
    }
}

impl Bytes for Avx512 {
    type Page = [__m512i; 4];

    intrinsics! {
        fn splat(byte: u8) -> Self { Self(_mm512_set1_epi8(byte as i8)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi8(self.0, other.0)) }
        fn look_up<const WIDE: bool>(page: &Self::Page, indices: Self) -> Self {
            let low = _mm512_permutex2var_epi8(page[0], indices.0, page[1]);
            if !WIDE {
                return Self(low);
            }
            let high = _mm512_permutex2var_epi8(page[2], indices.0, page[3]);
            Self(_mm512_mask_blend_epi8(_mm512_movepi8_mask(indices.0), low, high))
        }
        fn count_lanes(self, lanes: u64) -> Self {
            Self(_mm512_mask_sub_epi8(self.0, lanes, self.0, Self::ones().0))
        }
        fn count_shared(self, a: Self, b: Self) -> Self {
            self.count_lanes(_mm512_test_epi8_mask(a.0, b.0))
        }
        fn shared_lanes(self, other: Self) -> u64 { _mm512_test_epi8_mask(self.0, other.0) }
        fn one_hot(self) -> Self {
            let table = _mm512_broadcast_i32x4(bytemuck::cast(ONE_HOT));
            Self(_mm512_shuffle_epi8(table, _mm512_min_epu8(self.0, Self::splat(8).0)))
        }
        fn add_popcounts(self, bits: Self) -> Self {
            Self(_mm512_add_epi64(self.0, _mm512_popcnt_epi64(bits.0)))
        }
        fn sum_words(self) -> u64 { _mm512_reduce_add_epi64(self.0) as u64 }
    }
}
