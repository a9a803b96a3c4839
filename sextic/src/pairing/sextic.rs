//! A sextic twist as the setting of the general algorithms.

use super::general::Ambient;
use super::lines::{Line, evaluate};
use super::{Loops, OptimalAte};
use crate::field::{Additive, Field};
use crate::group::{Affine, Weierstrass};
use crate::net::difference;
use crate::net::rank_two::Scalars;
use crate::tower::{Sextic, Sparse, conjugate};

#[inline(always)]
fn wide_multiple<F: Field>(half: &[F; 3], factor: &F) -> [F::Wide; 3] {
    array!(|i| half[i].mul_wide(factor))
}

pub(crate) fn scale<F: Field>(f @ [even, odd]: &Sextic<F>, factor: &F) -> Sextic<F> {
    compiled!(F: SexticMultiple(f, factor));
    Field::reduce(&[wide_multiple(even, factor), wide_multiple(odd, factor)])
}

pub(crate) fn cross<F: Field>([f, g]: [&Sextic<F>; 2], [a, b]: [&F; 2], lazy: bool) -> Sextic<F> {
    compiled!(F: SexticCross(f, g, a, b));
    array!(|half| difference(&wide_multiple(&f[half], a), &wide_multiple(&g[half], b), lazy))
}

impl<F: Field> Ambient for OptimalAte<'_, F> {
    type Twist = F;
    type Target = Sextic<F>;
    const OVER_TWIST: Scalars<F, Sextic<F>> = Scalars {
        embed: |value| {
            Sparse {
                multiplicative: false,
                coefficients: &[*value, F::zero(value.context()), F::zero(value.context())],
            }
            .dense()
        },
        scale,
        cross,
    };

    fn loops(&self) -> &Loops<'_> {
        &self.data.loops
    }

    fn twist(&self) -> &Weierstrass<'_, F> {
        &self.twist
    }

    fn root(&self) -> Sextic<F> {
        [Additive::zero(self.twist.context), Field::one(self.twist.context)]
    }

    fn conjugate(f: &Sextic<F>) -> Sextic<F> {
        conjugate(f)
    }

    fn times_line(
        &self,
        f: &Sextic<F>,
        line: &Line<F>,
        [x, y]: &Affine<F::Prime>,
        multiplicative: bool,
    ) -> Option<Sextic<F>> {
        let (mut value, mut product) = ([line.y, line.x, line.constant], *f);
        evaluate(&mut value, &[*y, x.neg()], multiplicative);
        Sparse { multiplicative, coefficients: &value }.multiply(&mut product);
        Some(product)
    }

    /// The abscissa is a multiple of v on a multiplicative twist, and of v² on a divisive one.
    fn times_abscissa(&self, f: &Sextic<F>, abscissa: &Sextic<F>) -> Sextic<F> {
        let power = if self.data.loops.multiplicative_twist { 1 } else { 2 };
        (0..power).fold(scale(f, &abscissa[0][power]), |product, _| product.each_ref().map(Additive::mul_by_nonresidue))
    }

    fn final_exponentiation(&self, f: &Sextic<F>, exact: bool) -> Sextic<F> {
        self.finish(f, exact)
    }
}
