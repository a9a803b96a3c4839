//! Field elements as signed, unreduced limbs in AVX2 vectors. docs/lanes.md states and proves the bounds.

use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::mem::{MaybeUninit, transmute};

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
    pub const fn new(p: &[u64], inverse: u64, limbs: usize, radix: u32, nonresidue: i32) -> Self {
        let bits = 64 * p.len() as u32 - p[p.len() - 1].leading_zeros();
        let headroom = limbs as u32 * radix - bits;
        assert!(V == limbs / 8 + 1 && radix <= 28 && headroom >= 7 && headroom + 16 <= 2 * radix);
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

        let quotient_shift = 2 * radix - headroom - 16;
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
    #[inline(always)]
    fn lightened(a: &Self, b: &Self, fit: impl Fn(u32, u32) -> bool) -> [Self; 2] {
        let mut pair = [*a, *b];
        while !fit(pair[0].weight(), pair[1].weight()) {
            let heavier = usize::from(pair[1].weight() > pair[0].weight());
            pair[heavier] = pair[heavier].shrunk();
        }
        pair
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

    #[cold]
    #[inline(never)]
    fn add_or_sub_heavy<const SUBTRACT: bool, const D: usize>(a: &[Self; D], b: &[Self; D]) -> [Self; D] {
        a[0].avx2().run(
            #[inline(always)]
            || {
                build(
                    #[inline(always)]
                    |i| {
                        let [a, b] = Self::lightened(&a[i], &b[i], |a, b| a + b <= P::LAYOUT.max_weight);
                        a.add_or_sub_unchecked::<SUBTRACT>(&b)
                    },
                )
            },
        )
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
        // SAFETY: that kernel reads 8T addresses of elements, and writes four elements.
        unsafe { Self::call(kernel, factors) }
    }

    /// # Safety
    /// The kernel must be of this layout, read just the operands given, and write a whole `Output`.
    #[inline(always)]
    unsafe fn call<Operands, Output>(kernel: Kernel, operands: &Operands) -> Output {
        let Kernels { mul, reduce, .. } = P::LAYOUT.kernels;
        // SAFETY: System V passes the address of a large result as the first argument. Seeing it as a result lets the
        // optimiser place it.
        unsafe {
            let kernel: unsafe extern "sysv64" fn(&Operands, &Layout<V>, Kernel, Kernel) -> Output = transmute(kernel);
            kernel(operands, P::LAYOUT, mul, reduce)
        }
    }

    /// Four products modulo g^D − ν for the layout's non-residue ν, each coefficient of weight 1.
    #[inline(always)]
    pub fn extension_products<const D: usize>(factors: &[[&[Self; D]; 4]; 2]) -> [[Self; D]; 4] {
        const { assert!(D == 2 || D == 3) };
        let mut all_fit = true;
        for lane in 0..4 {
            all_fit &= Self::extension_fits::<D>(Self::heaviest(factors[0][lane]), Self::heaviest(factors[1][lane]));
        }
        if !all_fit {
            return Self::heavy_extension_products(factors);
        }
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

    #[inline(never)]
    fn heavy_extension_products<const D: usize>(factors: &[[&[Self; D]; 4]; 2]) -> [[Self; D]; 4] {
        factors[0][0][0].avx2().run(
            #[inline(always)]
            || {
                let mut factors = *factors;
                let mut storage = [const { [const { MaybeUninit::<[Self; D]>::uninit() }; 2] }; 4];
                for (lane, storage) in storage.iter_mut().enumerate() {
                    let mut pair = [factors[0][lane], factors[1][lane]];
                    // The heavier operand is shrunk first, and the lighter belongs on the right.
                    for storage in storage {
                        if Self::heaviest(pair[0]) < Self::heaviest(pair[1]) {
                            pair.swap(0, 1);
                        }
                        if !Self::extension_fits::<D>(Self::heaviest(pair[0]), Self::heaviest(pair[1])) {
                            pair[0] = storage.write(build(
                                #[inline(always)]
                                |i| pair[0][i].shrunk(),
                            ));
                        }
                    }
                    [factors[0][lane], factors[1][lane]] = pair;
                }
                Self::extension_products(&factors)
            },
        )
    }

    #[cold]
    #[inline(never)]
    fn sums_of_heavy_products<const T: usize>(
        factors: &Factors<'_, Self, T>,
        fit: impl Fn(u32, u32) -> bool + Copy,
    ) -> [Self; 4] {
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
