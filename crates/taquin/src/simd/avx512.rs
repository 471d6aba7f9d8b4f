//! Sixteen lanes, for Ice Lake, Zen 4 and later.

#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "Only `run` names `Avx512`, so its instructions are there. Blocks that touch memory say more."
)]

use std::arch::x86_64::*;

use super::shorts::{SHORTS, Shorts};
use super::{Vector, Work, operators};

pub(super) fn is_there() -> bool {
    super::avx2::is_there()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(
    enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq,bmi1,bmi2,lzcnt,popcnt"
)]
pub(super) fn run<W: Work>(work: W) -> W::Output {
    work.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators!(Avx512:
    Add add _mm512_add_epi32,
    Sub sub _mm512_sub_epi32,
    Mul mul _mm512_mullo_epi32,
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512,
    Shl shl _mm512_sllv_epi32,
    Shr shr _mm512_srlv_epi32,
);

impl Vector for Avx512 {
    type Mask = __mmask16;
    type Shorts = Whole;

    const LANES: usize = 16;
    const WINDOW: usize = 32;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(unsafe { _mm512_set1_epi32(word as i32) })
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        // SAFETY: the slice is as long as a vector.
        Self(unsafe { _mm512_loadu_si512(words[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        // SAFETY: the slice is as long as a vector.
        unsafe { _mm512_storeu_si512(words[..Self::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(unsafe { _mm512_popcnt_epi32(self.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self::Mask {
        unsafe { _mm512_cmpeq_epi32_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn is_below(self, other: Self) -> Self::Mask {
        unsafe { _mm512_cmplt_epi32_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn select(mask: Self::Mask, then: Self, otherwise: Self) -> Self {
        Self(unsafe { _mm512_mask_blend_epi32(mask, otherwise.0, then.0) })
    }

    #[inline(always)]
    fn bits(mask: Self::Mask) -> u32 {
        mask.into()
    }

    #[inline(always)]
    fn compress(self, mask: Self::Mask) -> Self {
        Self(unsafe { _mm512_mask_compress_epi32(self.0, mask, self.0) })
    }

    #[inline(always)]
    fn expand(self, mask: Self::Mask) -> Self {
        Self(unsafe { _mm512_mask_expand_epi32(self.0, mask, self.0) })
    }

    #[inline(always)]
    fn permute(window: &[u32], indices: Self) -> Self {
        let (low, high) = (Self::load(window), Self::load(&window[Self::LANES..]));
        Self(unsafe { _mm512_permutex2var_epi32(low.0, indices.0, high.0) })
    }

    #[inline(always)]
    fn gather(words: &[[u8; 4]], indices: Self) -> Self {
        let last = Self::splat(super::last_index(words));
        // SAFETY: no index is past the last.
        Self(unsafe {
            _mm512_i32gather_epi32::<4>(_mm512_min_epu32(indices.0, last.0), words.as_ptr().cast())
        })
    }
}

#[derive(Clone, Copy)]
struct Whole(__m512i);

operators!(Whole: Add add _mm512_add_epi16, Sub sub _mm512_sub_epi16,);

impl Shorts for Whole {
    #[inline(always)]
    fn load(numbers: &[i16; SHORTS]) -> Self {
        // SAFETY: the array is as long as a vector.
        Self(unsafe { _mm512_loadu_si512(numbers.as_ptr().cast()) })
    }

    #[inline(always)]
    fn rectified(self) -> Self {
        Self(unsafe { _mm512_max_epi16(self.0, _mm512_setzero_si512()) })
    }

    #[inline(always)]
    fn balance(self) -> i16 {
        let signs = unsafe { _mm512_mask_set1_epi16(_mm512_set1_epi16(-1), 0xffff, 1) };
        unsafe { _mm512_reduce_add_epi32(_mm512_madd_epi16(self.0, signs)) as i16 }
    }
}
