//! Field elements as signed, unreduced limbs in AVX2 vectors. docs/lanes.md states and proves the bounds.

use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::mem::{MaybeUninit, transmute};

use super::array::build;
use super::{Backend, Mask};

/// Four outputs, the operands' addresses, and the constants.
pub(super) type Kernel = unsafe extern "sysv64" fn(*mut u8, *const u8, *const u8, *const u8, usize);

#[derive(Clone, Copy)]
pub(super) struct Kernels {
    pub product: Kernel,
    pub sum_of_two: Kernel,
}

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn if_active() -> Option<Self> {
        (Backend::active() == Backend::Avx2).then_some(Self(()))
    }

    /// Runs the operation out of line, compiled for AVX2 if it is inlined here.
    #[inline(always)]
    pub fn run<T>(self, operation: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        #[inline(never)]
        fn with_avx2<T>(operation: impl FnOnce() -> T) -> T {
            operation()
        }
        // SAFETY: `self` proves that AVX2 is there.
        unsafe { with_avx2(operation) }
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Slots<const V: usize>([[i32; 8]; V]);

impl<const V: usize> Slots<V> {
    const ZERO: Self = Self([[0; 8]; V]);

    const fn set(&mut self, slot: usize, value: i32) {
        self.0[slot / 8][slot % 8] = value;
    }

    #[inline(always)]
    fn vector(&self, v: usize) -> __m256i {
        // SAFETY: both are 32 bytes of plain integers.
        unsafe { transmute(self.0[v]) }
    }
}

/// One prime in limb form. The product kernels read the fields up to `modulus` by offset.
#[repr(C)]
pub(crate) struct Layout<const V: usize> {
    scaled_inverse: [u64; 4],
    first_bias: [u64; 4],
    bias: [u64; 4],
    half: [u64; 4],
    output_masks: Slots<V>,
    output_offsets: Slots<V>,
    modulus: [[[i64; 4]; 8]; V],
    p: Slots<V>,
    /// All ones in each slot that carries into the next.
    carrying: Slots<V>,
    /// The top two limbs, shifted right by this and multiplied by `reciprocal`, give the value over p times 2³².
    quotient_shift: u32,
    reciprocal: i64,
    limbs: usize,
    radix: u32,
    /// The greatest weight whose limbs fit in 32 bits.
    max_weight: u32,
    /// The greatest sum of products of weights that a kernel takes.
    max_product_weight: u32,
    kernels: Kernels,
}

/// The balanced digits of a non-negative integer below 2^(limbs·radix − 2).
#[inline(always)]
const fn split<const V: usize>(words: &[u64], limbs: usize, radix: u32) -> Slots<V> {
    let (mut slots, mut carry, mut j) = (Slots::ZERO, 0, 0);
    while j < limbs {
        let (index, shift) = (j * radix as usize / 64, j * radix as usize % 64);
        let low = if index < words.len() { words[index] } else { 0 };
        let high = if index + 1 < words.len() { words[index + 1] } else { 0 };
        let digit = ((((high as u128) << 64 | low as u128) >> shift) as i32 & ((1 << radix) - 1)) + carry;
        carry = (digit + (1 << (radix - 1))) >> radix;
        slots.set(j, digit - (carry << radix));
        j += 1;
    }
    slots
}

impl<const V: usize> Layout<V> {
    pub const fn new(p: &[u64], inverse: u64, limbs: usize, radix: u32) -> Self {
        let bits = 64 * p.len() as u32 - p[p.len() - 1].leading_zeros();
        let headroom = limbs as u32 * radix - bits;
        assert!(V == limbs / 8 + 1 && radix <= 28 && headroom >= 7 && headroom + 16 <= 2 * radix);
        let digits = split::<V>(p, limbs, radix);
        let (half, bias) = (1 << (radix - 1), (1 << 63) - (1 << (63 - radix)));
        let (mut output_masks, mut output_offsets, mut carrying) = (Slots::ZERO, Slots::ZERO, Slots::ZERO);
        let (mut modulus, mut j) = ([[[0; 4]; 8]; V], 0);
        while j < limbs {
            modulus[j / 8][j % 8] = [digits.0[j / 8][j % 8] as i64; 4];
            if j + 1 < limbs {
                output_masks.set(j, 2 * half - 1);
                output_offsets.set(j, -half);
                carrying.set(j, -1);
            }
            j += 1;
        }
        output_masks.set(limbs - 1, -1);
        output_offsets.set(8 * V - 1, 1);

        let quotient_shift = 2 * radix - headroom - 16;
        let top =
            (modulus[(limbs - 1) / 8][(limbs - 1) % 8][0] << radix) + modulus[(limbs - 2) / 8][(limbs - 2) % 8][0];
        // A column holds `limbs` products from each term and from the reduction, in 63 bits; 1% covers the slack in
        // a unit of weight, and the carries.
        let by_columns = (1u32 << (65 - 2 * radix)) * 99 / 100 / limbs as u32 - 1;
        let by_value = 1 << (headroom - 2);
        Self {
            scaled_inverse: [(inverse << (32 - radix)) as u32 as u64; 4],
            first_bias: [1 << 63; 4],
            bias: [bias; 4],
            half: [half as u64; 4],
            output_masks,
            output_offsets,
            modulus,
            p: digits,
            carrying,
            quotient_shift,
            reciprocal: (1 << 32) / (top >> quotient_shift),
            limbs,
            radix,
            max_weight: (1 << (32 - radix)) - 1,
            max_product_weight: if by_columns < by_value { by_columns } else { by_value },
            kernels: super::generated::avx2_kernels(limbs, radix).expect("run `cargo xtask gen`"),
        }
    }
}

/// Names a prime that has a limb form of V vectors.
pub(crate) trait HasLayout<const V: usize>: 'static {
    const LAYOUT: &'static Layout<V>;
}

/// An integer modulo the prime `P`, spread over limbs. The last slot is its *weight* w, which depends on the
/// operations that made it and never on data: each limb is at most w·2^(radix−1)·1.0001, and the value at most w·p.
///
/// A value exists only if AVX2 does, which is why every intrinsic below is safe to call.
#[repr(transparent)]
pub(crate) struct Spread<P, const V: usize>([__m256i; V], PhantomData<fn() -> P>);

impl<P, const V: usize> Copy for Spread<P, V> {}

impl<P, const V: usize> Clone for Spread<P, V> {
    fn clone(&self) -> Self {
        *self
    }
}

/// The operands of four sums of T products: for each term, four left factors and four right factors.
pub(crate) type Factors<'a, S, const T: usize> = [[[&'a S; 4]; 2]; T];

impl<P: HasLayout<V>, const V: usize> Spread<P, V> {
    #[inline(always)]
    fn from_vectors(vector: impl FnMut(usize) -> __m256i) -> Self {
        Self(build(vector), PhantomData)
    }

    #[inline(always)]
    fn slots(&self) -> &[i32] {
        // SAFETY: V vectors are 8V integers.
        unsafe { core::slice::from_raw_parts(self.0.as_ptr().cast(), 8 * V) }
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

    /// From an integer below p.
    #[inline(always)]
    pub fn from_words(_: Avx2, words: &[u64]) -> Self {
        let mut slots = split::<V>(words, P::LAYOUT.limbs, P::LAYOUT.radix);
        slots.set(8 * V - 1, 1);
        Self::from_vectors(|v| slots.vector(v))
    }

    /// The least non-negative residue, given p in words.
    #[inline(always)]
    pub fn to_words<const N: usize>(self, p: &[u64; N]) -> [u64; N] {
        let (small, radix) = (self.shrunk(), P::LAYOUT.radix as usize);
        let (mut pending, mut limb) = (0i128, 0);
        let mut words = [0; N];
        for (i, word) in words.iter_mut().enumerate() {
            while limb < P::LAYOUT.limbs && (limb * radix < 64 * (i + 1) || i + 1 == N) {
                pending += i128::from(small.slots()[limb]) << (limb * radix - 64 * i);
                limb += 1;
            }
            (*word, pending) = (pending as u64, pending >> 64);
        }
        super::portable::add_if(Mask::from_top_bit(pending as u64), &mut words, p);
        words
    }

    /// The same residue with weight 1 and a value within 0.51·p of zero.
    #[inline(always)]
    pub fn shrunk(&self) -> Self {
        self.avx2().run(
            #[inline(always)]
            move || {
                let layout = P::LAYOUT;
                let (slots, radix) = (self.slots(), layout.radix as i32);
                let top = (i64::from(slots[layout.limbs - 1]) << radix) + i64::from(slots[layout.limbs - 2]);
                let quotient =
                    ((top >> layout.quotient_shift).wrapping_mul(layout.reciprocal).wrapping_add(1 << 31)) >> 32;
                // SAFETY: AVX2 is there.
                unsafe {
                    let splat = |value| _mm256_set1_epi32(value);
                    let (quotient, mut below) = (splat(quotient as i32), _mm256_setzero_si256());
                    let result = Self::from_vectors(
                        #[inline(always)]
                        |v| {
                            let (limbs, p) = (self.0[v], layout.p.vector(v));
                            // limb − quotient·p may overflow, so its carry comes from a sixteenth of it. The result
                            // is small, and so exact modulo 2³².
                            let sixteenth = _mm256_sub_epi32(
                                _mm256_srai_epi32::<4>(limbs),
                                _mm256_mullo_epi32(quotient, _mm256_srai_epi32::<4>(p)),
                            );
                            let carry = _mm256_srav_epi32(
                                _mm256_add_epi32(sixteenth, splat(1 << (radix - 5))),
                                splat(radix - 4),
                            );
                            let carry = _mm256_and_si256(carry, layout.carrying.vector(v));
                            let rotated = _mm256_permutevar8x32_epi32(carry, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6));
                            let incoming = _mm256_blend_epi32::<1>(rotated, below);
                            below = rotated;
                            let outgoing = _mm256_add_epi32(
                                _mm256_mullo_epi32(quotient, p),
                                _mm256_sllv_epi32(carry, splat(radix)),
                            );
                            _mm256_add_epi32(_mm256_sub_epi32(limbs, outgoing), incoming)
                        },
                    );
                    result.with_weight_of(splat(1))
                }
            },
        )
    }

    #[inline(always)]
    fn with_weight_of(mut self, vector: __m256i) -> Self {
        // SAFETY: AVX2 is there.
        self.0[V - 1] = unsafe { _mm256_blend_epi32::<0x80>(self.0[V - 1], vector) };
        self
    }

    /// The operands, the heavier first shrunk, until their weights fit.
    #[cold]
    #[inline(never)]
    fn lightened(a: &Self, b: &Self, fit: fn(u32, u32) -> bool) -> [Self; 2] {
        a.avx2().run(
            #[inline(always)]
            || {
                let mut pair = [*a, *b];
                while !fit(pair[0].weight(), pair[1].weight()) {
                    let heavier = usize::from(pair[1].weight() > pair[0].weight());
                    pair[heavier] = pair[heavier].shrunk();
                }
                pair
            },
        )
    }

    #[inline(always)]
    pub fn add_or_sub<const SUBTRACT: bool>(&self, other: &Self) -> Self {
        let fit = |a, b| a + b <= P::LAYOUT.max_weight;
        let lighter;
        let (a, b) = if fit(self.weight(), other.weight()) {
            (self, other)
        } else {
            lighter = Self::lightened(self, other, fit);
            (&lighter[0], &lighter[1])
        };
        // SAFETY: AVX2 is there.
        unsafe {
            let sum = Self::from_vectors(
                #[inline(always)]
                |v| _mm256_add_epi32(a.0[v], b.0[v]),
            );
            if SUBTRACT {
                Self::from_vectors(
                    #[inline(always)]
                    |v| _mm256_sub_epi32(a.0[v], b.0[v]),
                )
                .with_weight_of(sum.0[V - 1])
            } else {
                sum
            }
        }
    }

    /// The product with a small integer, or `None` if not even weight 1 leaves room for it.
    #[inline(always)]
    pub fn times(&self, factor: i32) -> Option<Self> {
        let (size, limit) = (factor.unsigned_abs(), P::LAYOUT.max_weight);
        if size > limit {
            return None;
        }
        let lighter;
        let a = if size == 1 || self.weight() * size <= limit {
            self
        } else {
            lighter = self.shrunk();
            &lighter
        };
        // SAFETY: AVX2 is there.
        Some(unsafe {
            let weights = _mm256_mullo_epi32(a.0[V - 1], _mm256_set1_epi32(size as i32));
            Self::from_vectors(
                #[inline(always)]
                |v| _mm256_mullo_epi32(a.0[v], _mm256_set1_epi32(factor)),
            )
            .with_weight_of(weights)
        })
    }

    #[inline(always)]
    pub fn choose(mask: Mask, if_true: &Self, if_false: &Self) -> Self {
        // SAFETY: AVX2 is there.
        unsafe {
            let (mask, a, b) = (_mm256_set1_epi64x(mask.word() as i64), if_true.0, if_false.0);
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
        let bits = self.shrunk().slots()[..P::LAYOUT.limbs].iter().fold(0, |bits, limb| bits | limb);
        Mask::is_zero(u64::from(bits as u32))
    }

    /// Four Montgomery sums of T products, each of weight 1.
    #[inline(always)]
    pub fn sums_of_products<const T: usize>(factors: &Factors<'_, Self, T>) -> [Self; 4] {
        const { assert!(T == 1 || T == 2) };
        let fit = |a, b| a * b <= P::LAYOUT.max_product_weight / T as u32;
        let mut all_fit = true;
        for [left, right] in factors {
            for lane in 0..4 {
                all_fit &= fit(left[lane].weight(), right[lane].weight());
            }
        }
        if !all_fit {
            return Self::sums_of_heavy_products(factors, fit);
        }
        let kernel = if T == 1 { P::LAYOUT.kernels.product } else { P::LAYOUT.kernels.sum_of_two };
        let mut sums = MaybeUninit::<[Self; 4]>::uninit();
        // SAFETY: AVX2 is there. The kernel was generated for this layout and T terms, and writes four whole elements.
        unsafe {
            let constants = core::ptr::from_ref(P::LAYOUT).cast();
            kernel(sums.as_mut_ptr().cast(), factors.as_ptr().cast(), constants, core::ptr::null(), 0);
            sums.assume_init()
        }
    }

    #[cold]
    #[inline(never)]
    fn sums_of_heavy_products<const T: usize>(factors: &Factors<'_, Self, T>, fit: fn(u32, u32) -> bool) -> [Self; 4] {
        factors[0][0][0].avx2().run(
            #[inline(always)]
            || {
                let mut factors = *factors;
                let mut storage = [[const { MaybeUninit::<[Self; 2]>::uninit() }; 4]; T];
                for ([left, right], storage) in factors.iter_mut().zip(&mut storage) {
                    for (lane, storage) in storage.iter_mut().enumerate() {
                        if !fit(left[lane].weight(), right[lane].weight()) {
                            let [a, b] = storage.write(Self::lightened(left[lane], right[lane], fit));
                            (left[lane], right[lane]) = (a, b);
                        }
                    }
                }
                Self::sums_of_products(&factors)
            },
        )
    }
}
