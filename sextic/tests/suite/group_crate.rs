//! The group crate's own test suite.

use ff::PrimeField;
use group::tests::{curve_tests, random_uncompressed_encoding_tests, random_wnaf_tests};
use sextic::groups::PointGroup;
use sextic::{Curve, Element, G1, PairingCurve, Scalar, groups};

fn passes<G: PointGroup>() {
    curve_tests::<Element<G>>();
    random_wnaf_tests::<Element<G>>();
    random_uncompressed_encoding_tests::<Element<G>>();
}

fn g1<C: Curve>() {
    passes::<groups::First<C>>();
}

fn g2<C: PairingCurve>() {
    passes::<groups::Second<C>>();
}

/// `Wnaf` drops a carry out of the top byte, which r − 1 has if r fills that byte and `Repr` has no other.
fn wnaf_of_the_largest_scalar<C: Curve>() {
    let (g, largest) = (G1::<C>::generator(), -Scalar::ONE);
    assert_eq!(group::Wnaf::new().scalar(&largest).base(g), -g);
    let mut repr = largest.to_repr();
    assert_eq!(Scalar::from_repr(repr).unwrap(), largest);
    *repr.as_mut().last_mut().unwrap() |= 0x80;
    assert!(bool::from(Scalar::<C>::from_repr(repr).is_none()));
}

mod quick {
    use super::wnaf_of_the_largest_scalar;

    on_curves!(pairing: wnaf_of_the_largest_scalar);
    on_curves!(without_pairing: wnaf_of_the_largest_scalar);
}

#[test]
#[cfg(feature = "bn254")]
fn one_curve() {
    g1::<sextic::Bn254>();
    g2::<sextic::Bn254>();
}

on_curves!(pairing: #[ignore = "slow: `scripts/test --slow`"] g1, #[ignore = "slow: `scripts/test --slow`"] g2);
on_curves!(without_pairing: #[ignore = "slow: `scripts/test --slow`"] g1);
