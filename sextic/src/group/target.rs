//! The cyclotomic subgroup of a sextic extension, which holds GT, as a group law.

use crate::backend::Mask;
use crate::exponent::{Exponents, Law, Polynomial, sparse};
use crate::field::{Additive, Field};
use crate::int::{self, Signed};
use crate::tower::{Frobenius, Sextic, conjugate, cyclotomic_square, pow_compressed};

/// The constants of GT, for any kind of field.
pub(crate) struct TargetData<'a> {
    pub frobenius: Frobenius<'a>,
    pub exponents: Exponents<'a>,
    /// Within the cyclotomic subgroup, vanishes on GT alone.
    pub membership: Polynomial<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Cyclotomic<'a, F: Field> {
    pub context: F::Context,
    pub data: &'a TargetData<'a>,
}

impl<F: Field> Cyclotomic<'_, F> {
    /// In what one compressed squaring saves: the cost of decompressing one power, and of the inversion that all share.
    const DECOMPRESSION: usize = if F::IN_RESIDUES { 8 } else { 4 };
    const INVERSION: usize = if F::IN_RESIDUES { 20 } else { 16 };

    /// f^q, where F has q elements.
    pub fn twist_frobenius(&self, f: &Sextic<F>) -> Sextic<F> {
        self.data.frobenius.repeat(f, F::degree(self.context))
    }

    /// For any element of the field.
    pub fn is_in_subgroup(&self, f: &Sextic<F>) -> Mask {
        let once = self.twist_frobenius(f);
        let is_cyclotomic = self.twist_frobenius(&once).mul(f).equals(&once) & !f.is_zero();
        is_cyclotomic & self.data.membership.apply(self, f).equals(&self.identity())
    }
}

impl<F: Field> Law for Cyclotomic<'_, F> {
    type Element = Sextic<F>;

    fn identity(&self) -> Sextic<F> {
        Field::one(self.context)
    }

    fn double(&self, f: &Sextic<F>) -> Sextic<F> {
        let mut square = *f;
        cyclotomic_square(&mut square, 1);
        square
    }

    fn double_each(&self, elements: &mut [Sextic<F>], times: usize) {
        elements.iter_mut().for_each(|f| cyclotomic_square(f, times));
    }

    fn add_each(&self, products: &mut [Sextic<F>], factors: &[Sextic<F>]) {
        in_place!(Sextic<F>: each Product(products, factors));
        products.iter_mut().zip(factors).for_each(|(f, g)| *f = f.mul(g));
    }

    fn negate_if(&self, mask: Mask, [_, odd]: &mut Sextic<F>) {
        odd.negate_if(mask);
    }

    fn add(&self, f: &Sextic<F>, g: &Sextic<F>) -> Sextic<F> {
        f.mul(g)
    }

    fn neg(&self, f: &Sextic<F>) -> Sextic<F> {
        conjugate(f)
    }

    fn endomorphism(&self, f: &Sextic<F>) -> Option<Sextic<F>> {
        Some(self.data.frobenius.apply(f))
    }

    /// Compressed squarings up to the digit where they have saved most, and windows above it.
    fn special_multiple(&self, f: &Sextic<F>, exponent: Signed<'_>) -> Option<Sextic<F>> {
        let digits = int::sparse_digits(exponent.magnitude, 2);
        let saving = |(below, (position, _)): (usize, (usize, i8))| {
            Some((position.checked_sub(Self::DECOMPRESSION * (below + 1) + Self::INVERSION)?, below, position))
        };
        let (_, below, split) = digits.clone().enumerate().filter_map(saving).max()?;
        if int::bit_length_vartime(exponent.magnitude) > split + 62 {
            return None;
        }
        let top =
            digits.clone().skip(below).map(|(position, digit)| i64::from(digit) << (position - split)).sum::<i64>();

        let (mut visited, mut product) = (0, None::<Sextic<F>>);
        pow_compressed(f, &mut digits.take(below).chain([(split, 1)]), &mut |power| {
            let factor = if visited < below {
                *power
            } else {
                sparse::times_by_windows(self, power, Signed { negative: false, magnitude: &[top as u64] })
            };
            product = Some(product.as_ref().map_or(factor, |product| product.mul(&factor)));
            visited += 1;
        });
        product.map(|product| if exponent.negative { conjugate(&product) } else { product })
    }
}
