//! The cyclotomic subgroup of a run-time field as a group law, with no special squaring.

use crate::backend::Mask;
use crate::exponent::{Exponents, Law, sparse};
use crate::field::Field;
use crate::field::runtime::Target;
use crate::int::Signed;

pub(crate) struct UnitsData<'a> {
    pub exponents: Exponents<'a>,
    pub r: Signed<'a>,
}

/// An element is its one coordinate.
#[derive(Clone, Copy)]
pub(crate) struct Units<'a, K: Field> {
    pub context: K::Context,
    pub data: &'a UnitsData<'a>,
}

type Of<'a, const P: usize, const K: usize> = Units<'a, Target<'a, P, K>>;

impl<'a, const P: usize, const K: usize> Of<'a, P, K> {
    /// For any element of the field.
    pub fn is_in_subgroup(&self, f: &[Target<'a, P, K>; 1]) -> Mask {
        let is_one = |[f]: [Target<'a, P, K>; 1]| f.equals(&Field::one(self.context));
        is_one(self.add(f, &self.neg(f))) & is_one(sparse::times(self, f, self.data.r))
    }
}

impl<'a, const P: usize, const K: usize> Law for Of<'a, P, K> {
    type Element = [Target<'a, P, K>; 1];

    fn identity(&self) -> Self::Element {
        [Field::one(self.context)]
    }

    fn double(&self, [f]: &Self::Element) -> Self::Element {
        [f.square()]
    }

    fn add(&self, [f]: &Self::Element, [g]: &Self::Element) -> Self::Element {
        [f.mul(g)]
    }

    fn neg(&self, [f]: &Self::Element) -> Self::Element {
        [if Target::<P, K>::degree(self.context).is_multiple_of(2) { f.conjugate() } else { f.invert() }]
    }

    fn endomorphism(&self, [f]: &Self::Element) -> Option<Self::Element> {
        Some([f.frobenius()])
    }
}
