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

on_curves!(pairing: g1, g2);
on_curves!(without_pairing: g1);
