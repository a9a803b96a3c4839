//! Properties that hold on every curve: group laws, bilinearity, and scalars where a decomposition changes.

use num_bigint::BigInt;
use sextic::dynamic::{Curve, Element, Group};
use sextic::{ErrorKind, MulAlgorithm, MulOptions, PairOptions};

use crate::support::{all_groups, big, integer, random_element, rng, times};
use crate::testing::on_each_backend;

fn sum(a: &Element, b: &Element) -> Element {
    a.add(b).unwrap()
}

#[test]
fn group_laws() {
    let rng = &mut rng();
    for (curve, group) in all_groups() {
        let [a, b, c] = [(); 3].map(|()| random_element(&curve, group, rng));
        let zero = curve.identity(group).unwrap();
        assert_eq!(sum(&sum(&a, &b), &c), sum(&a, &sum(&c, &b)));
        assert_eq!(sum(&zero, &a), a);
        assert_eq!(sum(&a, &a), times(&a, &curve.scalar(&2.into())));
        assert!(a.sub(&a).unwrap().is_identity() && sum(&zero, &zero).is_identity() && !a.is_identity());
        assert!(a != b && a != a.neg());
    }
}

/// Plain doubling and adding, which shares no decomposition or recoding with the code under test.
fn by_ladder(element: &Element, n: &BigInt) -> Element {
    let magnitude = n.magnitude();
    let multiple = (0..magnitude.bits()).rev().fold(element.sub(element).unwrap(), |total, bit| {
        let double = sum(&total, &total);
        if magnitude.bit(bit) { sum(&double, element) } else { double }
    });
    if *n < BigInt::ZERO { multiple.neg() } else { multiple }
}

/// Where digits in the seed's base carry, where rounding tips over, and around 0 and r.
fn boundaries(curve: &Curve) -> Vec<BigInt> {
    let about = curve.describe();
    let (p, r) = (big(&about.p), big(&about.r));
    let mut centres = vec![BigInt::ZERO, &r / 2, -&r * 3 - 2, (BigInt::from(1) << (r.bits() - 1))];
    if let Some(pairing) = about.pairing {
        let (seed, dimension) = (big(&pairing.seed.unwrap()), pairing.k as u32 / 3);
        for power in [1, dimension / 2, dimension - 1] {
            centres.extend([seed.pow(power), seed.pow(power) / 2, p.pow(power) % &r]);
        }
    }
    centres
}

#[test]
fn every_algorithm_and_model_is_right_at_the_boundaries() {
    let rng = &mut rng();
    for (curve, group) in all_groups() {
        let element = random_element(&curve, group, rng);
        let about = curve.describe().groups.remove(group as usize);
        let mut options: Vec<_> = about.models.iter().map(|&model| MulOptions::new().model(model)).collect();
        let decomposing = [MulAlgorithm::Glv, MulAlgorithm::Vartime]
            .into_iter()
            .filter(|algorithm| about.algorithms.contains(algorithm));
        options.extend(decomposing.map(|algorithm| MulOptions::new().algorithm(algorithm)));
        for centre in boundaries(&curve) {
            let mut expected = by_ladder(&element, &(&centre - 1));
            for offset in -1..=1 {
                let scalar = curve.scalar(&integer(&(&centre + offset)));
                for &options in &options {
                    assert_eq!(element.mul(&scalar, options).unwrap(), expected, "{centre} + {offset}, {options:?}");
                }
                expected = sum(&expected, &element);
            }
        }
    }
}

#[test]
fn pairings_are_bilinear_and_the_stated_power_of_the_exact_value() {
    on_each_backend(|| {
        let (rng, options) = (&mut rng(), PairOptions::new());
        for (curve, _) in all_groups().filter(|(_, group)| *group == Group::Gt) {
            let [p, q] = [Group::G1, Group::G2].map(|group| random_element(&curve, group, rng));
            let [s, t] = [(); 2].map(|()| curve.random_scalar(rng));
            let value = curve.pair(&p, &q, options).unwrap();
            assert!(!value.is_identity());
            assert_eq!(
                curve.pair(&times(&p, &s), &times(&q, &t), options).unwrap(),
                times(&value, &s.mul(&t).unwrap())
            );
            let power = curve.scalar(&curve.describe().pairing.unwrap().power);
            assert_eq!(times(&curve.pair(&p, &q, options.exact(true)).unwrap(), &power), value);
        }
    });
}

#[test]
fn products_and_batches_take_any_length_and_identities_anywhere() {
    let (rng, options) = (&mut rng(), PairOptions::new());
    for (curve, _) in all_groups().filter(|(_, group)| *group == Group::Gt) {
        let [p, q] = [Group::G1, Group::G2].map(|group| random_element(&curve, group, rng));
        let [p0, q0] = [Group::G1, Group::G2].map(|group| curve.identity(group).unwrap());
        let (p2, minus_q, value) = (sum(&p, &p), q.neg(), curve.pair(&p, &q, options).unwrap());
        let pairs = [(&p0, &q), (&p, &q), (&p, &q0), (&p2, &q), (&p, &minus_q), (&p0, &q0), (&p2, &minus_q)];
        let expected = [0, 1, 0, 2, -1, 0, -2].map(|n| times(&value, &curve.scalar(&n.into())));
        for length in [0, 1, 4, 7] {
            assert_eq!(curve.pair_many(&pairs[..length], options).unwrap(), expected[..length]);
            let product =
                expected[..length].iter().fold(curve.identity(Group::Gt).unwrap(), |total, value| sum(&total, value));
            assert_eq!(curve.pair_product(&pairs[..length], options).unwrap(), product);
        }
        assert!(curve.pairing_check(&pairs, options).unwrap() && !curve.pairing_check(&pairs[..5], options).unwrap());
    }
}

#[test]
fn scalars_agree_with_big_integers() {
    on_each_backend(|| {
        let rng = &mut rng();
        for curve in Curve::built_in() {
            let r = big(&curve.describe().r);
            let [a, b] = [(); 2].map(|()| BigInt::from_signed_bytes_be(&rand::RngExt::random::<[u8; 200]>(rng)));
            let [x, y] = [&a, &b].map(|value| curve.scalar(&integer(value)));
            let results = [x.add(&y).unwrap(), x.sub(&y).unwrap(), x.mul(&y).unwrap(), x.invert().unwrap()];
            for (result, expected) in results.iter().zip([&a + &b, &a - &b, &a * &b, a.modinv(&r).unwrap()]) {
                assert_eq!(
                    BigInt::from_bytes_be(num_bigint::Sign::Plus, &result.to_bytes()),
                    (expected % &r + &r) % &r
                );
            }
            assert!(curve.scalar(&integer(&r)).invert().is_none());
        }
    });
}

#[test]
fn curves_and_groups_do_not_mix() {
    let [bls, bn] = ["bls12-381", "bn254"].map(|name| Curve::named(name).unwrap());
    let [p, q, foreign] =
        [(&bls, Group::G1), (&bls, Group::G2), (&bn, Group::G1)].map(|(curve, group)| curve.generator(group).unwrap());
    for (result, words) in [
        (p.add(&q), "expected an element of G1"),
        (p.add(&foreign), "bls12-381 and bn254"),
        (p.mul(&bn.scalar(&1.into()), MulOptions::new()), "mixed"),
        (bls.pair(&q, &p, PairOptions::new()), "swapped"),
        (bls.msm(Group::G1, &[&foreign], &[&bls.scalar(&1.into())]), "mixed"),
    ] {
        let error = result.unwrap_err();
        assert!(error.kind() == ErrorKind::Mismatch && error.to_string().contains(words), "{error}");
    }
}
