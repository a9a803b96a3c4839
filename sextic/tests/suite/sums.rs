//! Multi-scalar multiplication and batches, against multiples of one element with known factors.

use rand::RngExt;
use sextic::ErrorKind;
use sextic::dynamic::{Curve, Element, Group, Scalar};

use crate::support::{all_groups, random_element, rng, times};
use crate::testing::on_each_backend;

/// Element i is `factors[i]` times a random base.
fn check(curve: &Curve, group: Group, factors: &[i64], scalars: &[Scalar]) {
    let base = random_element(curve, group, &mut rng());
    let largest = factors.iter().map(|factor| factor.abs()).max().unwrap_or(0);
    let multiples: Vec<Element> = std::iter::successors(curve.identity(group).ok(), |last| last.add(&base).ok())
        .take(largest as usize + 1)
        .collect();
    let signed =
        |&factor: &i64| if factor < 0 { multiples[-factor as usize].neg() } else { multiples[factor as usize].clone() };
    let elements: Vec<Element> = factors.iter().map(signed).collect();
    let products: Vec<Scalar> = factors
        .iter()
        .zip(scalars)
        .map(|(&factor, scalar)| scalar.mul(&curve.scalar(&factor.into())).unwrap())
        .collect();
    let expected =
        times(&base, &products.iter().fold(curve.scalar(&0.into()), |total, product| total.add(product).unwrap()));

    let (elements, scalars) = (Vec::from_iter(&elements), Vec::from_iter(scalars));
    assert_eq!(curve.msm_vartime(group, &elements, &scalars).unwrap(), expected, "{} terms", factors.len());
    if factors.len() <= 70 {
        assert_eq!(curve.msm(group, &elements, &scalars).unwrap(), expected, "{} terms", factors.len());
    }
    if factors.len() <= 9 {
        assert_eq!(
            curve.mul_many(group, &elements, &scalars).unwrap(),
            products.iter().map(|product| times(&base, product)).collect::<Vec<_>>()
        );
    }
}

fn check_random(curve: &Curve, group: Group, count: usize, largest_factor: i64) {
    let rng = &mut rng();
    let factors: Vec<i64> = (0..count).map(|_| rng.random_range(-largest_factor..=largest_factor)).collect();
    check(curve, group, &factors, &(0..count).map(|_| curve.random_scalar(rng)).collect::<Vec<_>>());
}

#[test]
fn every_group_sums_short_and_long_lists() {
    for (curve, group) in all_groups() {
        for count in [0, 5, if group == Group::G1 { 100 } else { 20 }] {
            check_random(&curve, group, count, 6);
        }
    }
}

#[test]
fn every_size_and_backend_agrees() {
    let curve = Curve::named("bn254").unwrap();
    on_each_backend(|| {
        for count in [1, 2, 3, 4, 9, 23, 24, 33, 70, 300, 5000] {
            check_random(&curve, Group::G1, count, 1000);
        }
        [Group::G2, Group::Gt]
            .into_iter()
            .for_each(|group| [9, 150].into_iter().for_each(|count| check_random(&curve, group, count, 50)));
    });
}

#[test]
fn degenerate_lists_stay_correct_on_any_pool() {
    let (curve, count) = (Curve::named("bls12-381").unwrap(), 4500);
    let same = vec![curve.random_scalar(&mut rng()); count];
    let tiny: Vec<Scalar> = (0..count as i64).map(|i| curve.scalar(&(i % 4 - 1).into())).collect();
    let zeros = vec![curve.scalar(&0.into()); count];
    let patterns: [fn(i64) -> i64; 4] = [|_| 1, |i| 1 - i % 2 * 2, |_| 0, |i| i % 97];
    for threads in [1, 3] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            for (pattern, scalars) in
                patterns.iter().flat_map(|pattern| [&same, &tiny, &zeros].map(|scalars| (pattern, scalars)))
            {
                check(&curve, Group::G1, &(0..count as i64).map(pattern).collect::<Vec<_>>(), scalars);
            }
        });
    }
}

#[test]
fn unequal_lengths_are_an_error() {
    let curve = Curve::named("bn254").unwrap();
    let point = curve.generator(Group::G1).unwrap();
    for result in [curve.msm(Group::G1, &[&point], &[]), curve.msm_vartime(Group::G1, &[&point], &[])] {
        assert_eq!(result.unwrap_err().kind(), ErrorKind::WrongLength);
    }
    assert_eq!(curve.mul_many(Group::G1, &[&point], &[]).unwrap_err().kind(), ErrorKind::WrongLength);
}
