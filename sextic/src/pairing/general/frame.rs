//! Evaluating lines at a point, and joining Miller functions.

use alloc::boxed::Box;

use super::Plan;
use super::steps::{self, Crossing};
use crate::field::{Context, Field};
use crate::group::Affine;
use crate::net::rank_two::Scalars;
use crate::pairing::lines::Line;

/// A quotient whose division is put off. `None` is 1.
#[derive(Clone, Copy)]
pub(super) struct Fraction<K> {
    pub above: Option<K>,
    pub below: Option<K>,
}

/// Multiplies a product that may still be empty.
pub(super) fn absorb<K: Field>(product: &mut Option<K>, factor: &K) {
    *product = Some(product.as_ref().map_or(*factor, |product| product.mul(factor)));
}

impl<K: Field> Fraction<K> {
    pub const ONE: Self = Self { above: None, below: None };

    pub fn whole(value: K) -> Self {
        Self { above: Some(value), below: None }
    }

    pub fn inverse(&self) -> Self {
        Self { above: self.below, below: self.above }
    }

    #[inline(never)]
    pub fn square(&mut self) {
        let _phase = self.above.as_ref().or(self.below.as_ref()).map(|part| part.context().phase("squaring", 1));
        [&mut self.above, &mut self.below].into_iter().flatten().for_each(|part| *part = part.square());
    }

    #[inline(never)]
    pub fn times(&self, other: &Self) -> Self {
        let mut product = *self;
        other.above.iter().for_each(|factor| absorb(&mut product.above, factor));
        other.below.iter().for_each(|factor| absorb(&mut product.below, factor));
        product
    }

    /// With `conjugate`, a value that the final exponentiation makes equal to the quotient.
    #[inline(never)]
    pub fn value(mut self, context: K::Context, conjugate: Option<fn(&K) -> K>) -> K {
        self.below.iter().for_each(|below| {
            absorb(&mut self.above, &conjugate.map_or_else(|| below.invert(), |conjugate| conjugate(below)))
        });
        self.above.unwrap_or_else(|| K::one(context))
    }
}

/// f_(n,S)(X), and [n]S unless that is the identity.
#[derive(Clone, Copy)]
pub(super) struct Partial<L, K> {
    pub value: Fraction<K>,
    pub point: Option<Affine<L>>,
}

impl<L: Field, K: Field> Partial<L, K> {
    /// n = 0.
    pub const NOTHING: Self = Self { value: Fraction::ONE, point: None };

    /// n = 1.
    pub fn of(base: &Affine<L>) -> Self {
        Self { value: Fraction::ONE, point: Some(*base) }
    }
}

type TimesAbscissa<'a, K> = Box<dyn Fn(&K) -> K + 'a>;
type TimesLine<'a, L, K> = Box<dyn Fn(&K, &Line<L>) -> Option<K> + 'a>;

/// A curve over L, and the point over K at which its functions are evaluated.
pub(super) struct Frame<'a, L, K> {
    pub scalars: Scalars<L, K>,
    /// a and b.
    pub curve: [L; 2],
    pub at: Affine<K>,
    /// Present if the final exponentiation makes a conjugate equal to an inverse.
    pub conjugate: Option<fn(&K) -> K>,
    pub times_line: Option<TimesLine<'a, L, K>>,
    pub times_abscissa: Option<TimesAbscissa<'a, K>>,
}

impl<L: Field, K: Field> Frame<'_, L, K> {
    /// The line's value, times its coefficient of y.
    #[inline(never)]
    pub fn line(&self, line: &Line<L>) -> K {
        (self.scalars.cross)([&self.at[1], &self.at[0]], [&line.y, &line.x], true)
            .add(&(self.scalars.embed)(&line.constant))
    }

    /// The value of x − `abscissa`/`scale`, times `scale`.
    #[inline(never)]
    pub fn vertical(&self, abscissa: &L, scale: Option<&L>) -> K {
        scale.map_or(self.at[0], |scale| (self.scalars.scale)(&self.at[0], scale)).sub(&(self.scalars.embed)(abscissa))
    }

    /// Multiplies a product that may still be empty by an element of L.
    pub fn rescale(&self, product: &mut Option<K>, factor: &L) {
        *product = Some(
            product
                .as_ref()
                .map_or_else(|| (self.scalars.embed)(factor), |product| (self.scalars.scale)(product, factor)),
        );
    }

    /// Multiplies f by the line through two points, over the vertical at their sum. That sum is (X, Z²) if it is needed
    /// and not the identity.
    #[inline(never)]
    pub fn apply(&self, f: &mut Fraction<K>, crossing: &Crossing<L>, sum: Option<(&L, Option<&L>)>, plan: &Plan) {
        match crossing {
            Crossing::Line(line) => {
                let is_sparse = plan.can_eliminate && f.above.is_some();
                match self
                    .times_line
                    .as_ref()
                    .filter(|_| is_sparse)
                    .and_then(|times_line| times_line(f.above.as_ref()?, line))
                {
                    Some(product) => f.above = Some(product),
                    None => absorb(&mut f.above, &self.line(line)),
                }
                if !plan.ignores_scale {
                    self.rescale(&mut f.below, &line.y);
                }
            }
            Crossing::Vertical(abscissa) if plan.keeps_verticals => {
                absorb(&mut f.above, &self.vertical(abscissa, None))
            }
            _ => (),
        }
        if let (true, Some((abscissa, scale))) = (plan.keeps_verticals, sum) {
            absorb(&mut f.below, &self.vertical(abscissa, scale));
            scale.filter(|_| !plan.ignores_scale).into_iter().for_each(|scale| self.rescale(&mut f.above, scale));
        }
    }

    /// f_(m+n) = f_m·f_n·l/v.
    #[inline(never)]
    pub fn join(&self, a: &Partial<L, K>, b: &Partial<L, K>, plan: &Plan) -> Partial<L, K> {
        let (mut value, mut points) = (a.value.times(&b.value), [a.point]);
        let (Some(_), Some(other)) = (a.point, b.point) else { return Partial { value, point: a.point.or(b.point) } };
        let crossing = steps::affine(&self.curve[0], &mut points, Some(&[other])).remove(0);
        self.apply(&mut value, &crossing, points[0].as_ref().map(|[x, _]| (x, None)), plan);
        Partial { value, point: points[0] }
    }

    /// f_(−n) = 1/(f_n·v).
    pub fn negated(&self, mut partial: Partial<L, K>, plan: &Plan) -> Partial<L, K> {
        if let Some([x, y]) = &mut partial.point {
            *y = y.neg();
            if plan.keeps_verticals {
                absorb(&mut partial.value.above, &self.vertical(x, None));
            }
        }
        Partial { value: partial.value.inverse(), ..partial }
    }
}
