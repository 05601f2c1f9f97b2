//! The NEON back end, for 64-bit ARM.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::pair::Pair;
use super::{Bits, Bytes, Kernel, ONE_HOT, intrinsics};

pub(super) fn is_available() -> bool {
    cfg!(all(target_feature = "neon", target_endian = "little"))
}

pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run_bytes::<Neon>()
}

#[inline(never)]
fn apart(work: impl FnOnce()) {
    work();
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Neon(uint8x16_t);

/// Each lane's bit within its byte of a 16-bit mask.
const LANE_BITS: u128 = ONE_HOT << 64 | ONE_HOT;

impl Bits for Neon {
    type Line = Pair<Pair<Self>>;

    intrinsics! {
        fn and(self, other: Self) -> Self { Self(vandq_u8(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(vorrq_u8(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(veorq_u8(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(vbicq_u8(self.0, other.0)) }
        fn ones() -> Self { Self(vdupq_n_u8(u8::MAX)) }

        fn full_add(self, a: Self, b: Self) -> (Self, Self) {
            let odd = a.xor(b);
            (self.xor(odd), Self(vbslq_u8(odd.0, self.0, a.0)))
        }
    }

    #[inline(always)]
    fn apart(work: impl FnOnce()) {
        apart(work);
    }
}

impl Bytes for Neon {
    type Page = [uint8x16x4_t; 2];

    intrinsics! {
        fn splat(byte: u8) -> Self { Self(vdupq_n_u8(byte)) }
        fn add(self, other: Self) -> Self { Self(vaddq_u8(self.0, other.0)) }

        fn look_up<const WIDE: bool>(page: &Self::Page, indices: Self) -> Self {
            let low = vqtbl4q_u8(page[0], indices.0);
            if !WIDE {
                return Self(low);
            }
            // Indices of the first half wrap out of range here, which keeps what `low` has.
            Self(vqtbx4q_u8(low, page[1], vsubq_u8(indices.0, vdupq_n_u8(64))))
        }

        fn count_shared(self, a: Self, b: Self) -> Self {
            Self(vsubq_u8(self.0, vtstq_u8(a.0, b.0)))
        }

        fn count_lanes(self, lanes: u64) -> Self {
            let bytes = vcombine_u8(vdup_n_u8(lanes as u8), vdup_n_u8((lanes >> 8) as u8));
            self.count_shared(Self(bytes), bytemuck::cast(LANE_BITS))
        }

        fn shared_lanes(self, other: Self) -> u64 {
            let bits = vandq_u8(vtstq_u8(self.0, other.0), bytemuck::cast(LANE_BITS));
            u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
        }

        fn one_hot(self) -> Self { Self(vqtbl1q_u8(bytemuck::cast(ONE_HOT), self.0)) }

        fn add_popcounts(self, bits: Self) -> Self {
            let per_half_word = vpaddlq_u16(vpaddlq_u8(vcntq_u8(bits.0)));
            bytemuck::cast(vpadalq_u32(bytemuck::cast(self), per_half_word))
        }

        fn sum_words(self) -> u64 { vaddvq_u64(bytemuck::cast(self)) }
    }
}
