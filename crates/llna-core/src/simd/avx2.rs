//! The AVX2 back end.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::pair::Pair;
use super::{Bits, Bytes, Kernel, ONE_HOT, intrinsics};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run_bytes::<Avx2>()
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[inline(never)]
fn apart(work: impl FnOnce()) {
    work();
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Avx2(__m256i);

const NIBBLE_POPCOUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl Avx2 {
    intrinsics! {
        fn shuffle(self, table: __m128i) -> Self {
            Self(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), self.0))
        }
    }
}

impl Bits for Avx2 {
    type Line = Pair<Self>;

    intrinsics! {
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn apart(work: impl FnOnce()) -> () { apart(work) }
        fn ones() -> Self { Self(_mm256_set1_epi8(-1)) }
    }
}

impl Bytes for Avx2 {
    type Page = [__m128i; 2];

    intrinsics! {
        fn splat(byte: u8) -> Self { Self(_mm256_set1_epi8(byte as i8)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi8(self.0, other.0)) }
        fn look_up<const WIDE: bool>(page: &Self::Page, indices: Self) -> Self {
            let low = indices.shuffle(page[0]);
            if !WIDE {
                return low;
            }
            // Indices of the first half turn negative here, and a shuffle gives 0 for those.
            let correction = _mm_xor_si128(page[0], page[1]);
            low.xor(indices.add(Self::splat(16u8.wrapping_neg())).shuffle(correction))
        }
        fn count_shared(self, a: Self, b: Self) -> Self {
            self.add(Self(_mm256_min_epu8(a.and(b).0, Self::splat(1).0)))
        }
        fn count_lanes(self, lanes: u64) -> Self {
            const EACH_BYTE: i64 = 0x0101_0101_0101_0101;
            let byte_of_lane = Self(_mm256_setr_epi64x(0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE));
            let bytes = byte_of_lane.shuffle(_mm_set1_epi32(lanes as i32));
            self.count_shared(bytes, Self(_mm256_set1_epi64x(ONE_HOT as i64)))
        }
        fn shared_lanes(self, other: Self) -> u64 {
            let disjoint = _mm256_cmpeq_epi8(self.and(other).0, Self::zero().0);
            u64::from(!_mm256_movemask_epi8(disjoint) as u32)
        }
        fn one_hot(self) -> Self {
            Self(_mm256_min_epu8(self.0, Self::splat(8).0)).shuffle(bytemuck::cast(ONE_HOT))
        }
        fn add_popcounts(self, bits: Self) -> Self {
            let (table, nibble) = (bytemuck::cast(NIBBLE_POPCOUNTS), Self::splat(0x0f));
            let high = Self(_mm256_srli_epi16::<4>(bits.0)).and(nibble).shuffle(table);
            let per_byte = bits.and(nibble).shuffle(table).add(high);
            Self(_mm256_add_epi64(self.0, _mm256_sad_epu8(per_byte.0, Self::zero().0)))
        }
        fn sum_words(self) -> u64 {
            let halves = bytemuck::cast::<Self, [__m128i; 2]>(self);
            let [a, b]: [u64; 2] = bytemuck::cast(_mm_add_epi64(halves[0], halves[1]));
            a + b
        }
    }
}
