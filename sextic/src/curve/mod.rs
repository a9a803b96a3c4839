//! The three groups: points in each model, and the cyclotomic subgroup that holds GT.

#[cfg(feature = "alloc")]
mod bulk;
mod edwards;
mod hessian;
mod quartic;
mod target;
#[cfg(feature = "dynamic")]
mod units;
mod weierstrass;

pub(crate) use edwards::Edwards;
pub(crate) use hessian::Hessian;
pub(crate) use quartic::Quartic;
pub(crate) use target::{Cyclotomic, TargetData};
#[cfg(feature = "dynamic")]
pub(crate) use units::{Units, UnitsData};
pub(crate) use weierstrass::{Affine, Endomorphism, Projective, Weierstrass};

use crate::exponent::{Exponents, Law, Polynomial};
use crate::field::Constant;

/// The constants of G1 or G2, on y² = x³ + ax + b, for any kind of field.
pub(crate) struct GroupData<'a> {
    pub a: Constant<'a>,
    pub b: Constant<'a>,
    pub b3: Constant<'a>,
    pub generator: &'a [u64],
    pub exponents: Exponents<'a>,
    pub endomorphism: Option<Endomorphism<&'a [u64]>>,
    /// These all vanish on the group alone. There are none if the curve has no other points.
    pub membership: &'a [Polynomial<'a>],
    /// The doublings, then the polynomial, that map the curve onto that subgroup.
    pub clearing: Option<(usize, Polynomial<'a>)>,
    pub hessian: Option<Hessian<Constant<'a>>>,
    pub quartic: Option<Quartic<Constant<'a>>>,
    pub edwards: Option<Edwards<Constant<'a>>>,
}

/// A law on another form of a group whose usual elements are `E`, with the isomorphism both ways.
pub(crate) trait Model<E>: Law {
    fn enter(&self, element: &E) -> Self::Element;
    fn leave(&self, element: &Self::Element) -> E;
}

/// A model's law: its constants loaded into one field.
pub(crate) struct Loaded<M, F: crate::field::Field> {
    constants: M,
    context: F::Context,
    /// The cube root of unity of the GLV endomorphism.
    zeta: Option<F>,
}
