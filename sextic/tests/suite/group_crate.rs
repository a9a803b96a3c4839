//! The group crate's own test suite.

use group::tests::{curve_tests, random_uncompressed_encoding_tests, random_wnaf_tests};
use sextic::groups::PointGroup;
use sextic::{Curve, Element, PairingCurve, groups};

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

#[test]
#[cfg(feature = "bn254")]
fn one_curve() {
    g1::<sextic::Bn254>();
    g2::<sextic::Bn254>();
}

on_curves!(pairing: #[ignore = "slow: `scripts/test --slow`"] g1, #[ignore = "slow: `scripts/test --slow`"] g2);
on_curves!(without_pairing: #[ignore = "slow: `scripts/test --slow`"] g1);
