//! Pairings into a field of which nothing special is known: any embedding degree, and any twist or none.

use super::Loops;
use super::general::Ambient;
use super::lines::Line;
use crate::exponent::{Exponents, Law, sparse};
use crate::field::runtime::{Fields, Target, Twist};
use crate::field::{Additive, Context, Field};
use crate::group::{Affine, GroupData, Units, UnitsData, Weierstrass};
use crate::int::Signed;
use crate::net::rank_two::Scalars;

pub(crate) struct PlainData<'a> {
    pub loops: Loops<'a>,
    pub twist: &'a GroupData<'a>,
    pub target: UnitsData<'a>,
    /// The coefficients of (p^k − 1)/Φ_k(p) as a polynomial in p, and the digits of Φ_k(p)/r in base p; lowest first.
    pub easy_part: &'a [i8],
    pub hard_part: &'a [&'a [u64]],
    /// The power of the exact pairing that is returned by default.
    pub power: Signed<'a>,
}

pub(crate) struct PlainSetting<'a, const P: usize, const K: usize> {
    data: &'a PlainData<'a>,
    twist: Weierstrass<'a, Twist<'a, P, K>>,
    target: Units<'a, Target<'a, P, K>>,
}

impl<'a, const P: usize, const K: usize> PlainSetting<'a, P, K> {
    pub fn new(context: &'a Fields<'a>, data: &'a PlainData<'a>) -> Self {
        Self { data, twist: Weierstrass { context, data: data.twist }, target: Units { context, data: &data.target } }
    }
}

impl<'a, const P: usize, const K: usize> Ambient for PlainSetting<'a, P, K> {
    type Twist = Twist<'a, P, K>;
    type Target = Target<'a, P, K>;
    const OVER_TWIST: Scalars<Self::Twist, Self::Target> = Scalars {
        embed: Target::embed,
        scale: |f, factor| f.scale_by(factor),
        cross: |[f, g], [a, b], _| f.scale_by(a).sub(&g.scale_by(b)),
    };

    fn loops(&self) -> &Loops<'_> {
        &self.data.loops
    }

    fn twist(&self) -> &Weierstrass<'_, Self::Twist> {
        &self.twist
    }

    fn root(&self) -> Self::Target {
        Target::root(self.twist.context)
    }

    fn conjugate(f: &Self::Target) -> Self::Target {
        f.conjugate()
    }

    /// The field's own product passes over zero coefficients.
    fn times_line(
        &self,
        _: &Self::Target,
        _: &Line<Self::Twist>,
        _: &Affine<<Self::Twist as Field>::Prime>,
        _: bool,
    ) -> Option<Self::Target> {
        None
    }

    fn times_abscissa(&self, f: &Self::Target, abscissa: &Self::Target) -> Self::Target {
        f.mul(abscissa)
    }

    fn final_exponentiation(&self, f: &Self::Target, exact: bool) -> Self::Target {
        let _phase = f.context().phase("final exponentiation", 1);
        let (law, signed) = (&self.target, [f.invert(), *f]);
        let times = |sum: Self::Target, &coefficient: &i8| {
            (0..coefficient.abs()).fold(sum.frobenius(), |sum, _| sum.mul(&signed[usize::from(coefficient > 0)]))
        };
        let cyclotomic = self.data.easy_part.iter().rev().fold(law.identity()[0], times);
        let digits = Exponents { bits: 64 * f.context().prime_words(), lattice: None };
        let bases = core::iter::successors(Some(cyclotomic), |base| Some(base.frobenius()));
        let terms = &mut bases.zip(self.data.hard_part).map(|(base, digit)| ([base], digits.split(digit)));
        let value = sparse::multiply_many_vartime(law, terms);
        if exact { value[0] } else { sparse::times(law, &value, self.data.power)[0] }
    }
}
