//! The element type and its linear operations.

use core::arch::x86_64::*;
use core::marker::PhantomData;

use super::layout::{Slots, balanced_digits};
use super::{Avx2, HasLayout};
use crate::arch::array::build;
use crate::arch::{Mask, portable};

/// The bits that `shrink` drops from a limb to estimate its carry.
const COARSE: i32 = 5;
const MAX_SHRUNK_WEIGHT: u32 = 255;

/// One integer modulo the prime `P`, or a batch of four, spread over limbs. The last slot is its *weight* w, which depends on the
/// operations that made it and never on data: each limb is at most w·2^(radix−1)·1.001, and the value at most w·p.
///
/// A value exists only if AVX2 does, which is why every intrinsic below is safe to call.
#[repr(transparent)]
pub(crate) struct Spread<P, const V: usize>(pub(super) [__m256i; V], PhantomData<fn() -> P>);

impl<P, const V: usize> Copy for Spread<P, V> {}

impl<P, const V: usize> Clone for Spread<P, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: HasLayout<V>, const V: usize> Spread<P, V> {
    /// The number of elements in a value.
    pub const ELEMENTS: usize = if P::LAYOUT.is_batch { 4 } else { 1 };

    #[inline(always)]
    pub(super) fn from_vectors(vector: impl FnMut(usize) -> __m256i) -> Self {
        Self(build(vector), PhantomData)
    }

    /// The optimiser keeps a value in memory, and every copy of it, once a call has seen its address. This copy is free of that.
    #[inline(always)]
    pub(super) fn reloaded(&self) -> Self {
        Self::from_vectors(
            #[inline(always)]
            // SAFETY: a reference is valid to read.
            |v| unsafe { core::ptr::from_ref(&self.0[v]).read_volatile() },
        )
    }

    #[inline(always)]
    fn slots(&self) -> &[i32] {
        // SAFETY: V vectors are 8V integers.
        unsafe { core::slice::from_raw_parts(self.0.as_ptr().cast(), 8 * V) }
    }

    #[inline(always)]
    pub(super) fn limb(&self, element: usize, limb: usize) -> i32 {
        self.slots()[Slots::<V>::place(P::LAYOUT.is_batch, element, limb)]
    }

    #[inline(always)]
    pub fn weight(&self) -> u32 {
        self.slots()[8 * V - 1] as u32
    }

    #[inline(always)]
    pub fn avx2(&self) -> Avx2 {
        Avx2(())
    }

    #[inline(always)]
    pub fn zero(_: Avx2) -> Self {
        Self::from_vectors(|v| Slots::<V>::ZERO.vector(v))
    }

    /// From integers below p: one for each element, or one for all.
    #[inline(always)]
    pub fn from_words<const N: usize>(_: Avx2, integers: &[[u64; N]]) -> Self {
        let (layout, mut slots) = (P::LAYOUT, Slots::<V>::ZERO);
        for element in 0..Self::ELEMENTS {
            let digits = balanced_digits(&integers[element % integers.len()], layout.limbs, layout.radix);
            for (limb, &digit) in digits.iter().enumerate().take(layout.limbs) {
                slots.set(Slots::<V>::place(layout.is_batch, element, limb), digit);
            }
        }
        // SAFETY: AVX2 is there.
        Self::from_vectors(|v| slots.vector(v)).with_weight_of(unsafe { _mm256_set1_epi32(1) })
    }

    /// The least non-negative residue of one element of a shrunk value, given p in words.
    #[inline(always)]
    pub fn to_words<const N: usize>(self, element: usize, p: &[u64; N]) -> [u64; N] {
        let radix = P::LAYOUT.radix as usize;
        let (mut pending, mut limb) = (0i128, 0);
        let mut words = [0; N];
        for (i, word) in words.iter_mut().enumerate() {
            while limb < P::LAYOUT.limbs && (limb * radix < 64 * (i + 1) || i + 1 == N) {
                pending += i128::from(self.limb(element, limb)) << (limb * radix - 64 * i);
                limb += 1;
            }
            (*word, pending) = (pending as u64, pending >> 64);
        }
        portable::add_if(Mask::from_top_bit(pending as u64), &mut words, p);
        words
    }

    /// The same residue with weight 1 and a value within 0.6·p of zero.
    #[inline(always)]
    pub fn shrunk(&self) -> Self {
        self.avx2().run(
            #[inline(always)]
            move || Self::shrink(&self.0, &self.coarse()),
        )
    }

    #[inline(always)]
    pub(super) fn coarse(&self) -> [__m256i; V] {
        // SAFETY: AVX2 is there.
        build(
            #[inline(always)]
            |v| unsafe { _mm256_srai_epi32::<COARSE>(self.0[v]) },
        )
    }

    /// Shrinks limbs of weight up to `MAX_SHRUNK_WEIGHT`, known modulo 2³² and roughly over 2^COARSE. The rough values
    /// give the multiple of p and the carries; the result is small, and so exact modulo 2³².
    #[inline(always)]
    pub(super) fn shrink(wrapped: &[__m256i; V], coarse: &[__m256i; V]) -> Self {
        let (layout, radix) = (P::LAYOUT, P::LAYOUT.radix as i32);
        // SAFETY: AVX2 is there.
        unsafe {
            macro_rules! splat {
                ($value:expr) => {
                    _mm256_set1_epi32($value)
                };
            }
            let (top, second) = (layout.limbs - 1, layout.limbs - 2);
            let high = _mm256_sllv_epi32(Self::broadcast(wrapped, top), splat!(layout.top_shift.max(0)));
            let high = _mm256_srav_epi32(high, splat!((-layout.top_shift).max(0)));
            let low = _mm256_srav_epi32(Self::broadcast(coarse, second), splat!(radix - COARSE - layout.top_shift));
            let scaled = _mm256_mullo_epi32(_mm256_add_epi32(high, low), splat!(layout.reciprocal));
            let quotient = _mm256_srai_epi32::<22>(_mm256_add_epi32(scaled, splat!(1 << 21)));
            let mut below = _mm256_setzero_si256();
            let result = Self::from_vectors(
                #[inline(always)]
                |v| {
                    let p = layout.p.vector(v);
                    let rough = _mm256_sub_epi32(
                        _mm256_add_epi32(coarse[v], splat!(1 << (radix - COARSE - 1))),
                        _mm256_mullo_epi32(quotient, _mm256_srai_epi32::<COARSE>(p)),
                    );
                    let carry =
                        _mm256_and_si256(_mm256_srav_epi32(rough, splat!(radix - COARSE)), layout.carrying.vector(v));
                    let rotated = if layout.is_batch {
                        _mm256_shuffle_epi32::<0xb1>(carry)
                    } else {
                        _mm256_permutevar8x32_epi32(carry, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6))
                    };
                    let incoming = if layout.is_batch {
                        _mm256_blend_epi32::<0x55>(rotated, below)
                    } else {
                        _mm256_blend_epi32::<1>(rotated, below)
                    };
                    below = rotated;
                    let outgoing =
                        _mm256_add_epi32(_mm256_mullo_epi32(quotient, p), _mm256_sllv_epi32(carry, splat!(radix)));
                    _mm256_add_epi32(_mm256_sub_epi32(wrapped[v], outgoing), incoming)
                },
            );
            result.with_weight_of(splat!(1))
        }
    }

    /// One limb of each element, in all of that element's slots.
    #[inline(always)]
    fn broadcast(vectors: &[__m256i; V], limb: usize) -> __m256i {
        // SAFETY: AVX2 is there.
        unsafe {
            match (P::LAYOUT.is_batch, limb % 2) {
                (true, 0) => _mm256_shuffle_epi32::<0xa0>(vectors[limb / 2]),
                (true, _) => _mm256_shuffle_epi32::<0xf5>(vectors[limb / 2]),
                (false, _) => _mm256_permutevar8x32_epi32(vectors[limb / 8], _mm256_set1_epi32(limb as i32)),
            }
        }
    }

    #[inline(always)]
    fn with_weight_of(mut self, vector: __m256i) -> Self {
        let last = self.0[V - 1];
        // SAFETY: AVX2 is there.
        self.0[V - 1] = unsafe {
            if P::LAYOUT.is_batch {
                _mm256_blend_epi32::<0xaa>(last, vector)
            } else {
                _mm256_blend_epi32::<0x80>(last, vector)
            }
        };
        self
    }

    /// The sums or differences of D pairs. One test of all their weights comes after, since it nearly always passes.
    #[inline(always)]
    pub fn add_or_sub<const SUBTRACT: bool, const D: usize>(a: &[Self; D], b: &[Self; D]) -> [Self; D] {
        // SAFETY: AVX2 is there.
        let all_fit = unsafe {
            let mut weights = _mm256_setzero_si256();
            for i in 0..D {
                weights = _mm256_or_si256(weights, _mm256_add_epi32(a[i].0[V - 1], b[i].0[V - 1]));
            }
            _mm256_testz_si256(weights, _mm256_setr_epi32(0, 0, 0, 0, 0, 0, 0, !P::LAYOUT.max_weight as i32)) == 1
        };
        if all_fit {
            build(
                #[inline(always)]
                |i| a[i].add_or_sub_unchecked::<SUBTRACT>(&b[i]),
            )
        } else {
            let sums = Self::add_or_sub_heavy::<SUBTRACT, D>(a, b);
            build(
                #[inline(always)]
                |i| sums[i].reloaded(),
            )
        }
    }

    #[inline(always)]
    fn add_or_sub_unchecked<const SUBTRACT: bool>(&self, other: &Self) -> Self {
        let (a, b) = (&self.0, &other.0);
        // SAFETY: AVX2 is there.
        unsafe {
            let sum = Self::from_vectors(
                #[inline(always)]
                |v| _mm256_add_epi32(a[v], b[v]),
            );
            if SUBTRACT {
                Self::from_vectors(
                    #[inline(always)]
                    |v| _mm256_sub_epi32(a[v], b[v]),
                )
                .with_weight_of(sum.0[V - 1])
            } else {
                sum
            }
        }
    }

    #[inline(always)]
    fn add_or_sub_heavy<const SUBTRACT: bool, const D: usize>(a: &[Self; D], b: &[Self; D]) -> [Self; D] {
        a[0].avx2().run(
            #[inline(always)]
            move || {
                build(
                    #[inline(always)]
                    |i| {
                        let coarse = Self(a[i].coarse(), PhantomData)
                            .add_or_sub_unchecked::<SUBTRACT>(&Self(b[i].coarse(), PhantomData));
                        Self::shrink(&a[i].add_or_sub_unchecked::<SUBTRACT>(&b[i]).0, &coarse.0)
                    },
                )
            },
        )
    }

    #[inline(always)]
    fn times_unchecked(vectors: &[__m256i; V], factor: i32) -> Self {
        // SAFETY: AVX2 is there.
        Self::from_vectors(
            #[inline(always)]
            |v| unsafe { _mm256_mullo_epi32(vectors[v], _mm256_set1_epi32(factor)) },
        )
    }

    /// The product with an integer of at most `MAX_SHRUNK_WEIGHT`. It is shrunk if asked, or if it would be too heavy.
    #[inline(always)]
    pub fn times(&self, factor: i32, shrink: bool) -> Self {
        let size = factor.unsigned_abs();
        if !shrink && (size == 1 || self.weight() * size <= P::LAYOUT.max_weight) {
            return Self::times_unchecked(&self.0, factor)
                .with_weight_of(Self::times_unchecked(&self.0, size as i32).0[V - 1]);
        }
        self.avx2().run(
            #[inline(always)]
            move || {
                assert!(size <= MAX_SHRUNK_WEIGHT);
                let a = if self.weight() * size <= MAX_SHRUNK_WEIGHT { *self } else { self.shrunk() };
                Self::shrink(&Self::times_unchecked(&a.0, factor).0, &Self::times_unchecked(&a.coarse(), factor).0)
            },
        )
    }

    #[inline(always)]
    pub fn choose(mask: Mask, if_true: &Self, if_false: &Self) -> Self {
        // SAFETY: AVX2 is there.
        unsafe {
            let (mask, a, b) = (_mm256_cvtepi16_epi64(_mm_cvtsi64_si128(mask.word() as i64)), if_true.0, if_false.0);
            let chosen = Self::from_vectors(
                #[inline(always)]
                |v| _mm256_blendv_epi8(b[v], a[v], mask),
            );
            chosen.with_weight_of(_mm256_max_epi32(a[V - 1], b[V - 1]))
        }
    }

    /// A shrunk multiple of p is zero, and limbs below the radix can write zero in one way only.
    #[inline(always)]
    pub fn vanishes(&self) -> Mask {
        let small = self.shrunk();
        let bits = |element| (0..P::LAYOUT.limbs).fold(0, |bits, limb| bits | small.limb(element, limb));
        Mask::from_quarters(build(
            #[inline(always)]
            |quarter| Mask::is_zero(u64::from(bits(quarter % Self::ELEMENTS) as u32)),
        ))
    }
}
