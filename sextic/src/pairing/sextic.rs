//! A sextic twist as the setting of the general algorithms.

use super::general::Ambient;
use super::lines::{Argument, Line};
use super::{Loops, Setting};
use crate::arch::Mask;
use crate::curve::{Affine, Weierstrass};
use crate::field::{Additive, Field, Product};
use crate::net::difference;
use crate::net::rank_two::Scalars;
use crate::tower::{Sextic, Sparse, conjugate};

#[inline(always)]
fn wide_multiple<F: Field>(f: &Sextic<F>, factor: &F) -> [[F::Wide; 3]; 2] {
    outlined!(factor, F::wide_grid(&array!(|half| array!(|i| Product(&f[half][i], factor)))))
}

fn scale<F: Field>(f: &Sextic<F>, factor: &F) -> Sextic<F> {
    Field::reduce_tidily(&wide_multiple(f, factor))
}

#[inline(always)]
fn cross<F: Field>(fs: [&Sextic<F>; 2], factors: [&F; 2], lazy: bool) -> Sextic<F> {
    outlined!(factors[0], {
        let products =
            F::wide_grid::<4, 3>(&array!(|row| array!(|i| Product(&fs[row / 2][row % 2][i], factors[row / 2]))));
        array!(|half| difference(&products[half], &products[half + 2], lazy))
    })
}

impl<F: Field> Ambient for Setting<'_, F> {
    type Twist = F;
    type Target = Sextic<F>;
    const OVER_TWIST: Scalars<F, Sextic<F>> = Scalars {
        embed: |value| {
            Sparse { multiplicative: false, coefficients: [*value, F::zero(value.context()), F::zero(value.context())] }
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
        [Field::zero(self.twist.context), Field::one(self.twist.context)]
    }

    fn conjugate(f: &Sextic<F>) -> Sextic<F> {
        conjugate(f)
    }

    fn times_line(
        &self,
        f: &Sextic<F>,
        line: &Line<F>,
        point: &Affine<F::Prime>,
        multiplicative: bool,
    ) -> Option<Sextic<F>> {
        let argument = outlined!(&point[0], Argument::new(point, Mask::FALSE));
        Some(argument.evaluate(line, multiplicative).times(f))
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
