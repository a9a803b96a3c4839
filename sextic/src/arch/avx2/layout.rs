//! The constants of one prime in one arrangement of limbs, computed at compile time.

use core::arch::x86_64::__m256i;
use core::mem::transmute;

use super::Kernels;

const MAX_LIMBS: usize = 40;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Slots<const V: usize>([[i32; 8]; V]);

impl<const V: usize> Slots<V> {
    pub const ZERO: Self = Self([[0; 8]; V]);

    /// Where a limb of one of the value's elements is, among its 8V slots.
    #[inline(always)]
    pub const fn place(is_batch: bool, element: usize, limb: usize) -> usize {
        if is_batch { 8 * (limb / 2) + 2 * element + limb % 2 } else { limb }
    }

    #[inline(always)]
    pub const fn set(&mut self, place: usize, value: i32) {
        self.0[place / 8][place % 8] = value;
    }

    /// Sets a limb of every element. The weight counts as the last limb that there is room for.
    const fn set_all(&mut self, is_batch: bool, limb: usize, value: i32) {
        let mut element = 0;
        while element < 4 {
            self.set(Self::place(is_batch, element, limb), value);
            element += 1;
        }
    }

    #[inline(always)]
    pub fn vector(&self, v: usize) -> __m256i {
        // SAFETY: both are 32 bytes of plain integers.
        unsafe { transmute(self.0[v]) }
    }
}

/// One prime in limb form. The kernels read the fields up to `column_starts` by offset.
#[repr(C)]
pub(crate) struct Layout<const V: usize> {
    scaled_inverse: [u64; 4],
    limb_mask: [u64; 4],
    pub(super) nonresidue: [i32; 8],
    output_masks: Slots<V>,
    output_offsets: Slots<V>,
    modulus: [[[i64; 4]; 8]; V],
    /// (kp + 1)/2^radix, where k is the least multiplier that makes it whole.
    shifted_multiple: [[[i64; 4]; 8]; V],
    column_starts: [[[i64; 4]; 16]; V],
    pub(super) p: Slots<V>,
    /// All ones in each slot that carries into the next.
    pub(super) carrying: Slots<V>,
    /// The top two limbs, scaled so that p's are 11 bits long, times this are the value over p times 2²².
    pub(super) reciprocal: i32,
    /// The left shift of the top limb in that scaling.
    pub(super) top_shift: i32,
    /// Whether a value holds four elements, two limbs of each to a vector. Otherwise it holds one, eight limbs to a vector.
    pub is_batch: bool,
    pub(super) limbs: usize,
    pub(super) radix: u32,
    /// The greatest weight whose limbs fit in 32 bits.
    pub(super) max_weight: u32,
    /// The greatest sum of products of weights that a kernel takes.
    pub(super) max_product_weight: u32,
    pub(super) kernels: Kernels,
}

/// The balanced digits of a non-negative integer below 2^(limbs·radix − 2).
#[inline(always)]
pub(super) const fn balanced_digits(words: &[u64], limbs: usize, radix: u32) -> [i32; MAX_LIMBS] {
    let (mut digits, mut carry, mut j) = ([0; MAX_LIMBS], 0, 0);
    while j < limbs {
        let (index, shift) = (j * radix as usize / 64, j * radix as usize % 64);
        let low = if index < words.len() { words[index] } else { 0 };
        let high = if index + 1 < words.len() { words[index + 1] } else { 0 };
        let digit = ((((high as u128) << 64 | low as u128) >> shift) as i32 & ((1 << radix) - 1)) + carry;
        carry = (digit + (1 << (radix - 1))) >> radix;
        digits[j] = digit - (carry << radix);
        j += 1;
    }
    digits
}

impl<const V: usize> Layout<V> {
    pub const fn new(p: &[u64], inverse: u64, limbs: usize, radix: u32, nonresidue: i32) -> Self {
        let bits = 64 * p.len() as u32 - p[p.len() - 1].leading_zeros();
        let headroom = limbs as u32 * radix - bits;
        let is_batch = V == limbs / 2 + 1;
        assert!((is_batch || V == limbs / 8 + 1) && radix <= 28 && headroom >= 7 && headroom + 19 <= 2 * radix);
        let (digits, mut p) = (balanced_digits(p, limbs, radix), Slots::ZERO);
        let half = 1 << (radix - 1);
        let (mut output_masks, mut output_offsets, mut carrying) = (Slots::ZERO, Slots::ZERO, Slots::ZERO);
        let (mut modulus, mut j) = ([[[0; 4]; 8]; V], 0);
        while j < limbs {
            modulus[j / 8][j % 8] = [digits[j] as i64; 4];
            p.set_all(is_batch, j, digits[j]);
            if j + 1 < limbs {
                output_masks.set_all(is_batch, j, 2 * half - 1);
                output_offsets.set_all(is_batch, j, -half);
                carrying.set_all(is_batch, j, -1);
            }
            j += 1;
        }
        output_masks.set_all(is_batch, limbs - 1, -1);
        output_offsets.set_all(is_batch, if is_batch { 2 * V - 1 } else { 8 * V - 1 }, 1);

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
            p,
            is_batch,
            carrying,
            reciprocal: (((1i128 << (23 + radix as i32 - top_shift)) / top as i128 + 1) / 2) as i32,
            top_shift,
            limbs,
            radix,
            max_weight: (1 << (32 - radix)) - 1,
            max_product_weight: if by_columns < by_value { by_columns } else { by_value },
            kernels: crate::arch::generated::avx2_kernels(limbs, radix).expect("run `cargo xtask gen`"),
        }
    }
}

/// Names a prime that has a limb form of V vectors. The two arrangements of one prime differ in V.
pub(crate) trait HasLayout<const V: usize>: 'static {
    const LAYOUT: &'static Layout<V>;
}
