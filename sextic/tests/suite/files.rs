//! Curves from files, through the facade.

use sextic::dynamic::{Curve, Group};
use sextic::{ErrorKind, MulOptions, PairOptions};

use crate::support::{random_element, rng, times};

fn fresh(name: &str) -> Curve {
    Curve::open(format!("{}/../testdata/fresh/{name}.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn encodings_and_lists_work_on_every_shape() {
    let rng = &mut rng();
    for curve in ["k4-wide", "k5-odd", "k8-d4", "k10-d2", "k12-d6", "bn-no-spare-bit"].map(fresh) {
        for &group in Group::ALL {
            let (element, scalar) = (random_element(&curve, group, rng), curve.random_scalar(rng));
            let elements = [element.clone(), element.neg(), curve.identity(group).unwrap(), element.clone()];
            for encode in [sextic::dynamic::Element::to_bytes, sextic::dynamic::Element::to_uncompressed_bytes] {
                assert_eq!(curve.elements_from_bytes(group, &elements.each_ref().map(encode)).unwrap(), elements);
            }
            let many: Vec<_> = elements.iter().cycle().take(403).chain([&element]).collect();
            let (scalars, total) = (vec![&scalar; many.len()], curve.scalar(&101.into()).mul(&scalar).unwrap());
            assert_eq!(curve.msm_vartime(group, &many, &scalars).unwrap(), times(&element, &total), "{curve:?}");
            assert_eq!(curve.msm(group, &many[..4], &scalars[..4]).unwrap(), times(&element, &scalar));
        }
        let [p, q] = [Group::G1, Group::G2].map(|group| random_element(&curve, group, rng));
        let (minus, nothing) = (p.neg(), curve.identity(Group::G2).unwrap());
        let pairs = [(&p, &q), (&p, &nothing), (&minus, &q), (&p, &q)];
        for (pairing, algorithms) in curve.describe().pairing.unwrap().algorithms {
            let value = curve.pair(&p, &q, PairOptions::new().pairing(pairing)).unwrap();
            for options in
                algorithms.into_iter().map(|algorithm| PairOptions::new().pairing(pairing).algorithm(algorithm))
            {
                assert_eq!(curve.pair_product(&pairs, options).unwrap(), value, "{curve:?} {options:?}");
                let each = [value.clone(), curve.identity(Group::Gt).unwrap(), value.neg(), value.clone()];
                assert_eq!(curve.pair_many(&pairs, options).unwrap(), each, "{curve:?} {options:?}");
            }
        }
    }
}

#[test]
fn two_curves_do_not_mix_but_two_loadings_do() {
    let (one, again, other) = (fresh("k8-d4"), fresh("k8-d4"), fresh("k10-d2"));
    let [p, same, foreign] = [&one, &again, &other].map(|curve| curve.generator(Group::G1).unwrap());
    assert_eq!(p.sub(&same).unwrap(), one.identity(Group::G1).unwrap());
    let refusals = [
        p.add(&foreign),
        p.mul(&other.scalar(&1.into()), MulOptions::new()),
        one.pair(&p, &other.generator(Group::G2).unwrap(), PairOptions::new()),
        one.msm(Group::G1, &[&foreign], &[&one.scalar(&1.into())]),
    ];
    assert!(refusals.iter().all(|outcome| outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Mismatch)));
}
