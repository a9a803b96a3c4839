//! The terms of elliptic nets, against their defining recurrence in big integers.

use num_bigint::BigInt;
use rand::RngExt;
use sextic::dynamic::{Curve, Group, Integer};

use crate::support::{big, random_element, rng};

/// W(m + n)·W(m − n) = W(m + 1)·W(m − 1)·W(n)² − W(n + 1)·W(n − 1)·W(m)².
#[test]
fn rank_one_terms_satisfy_the_recurrence() {
    let rng = &mut rng();
    for curve in Curve::built_in() {
        let (point, p) = (random_element(&curve, Group::G1, rng), big(&curve.describe().p));
        let w = |n: i64| big(&curve.net(&point, None, &n.into()).unwrap().w[0]);
        for _ in 0..4 {
            let [m, n] = [0; 2].map(|_| rng.random_range(-1 << 60..1 << 60));
            let right = w(m + 1) * w(m - 1) * w(n).pow(2) - w(n + 1) * w(n - 1) * w(m).pow(2);
            assert_eq!((w(m + n) * w(m - n) - right) % &p, BigInt::ZERO, "{curve:?}");
            assert_ne!(w(m), BigInt::ZERO);
        }
        assert_eq!(curve.net(&point, None, &curve.describe().r).unwrap().w, [0.into()]);
    }
}

/// The same with W(m, 1) for W(m): W(m + n, 1)·W(m − n, 1) = W(m + 1, 1)·W(m − 1, 1)·W(n)² − W(n + 1)·W(n − 1)·W(m, 1)².
#[test]
fn rank_two_terms_satisfy_the_recurrence() {
    // Its field is F_p[z]/(z¹⁸ − 7).
    let (curve, rng) = (Curve::named("cp18").unwrap(), &mut rng());
    let p = big(&curve.describe().p);
    let product = |factors: &[&[Integer]]| {
        factors.iter().fold(vec![BigInt::from(1)], |product, factor| {
            let mut next = vec![BigInt::ZERO; 18];
            for (i, j) in (0..product.len()).flat_map(|i| (0..factor.len()).map(move |j| (i, j))) {
                next[(i + j) % 18] += &product[i] * big(&factor[j]) * if i + j < 18 { 1 } else { 7 };
            }
            next
        })
    };
    let [g1, g2] = [Group::G1, Group::G2].map(|group| random_element(&curve, group, rng));
    for (s, x) in [(&g1, &g2), (&g2, &g1)] {
        let terms = |n: i64| curve.net(s, Some(x), &n.into()).unwrap();
        let (w, w1) = (|n| terms(n).w, |n| terms(n).w1.unwrap());
        let [m, n] = [0; 2].map(|_| rng.random_range(-1 << 30..1 << 30));
        let left = product(&[&w1(m + n), &w1(m - n)]);
        let first = product(&[&w1(m + 1), &w1(m - 1), &w(n), &w(n)]);
        let second = product(&[&w(n + 1), &w(n - 1), &w1(m), &w1(m)]);
        assert!((0..18).all(|i| (&left[i] - &first[i] + &second[i]) % &p == BigInt::ZERO && left[i] != BigInt::ZERO));
    }
}
