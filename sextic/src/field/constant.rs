//! Curve constants, which are often cheap to multiply by.

use super::Field;

/// A constant as it is stored, for any kind of field.
#[derive(Clone, Copy)]
pub(crate) enum Constant<'a> {
    Integer(i32),
    /// A small multiple of the field's non-residue.
    TimesNonresidue(i32),
    General(&'a [u64]),
}

/// A constant loaded into one field.
#[derive(Clone, Copy)]
pub(crate) enum Multiplier<F> {
    Integer(i32),
    TimesNonresidue(i32),
    General(F),
}

impl Constant<'_> {
    pub fn is_zero(self) -> bool {
        matches!(self, Self::Integer(0))
    }

    pub fn multiplier<F: Field>(self, context: F::Context) -> Multiplier<F> {
        match self {
            Self::Integer(factor) => Multiplier::Integer(factor),
            Self::TimesNonresidue(factor) => Multiplier::TimesNonresidue(factor),
            Self::General(words) => Multiplier::General(F::load(context, words)),
        }
    }

    pub fn value<F: Field>(self, context: F::Context) -> F {
        match self.multiplier(context) {
            Multiplier::General(value) => value,
            small => small.times(&F::one(context)),
        }
    }
}

impl<F: Field> Multiplier<F> {
    #[inline(always)]
    pub fn times(&self, x: &F) -> F {
        outlined!(
            x,
            match self {
                Self::Integer(factor) => x.scale_tidily(*factor),
                Self::TimesNonresidue(factor) => x.mul_by_nonresidue().scale_tidily(*factor),
                Self::General(constant) => x.mul(constant),
            }
        )
    }
}
