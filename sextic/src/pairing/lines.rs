//! Steps on a sextic twist in homogeneous coordinates, each with its line (Costello, Lange and Naehrig, ePrint 2009/615).

use crate::backend::Mask;
use crate::field::{Additive, Field};
use crate::group::{Affine, Projective, Weierstrass};
use crate::tower::Sparse;

/// The function `y`·y − `x`·x + `constant`, up to a factor that the final exponentiation removes.
#[derive(Clone, Copy)]
pub(crate) struct Line<F> {
    pub y: F,
    pub x: F,
    pub constant: F,
}

/// The double of the point, and then the coefficients of its tangent 2YZ·y − 3X²·x + (Y² − 3bZ²). 3M + 6S.
#[inline(never)]
pub(crate) fn tangent<F: Field>(twist: &Weierstrass<'_, F>, point: &Projective<F>) -> [[F; 3]; 2] {
    compiled!(F: Tangent(point));
    let step = twist.double_with_tangent(point);
    [step.double, [step.yz2, point[0].square().scale(3), step.intercept]]
}

/// The sum with a point of another abscissa, and then the coefficients of their line. 11M + 2S.
#[inline(never)]
pub(crate) fn chord<F: Field>(point @ [x, y, z]: &Projective<F>, other @ [x2, y2]: &Affine<F>) -> [[F; 3]; 2] {
    compiled!(F: Chord(point, other));
    let (run, rise) = (x.sub(&x2.mul(z)), y.sub(&y2.mul(z)));
    let run2 = run.square();
    let (run3, scaled_x) = (run.mul(&run2), x.mul(&run2));
    // The new abscissa, times Z·run².
    let abscissa = run3.add(&z.mul(&rise.square())).sub(&scaled_x.double());
    let y3 = F::reduce(&rise.mul_wide(&scaled_x.sub(&abscissa)).sub(&run3.mul_wide(y)));
    let constant = F::reduce(&rise.mul_wide(x2).sub(&run.mul_wide(y2)));
    [[run.mul(&abscissa), y3, z.mul(&run3)], [run, rise, constant]]
}

/// Two coefficients of a line, each times its own element of F_p.
#[inline(always)]
pub(crate) fn evaluation<F: Field>([a, b]: [&F; 2], factors: &[F::Prime; 2]) -> [F; 2] {
    compiled!(F: Evaluation(a, b, factors));
    [a.mul_by_prime(&factors[0]), b.mul_by_prime(&factors[1])]
}

/// The terms of a line in y, in x and in neither, carried over to the twist.
#[inline(always)]
pub(super) fn on_twist<F: Field>([y, x, constant]: [&F; 3], multiplicative: bool) -> Sparse<F> {
    let (first, last) = if multiplicative { (constant, y) } else { (y, constant) };
    Sparse { multiplicative, coefficients: [*first, *x, *last] }
}

/// A point of G1, at which lines are evaluated.
pub(crate) struct Argument<F: Field> {
    /// y and −x.
    factors: [F::Prime; 2],
    /// Whether either point of the pair is the identity, so that every line counts as 1.
    trivial: Mask,
    one: [F; 3],
}

impl<F: Field> Argument<F> {
    pub fn new([x, y]: &Affine<F::Prime>, other_is_identity: Mask) -> Self {
        let (zero, trivial) = (F::zero(x.context()), y.is_zero() | other_is_identity);
        Self { factors: [*y, x.neg()], trivial, one: [F::one(x.context()), zero, zero] }
    }

    #[inline(never)]
    pub fn evaluate(&self, [y, x, constant]: [&F; 3], multiplicative: bool) -> Sparse<F> {
        let [y, x] = &evaluation([y, x], &self.factors);
        let mut value = on_twist([y, x, constant], multiplicative);
        value.coefficients.assign_if(self.trivial, &self.one);
        value
    }
}
