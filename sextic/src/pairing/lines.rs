//! Steps on a sextic twist in homogeneous coordinates, each with its line.

use crate::arch::Mask;
use crate::curve::{Affine, Projective, Weierstrass};
use crate::field::{Additive, Field, Product, Square, reduce_each};
use crate::tower::Sparse;

/// The function `y`·y − `x`·x + `constant`, up to a factor that the final exponentiation removes.
#[derive(Clone, Copy)]
pub(crate) struct Line<F> {
    pub y: F,
    pub x: F,
    pub constant: F,
}

/// Doubles the point. 3M + 6S.
#[inline(always)]
pub(super) fn tangent<F: Field>(twist: &Weierstrass<'_, F>, point: &mut Projective<F>) -> Line<F> {
    outlined!(&F::Prime::zero(twist.context), {
        let (xx, step) = (point[0].square(), twist.double_with_tangent(point));
        *point = step.double;
        Line { y: step.yz2, x: xx.scale(3), constant: step.intercept }
    })
}

/// Adds another point, which must have a different abscissa. 11M + 2S.
#[inline(always)]
pub(super) fn chord<F: Field>(point: &mut Projective<F>, [other_x, other_y]: &Affine<F>) -> Line<F> {
    outlined!(other_x, {
        let [x, y, z] = &*point;
        let [scaled_x, scaled_y] = F::products([Product(other_x, z), Product(other_y, z)]);
        let (run, rise) = (x.sub(&scaled_x), y.sub(&scaled_y));
        let [run2, rise2] = F::products([Square(&run), Square(&rise)]);
        let [run3, f, g] = F::products([Product(&run, &run2), Product(z, &rise2), Product(x, &run2)]);
        let h = run3.add(&f).sub(&g.double()).tidied();
        let [x3, y0, y1, z3, c0, c1] = F::wide_products([
            Product(&run, &h),
            Product(&rise, &g.sub(&h)),
            Product(&run3, y),
            Product(z, &run3),
            Product(&rise, other_x),
            Product(&run, other_y),
        ]);
        *point = reduce_each(&[x3, y0.sub(&y1), z3], true);
        Line { y: run, x: rise, constant: F::reduce(&c0.sub(&c1)) }
    })
}

/// A point of G1, at which lines are evaluated.
pub(crate) struct Argument<F: Field> {
    minus_x: F::Prime,
    y: F::Prime,
    /// Whether either point of the pair is the identity, so that every line counts as 1.
    trivial: Mask,
    one: F,
}

impl<F: Field> Argument<F> {
    pub fn new([x, y]: &Affine<F::Prime>, other_is_identity: Mask) -> Self {
        Self { minus_x: x.neg(), y: *y, trivial: y.is_zero() | other_is_identity, one: F::one(x.context()) }
    }

    /// The line's value, carried over to the twist. Two products by elements of F_p.
    #[inline(always)]
    pub fn evaluate(&self, line: &Line<F>, multiplicative: bool) -> Sparse<F> {
        outlined!(&self.y, {
            let [y, x] = F::mul_by_primes([&line.y, &line.x], [&self.y, &self.minus_x]);
            let constant = line.constant.tidied();
            let mut coefficients = if multiplicative { [constant, x, y] } else { [y, x, constant] };
            let zero = F::zero(x.context());
            coefficients.assign_if(self.trivial, &[self.one, zero, zero]);
            Sparse { multiplicative, coefficients }
        })
    }
}
