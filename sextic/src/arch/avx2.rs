//! Field elements as signed, unreduced limbs in AVX2 vectors. docs/lanes.md states and proves the bounds.

use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::mem::{MaybeUninit, transmute};
use core::ptr::from_ref;

use super::array::build;
use super::{Backend, Mask};

/// The outputs, the operands' addresses, the constants, and the two routines.
pub(super) type Kernel = unsafe extern "sysv64" fn(*mut u8, *const u8, *const u8, *const u8, usize);

#[derive(Clone, Copy)]
pub(super) struct Kernels {
    /// Routines with a calling convention of their own, which only the kernels call.
    pub mul: Kernel,
    pub reduce: Kernel,
    pub product: Kernel,
    pub sum_of_two: Kernel,
    pub quadratic: Kernel,
    pub cubic: Kernel,
}

/// The bits that `shrink` drops from a limb to estimate its carry.
const COARSE: i32 = 5;
const MAX_SHRUNK_WEIGHT: u32 = 255;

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

/// One prime in limb form. The kernels read the fields up to `column_starts` by offset.
#[repr(C)]
pub(crate) struct Layout<const V: usize> {
    scaled_inverse: [u64; 4],
    limb_mask: [u64; 4],
    nonresidue: [i32; 8],
    output_masks: Slots<V>,
    output_offsets: Slots<V>,
    modulus: [[[i64; 4]; 8]; V],
    /// (kp + 1)/2^radix, where k is the least multiplier that makes it whole.
    shifted_multiple: [[[i64; 4]; 8]; V],
    column_starts: [[[i64; 4]; 16]; V],
    p: Slots<V>,
    /// All ones in each slot that carries into the next.
    carrying: Slots<V>,
    /// The top two limbs, scaled so that p's are 11 bits long, times this are the value over p times 2²².
    reciprocal: i32,
    /// The left shift of the top limb in that scaling.
    top_shift: i32,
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
    pub const fn new(p: &[u64], inverse: u64, limbs: usize, radix: u32, nonresidue: i32) -> Self {
        let bits = 64 * p.len() as u32 - p[p.len() - 1].leading_zeros();
        let headroom = limbs as u32 * radix - bits;
        assert!(V == limbs / 8 + 1 && radix <= 28 && headroom >= 7 && headroom + 19 <= 2 * radix);
        let digits = split::<V>(p, limbs, radix);
        let half = 1 << (radix - 1);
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

        let k = (inverse << (64 - radix)) as i64 >> (64 - radix);
        let (mut shifted_multiple, mut carry, mut j) = ([[[0; 4]; 8]; V], (k * modulus[0][0][0] + 1) >> radix, 0);
        while j < limbs {
            let value = carry + if j + 1 < limbs { k * modulus[(j + 1) / 8][(j + 1) % 8][0] } else { 0 };
            carry = (value + half as i64) >> radix;
            shifted_multiple[j / 8][j % 8] = [value - (carry << radix); 4];
            j += 1;
        }
        // 2⁶³ makes a column positive for its logical shift, and is taken back from the next. Half the radix turns
        // masking into rounding; each digit so raised is made good in the columns that it reaches.
        let (mut column_starts, mut column) = ([[[0; 4]; 16]; V], 0);
        while column < 2 * limbs - 1 {
            let mut start = i64::MIN.wrapping_sub(if column == 0 { 0 } else { 1 << (63 - radix) });
            start = start.wrapping_add(if column == limbs - 1 { 0 } else { half as i64 });
            let mut row = column.saturating_sub(limbs);
            while row < column && row < limbs - 1 {
                start = start
                    .wrapping_sub(half as i64 * shifted_multiple[(column - 1 - row) / 8][(column - 1 - row) % 8][0]);
                row += 1;
            }
            column_starts[column / 16][column % 16] = [start; 4];
            column += 1;
        }

        let top_shift = 11 - (radix as i32 - headroom as i32);
        let top =
            (modulus[(limbs - 1) / 8][(limbs - 1) % 8][0] << radix) + modulus[(limbs - 2) / 8][(limbs - 2) % 8][0];
        // A column holds `limbs` products from each term and from the reduction, in 63 bits; 1% covers the slack in
        // a unit of weight, and the carries.
        let by_columns = (1u32 << (65 - 2 * radix)) * 99 / 100 / limbs as u32 - 1;
        let by_value = (1 << (headroom - 2)) - 1;
        Self {
            scaled_inverse: [(inverse << (32 - radix)) as u32 as u64; 4],
            limb_mask: [(1 << radix) - 1; 4],
            nonresidue: [nonresidue; 8],
            output_masks,
            output_offsets,
            modulus,
            shifted_multiple,
            column_starts,
            p: digits,
            carrying,
            reciprocal: (((1i128 << (23 + radix as i32 - top_shift)) / top as i128 + 1) / 2) as i32,
            top_shift,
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
/// operations that made it and never on data: each limb is at most w·2^(radix−1)·1.001, and the value at most w·p.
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

    /// The same residue with weight 1 and a value within 0.6·p of zero.
    #[inline(always)]
    pub fn shrunk(&self) -> Self {
        self.avx2().run(
            #[inline(always)]
            move || Self::shrink(&self.0, &self.coarse()),
        )
    }

    #[inline(always)]
    fn coarse(&self) -> [__m256i; V] {
        // SAFETY: AVX2 is there.
        build(
            #[inline(always)]
            |v| unsafe { _mm256_srai_epi32::<COARSE>(self.0[v]) },
        )
    }

    /// Shrinks limbs of weight up to `MAX_SHRUNK_WEIGHT`, known modulo 2³² and roughly over 2^COARSE. The rough values
    /// give the multiple of p and the carries; the result is small, and so exact modulo 2³².
    #[inline(always)]
    fn shrink(wrapped: &[__m256i; V], coarse: &[__m256i; V]) -> Self {
        let (layout, radix) = (P::LAYOUT, P::LAYOUT.radix as i32);
        // SAFETY: AVX2 is there.
        unsafe {
            macro_rules! splat {
                ($value:expr) => {
                    _mm256_set1_epi32($value)
                };
            }
            let (top, second) = (layout.limbs - 1, layout.limbs - 2);
            let high = _mm256_permutevar8x32_epi32(wrapped[top / 8], splat!(top as i32));
            let high = _mm256_srav_epi32(
                _mm256_sllv_epi32(high, splat!(layout.top_shift.max(0))),
                splat!((-layout.top_shift).max(0)),
            );
            let low = _mm256_srav_epi32(
                _mm256_permutevar8x32_epi32(coarse[second / 8], splat!(second as i32)),
                splat!(radix - COARSE - layout.top_shift),
            );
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
                    let rotated = _mm256_permutevar8x32_epi32(carry, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6));
                    let incoming = _mm256_blend_epi32::<1>(rotated, below);
                    below = rotated;
                    let outgoing =
                        _mm256_add_epi32(_mm256_mullo_epi32(quotient, p), _mm256_sllv_epi32(carry, splat!(radix)));
                    _mm256_add_epi32(_mm256_sub_epi32(wrapped[v], outgoing), incoming)
                },
            );
            result.with_weight_of(splat!(1))
        }
    }

    #[inline(always)]
    fn with_weight_of(mut self, vector: __m256i) -> Self {
        // SAFETY: AVX2 is there.
        self.0[V - 1] = unsafe { _mm256_blend_epi32::<0x80>(self.0[V - 1], vector) };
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
            Self::add_or_sub_heavy::<SUBTRACT, D>(a, b)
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
        let (mut storage, lighter);
        let factors = if all_fit {
            factors
        } else {
            storage = [const { [const { [MaybeUninit::uninit(); 2] }; 4] }; T];
            let mut terms = storage.iter_mut().zip(factors);
            lighter = build::<_, T>(
                #[inline(always)]
                |_| {
                    let (storage, [left, right]) = terms.next().expect("there are T terms");
                    let singles = [left, right].map(|side| side.map(core::array::from_ref));
                    Self::lighten(&singles, storage, fit).map(|side| side.map(|[element]| element))
                },
            );
            &lighter
        };
        let kernel = if T == 1 { P::LAYOUT.kernels.product } else { P::LAYOUT.kernels.sum_of_two };
        // SAFETY: that kernel reads 8T addresses of elements, and writes four elements.
        let sums = unsafe { Self::call::<_, 1>(kernel, factors) };
        build(
            #[inline(always)]
            |lane| sums[lane][0],
        )
    }

    /// # Safety
    /// The kernel must be of this layout, read just the operands given, and write 4D elements.
    #[inline(always)]
    unsafe fn call<Operands, const D: usize>(kernel: Kernel, operands: &Operands) -> [[Self; D]; 4] {
        let Kernels { mul, reduce, .. } = P::LAYOUT.kernels;
        let mut output = MaybeUninit::<[[[__m256i; V]; D]; 4]>::uninit();
        // SAFETY: AVX2 is there, and the caller vouches for the rest.
        let output = unsafe {
            kernel(
                output.as_mut_ptr().cast(),
                from_ref(operands).cast(),
                from_ref(P::LAYOUT).cast(),
                mul as *const u8,
                reduce as usize,
            );
            output.assume_init_ref()
        };
        // The kernel has seen that address, so the optimiser would keep every later copy from it. Reading the vectors
        // one by one makes this copy the only one.
        // SAFETY: a reference is valid to read.
        build(
            #[inline(always)]
            |lane| {
                build(
                    #[inline(always)]
                    |i| {
                        Self::from_vectors(
                            #[inline(always)]
                            |v| unsafe { from_ref(&output[lane][i][v]).read_volatile() },
                        )
                    },
                )
            },
        )
    }

    /// Four products modulo g^D − ν for the layout's non-residue ν, each coefficient of weight 1.
    #[inline(always)]
    pub fn extension_products<const D: usize>(factors: &[[&[Self; D]; 4]; 2]) -> [[Self; D]; 4] {
        const { assert!(D == 2 || D == 3) };
        let mut all_fit = true;
        for lane in 0..4 {
            all_fit &= Self::extension_fits::<D>(Self::heaviest(factors[0][lane]), Self::heaviest(factors[1][lane]));
        }
        let (mut storage, lighter);
        let factors = if all_fit {
            factors
        } else {
            storage = [const { [MaybeUninit::uninit(); 2] }; 4];
            lighter = Self::lighten(factors, &mut storage, Self::extension_fits::<D>);
            &lighter
        };
        let kernel = if D == 2 { P::LAYOUT.kernels.quadratic } else { P::LAYOUT.kernels.cubic };
        // SAFETY: that kernel reads 8 addresses of D elements, and writes 4D elements.
        unsafe { Self::call(kernel, factors) }
    }

    #[inline(always)]
    fn heaviest<const D: usize>(coefficients: &[Self; D]) -> u32 {
        coefficients.iter().fold(0, |heaviest, coefficient| heaviest.max(coefficient.weight()))
    }

    /// The kernel adds two coefficients of a, and combines those of b with at most `spread` times their weight.
    #[inline(always)]
    fn extension_fits<const D: usize>(a: u32, b: u32) -> bool {
        let spread = const { 1 + (D as u32 - 1) * P::LAYOUT.nonresidue[0].unsigned_abs() };
        const {
            assert!(
                (D as u32 - 1) * P::LAYOUT.nonresidue[0].unsigned_abs() < P::LAYOUT.max_weight,
                "the non-residue is too large for lanes"
            )
        };
        (a <= P::LAYOUT.max_weight / 2)
            & (b <= P::LAYOUT.max_weight / spread)
            & (a * b <= P::LAYOUT.max_product_weight / spread)
    }

    /// The same products with operands that fit: the heavier of a pair is shrunk first, and the lighter goes right.
    #[inline(always)]
    fn lighten<'a, const D: usize>(
        factors: &[[&'a [Self; D]; 4]; 2],
        storage: &'a mut [[MaybeUninit<[Self; D]>; 2]; 4],
        fit: impl Fn(u32, u32) -> bool,
    ) -> [[&'a [Self; D]; 4]; 2] {
        factors[0][0][0].avx2().run(
            #[inline(always)]
            move || {
                let [mut left, mut right] = *factors;
                for ((a, b), storage) in left.iter_mut().zip(&mut right).zip(storage) {
                    for storage in storage {
                        let weights = [Self::heaviest(a), Self::heaviest(b)];
                        if weights[0] < weights[1] {
                            core::mem::swap(a, b);
                        }
                        if fit(weights[0].max(weights[1]), weights[0].min(weights[1])) {
                            break;
                        }
                        *a = storage.write(build(
                            #[inline(always)]
                            |i| Self::shrink(&a[i].0, &a[i].coarse()),
                        ));
                    }
                }
                [left, right]
            },
        )
    }
}
