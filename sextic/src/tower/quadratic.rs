//! Formulas for degree 2. The products are in `field::quadratic`, where a prime field can replace them.

use super::{Degree, Formulas};
use crate::arch::inlined::each_ref;
use crate::field::{Additive, Field, Square, quadratic};

#[inline(always)]
pub(crate) fn conjugate<F: Field>([a, b]: &[F; 2]) -> [F; 2] {
    outlined!(a, [*a, b.neg()])
}

#[inline(always)]
fn norm<F: Field>([a, b]: &[F; 2]) -> F {
    let [aa, bb] = F::wide_products([Square(a), Square(b)]);
    F::reduce(&aa.sub(&bb.mul_by_nonresidue()))
}

impl Formulas<2> for Degree<2> {
    #[inline(always)]
    fn product<F: Field>(a: &[F; 2], b: &[F; 2]) -> [F::Wide; 2] {
        F::quadratic_product(a, b)
    }

    #[inline(always)]
    fn square<F: Field>([a, b]: &[F; 2]) -> [F::Wide; 2] {
        F::quadratic_square(a, b)
    }

    #[inline(always)]
    fn two_products<F: Field>(pairs: [[&[F; 2]; 2]; 2]) -> [[F::Wide; 2]; 2] {
        F::two_quadratic_products(pairs)
    }

    #[inline(always)]
    fn squares<F: Field, const M: usize>(elements: [&[F; 2]; M]) -> [[F::Wide; 2]; M] {
        quadratic::squares(array!(|i| each_ref(elements[i])))
    }

    #[inline(always)]
    fn norm_and_adjugate<F: Field>(a: &[F; 2]) -> (F, [F; 2]) {
        (norm(a), conjugate(a))
    }

    /// A root x + yg of a + bg has 2xy = b, and δ = (a + √norm)/2 is x² or νy².
    fn sqrt<F: Field>(element: &[F; 2]) -> [F; 2] {
        let [a, b] = element;
        // Working with 4δ avoids a halving. If it vanishes then b = 0, and the other sign of the root gives 4a.
        let mut delta = a.add(&norm(element).sqrt().0).double();
        delta.assign_if(delta.is_zero(), &a.scale(4));
        let (mut root, is_square) = delta.sqrt();
        if !a.nonresidue_is_minus_one() {
            root.assign_if(!is_square, &delta.mul_by_nonresidue().sqrt().0);
        }
        let inverse = root.double().invert();
        let (large, small) = (delta.mul(&inverse), b.mul(&inverse).double());
        <[F; 2]>::select(is_square, &[large, small], &[small.mul_by_nonresidue(), large])
    }
}
