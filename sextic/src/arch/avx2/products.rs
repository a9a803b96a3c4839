//! Calls into the product kernels, with operands light enough for them.

use core::mem::MaybeUninit;
use core::ptr::from_ref;

use super::{HasLayout, Kernel, Spread};
use crate::arch::array::build;
use crate::arch::inlined::zip;

/// The operands of four sums of T products: for each term, four left factors and four right factors.
pub(crate) type Factors<'a, S, const T: usize> = [[[&'a S; 4]; 2]; T];

impl<P: HasLayout<V>, const V: usize> Spread<P, V> {
    /// Four Montgomery sums of T products, each of weight 1.
    #[inline(always)]
    pub fn sums_of_products<const T: usize>(factors: &Factors<'_, Self, T>) -> [Self; 4] {
        const { assert!(T == 1 || T == 2) };
        assert!(!P::LAYOUT.is_batch);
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
            let mut terms = zip(&mut storage, factors);
            lighter = build::<_, T>(
                #[inline(always)]
                |_| {
                    let (storage, [left, right]) = terms.next().expect("there are T terms");
                    let singles = build(|side| build(|lane| core::array::from_ref([left, right][side][lane])));
                    let lighter = Self::lighten(&singles, storage, fit);
                    build(|side| build(|lane| &lighter[side][lane][0]))
                },
            );
            &lighter
        };
        let kernel = if T == 1 { P::LAYOUT.kernels.product } else { P::LAYOUT.kernels.sum_of_two };
        // SAFETY: that kernel reads 8T addresses of elements, and writes four elements.
        let sums = unsafe { Self::call::<_, 1, 4>(kernel, factors) };
        build(
            #[inline(always)]
            |lane| sums[lane][0],
        )
    }

    /// # Safety
    /// The kernel must be of this layout, read just the operands given, and write L·D values.
    #[inline(always)]
    unsafe fn call<Operands, const D: usize, const L: usize>(kernel: Kernel, operands: &Operands) -> [[Self; D]; L] {
        let kernels = P::LAYOUT.kernels;
        let (mul, reduce) = (kernels.mul, if P::LAYOUT.is_batch { kernels.batch_reduce } else { kernels.reduce });
        let mut output = MaybeUninit::<[[Self; D]; L]>::uninit();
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
        build(
            #[inline(always)]
            |lane| {
                build(
                    #[inline(always)]
                    |i| output[lane][i].reloaded(),
                )
            },
        )
    }

    /// L products modulo g^D − ν for the layout's non-residue ν, each coefficient of weight 1: four of single elements
    /// for D of 2 or 3, or one of batches for D of 1 or 2.
    #[inline(always)]
    pub fn extension_products<const D: usize, const L: usize>(factors: &[[&[Self; D]; L]; 2]) -> [[Self; D]; L] {
        let kernel = match (P::LAYOUT.is_batch, D, L) {
            (false, 2, 4) => P::LAYOUT.kernels.quadratic,
            (false, 3, 4) => P::LAYOUT.kernels.cubic,
            (true, 1, 1) => P::LAYOUT.kernels.batch_product,
            (true, 2, 1) => P::LAYOUT.kernels.batch_quadratic,
            _ => unreachable!("there is no such kernel"),
        };
        let mut all_fit = true;
        #[expect(clippy::needless_range_loop, reason = "an iterator is not inlined into code for AVX2")]
        for lane in 0..L {
            all_fit &= Self::extension_fits::<D>(Self::heaviest(factors[0][lane]), Self::heaviest(factors[1][lane]));
        }
        let (mut storage, lighter);
        let factors = if all_fit {
            factors
        } else {
            storage = [const { [MaybeUninit::uninit(); 2] }; L];
            lighter = Self::lighten(factors, &mut storage, Self::extension_fits::<D>);
            &lighter
        };
        // SAFETY: that kernel reads 2L addresses of D values, and writes L·D values.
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
        (D == 1 || a <= P::LAYOUT.max_weight / 2)
            & (b <= P::LAYOUT.max_weight / spread)
            & (a * b <= P::LAYOUT.max_product_weight / spread)
    }

    /// The same products with operands that fit: the heavier of a pair is shrunk first, and the lighter goes right.
    #[inline(always)]
    fn lighten<'a, const D: usize, const L: usize>(
        factors: &[[&'a [Self; D]; L]; 2],
        storage: &'a mut [[MaybeUninit<[Self; D]>; 2]; L],
        fit: impl Fn(u32, u32) -> bool,
    ) -> [[&'a [Self; D]; L]; 2] {
        factors[0][0][0].avx2().run(
            #[inline(always)]
            move || {
                let [mut left, mut right] = *factors;
                for ((a, b), storage) in zip(zip(&mut left, &mut right), storage) {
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
