//! Curves from files, through the facade.

use serde_json::{Value, json};
use sextic::dynamic::{Curve, Group};
use sextic::{ErrorKind, MulOptions, PairOptions, Pairing};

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

fn load(file: &Value) -> Result<Curve, sextic::Error> {
    Curve::from_json(&file.to_string())
}

#[test]
fn a_familys_case_and_spaces_do_not_matter() {
    for (seed, spellings) in
        [("0x4100000020", ["bn", "BN", " Bn\t"]), ("-0xd201000000010000", ["bls12", "BLS12", "BLS 12 "])]
    {
        let usual = Curve::from_seed(spellings[0], &seed.parse().unwrap()).unwrap();
        let mut full: Value = usual.to_json().unwrap().parse().unwrap();
        for family in spellings {
            full["family"] = family.into();
            let others = [
                load(&full),
                load(&json!({"family": family, "x": seed})),
                Curve::from_seed(family, &seed.parse().unwrap()),
            ];
            for curve in others.map(Result::unwrap) {
                assert_eq!(curve.generator(Group::Gt), usual.generator(Group::Gt), "{family}");
                assert_eq!(curve.describe().family, spellings[0]);
            }
        }
    }
}

#[test]
fn a_family_that_fixes_nothing_is_a_note_or_else_the_cause() {
    let full: Value = Curve::from_seed("bn", &1.into()).unwrap().to_json().unwrap().parse().unwrap();
    let changed = |changes: Value| {
        let mut file = full.clone();
        file.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        load(&file)
    };
    for changes in [json!({"family": "Barreto–Naehrig"}), json!({"family": "BN", "x": null})] {
        assert_eq!(changed(changes).unwrap().describe().pairing.unwrap().algorithms[0].0, Pairing::Ate);
    }
    assert_eq!(changed(json!({"family": "Mine"})), changed(json!({"family": "mine "})));
    for (changes, words) in [
        (json!({"family": "bnn", "p": null}), r#"unknown family "bnn"; the families are bn, bls12"#),
        (json!({"family": "bnn", "a": null}), r#"`a` is missing, and cannot be derived for the unknown family "bnn""#),
        (json!({"family": "BN", "x": null, "p": null}), "needs its seed `x`"),
    ] {
        let error = changed(changes).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidCurve && error.to_string().contains(words), "{error}");
    }
}

/// Guillevic and Singh's estimates, for the curves whose seeds are in their data.
#[test]
fn security_levels_are_the_published_ones() {
    let published = [
        ("bn254-nogami", 102),
        ("bn254", 103),
        ("bls12-377", 126),
        ("bls12-381", 126),
        ("bn462", 135),
        ("bls12-635", 152),
        ("kss18-508", 179),
        ("bls24-509", 192),
        ("kss18-638", 193),
        ("kss18-676", 196),
        ("bls24-629", 212),
    ];
    for curve in Curve::built_in() {
        let security = curve.describe().security;
        assert_eq!(security.nominal, curve.describe().pairing.is_none(), "{curve:?}");
        assert!(curve.constant_time());
        if let Some((_, bits)) = published.iter().find(|(name, _)| *name == curve.name()) {
            assert_eq!(security.bits, Some(*bits), "{curve:?}");
        }
    }
}

#[test]
fn a_files_own_level_is_nominal_without_a_source_and_bounded_by_r() {
    let claiming = |bits: u32, source: Option<&str>| {
        let file = json!({"family": "bn", "x": "0x44e992b44a6909f1", "security_bits": bits, "security_source": source});
        let curve = load(&file).unwrap();
        assert!(!curve.constant_time());
        (curve.describe().security.bits, curve.describe().security.nominal)
    };
    assert_eq!(claiming(103, Some("a paper")), (Some(103), false));
    assert_eq!(claiming(110, None), (Some(110), true));
    assert_eq!(claiming(256, Some("a Nominal level")), (Some(127), true));
}

#[test]
fn cocks_pinch_ends_with_a_curve_for_every_discriminant() {
    for (k, discriminant) in
        (2..=8).flat_map(|k| [3, 4, 7, 8, 11, 19, 43, 67, 163].map(|discriminant| (k, discriminant)))
    {
        let mut tried = 0;
        let give_up = || {
            tried += 1;
            assert!(tried < 500, "the search for k = {k} and D = {discriminant} goes on for ever");
        };
        let curve = Curve::cocks_pinch(k, 40, discriminant, give_up).unwrap();
        assert_eq!((curve.describe().r.bits(), curve.describe().pairing.unwrap().k), (40, k));
        assert!(!curve.generator(Group::Gt).unwrap().is_identity());
    }
}
