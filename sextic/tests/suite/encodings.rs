//! Each form gives an element exactly one encoding.

use sextic::ErrorKind;
use sextic::dynamic::{Curve, Group};

use crate::support::{all_groups, random_element, rng};

#[test]
fn every_form_round_trips() {
    let rng = &mut rng();
    for (curve, group) in all_groups() {
        let (element, about) = (random_element(&curve, group, rng), curve.describe().groups.remove(group as usize));
        assert_eq!(
            (element.to_bytes().len(), element.to_uncompressed_bytes().len()),
            (about.bytes, about.uncompressed_bytes)
        );
        for element in [element.neg(), element, curve.identity(group).unwrap(), curve.generator(group).unwrap()] {
            let decoded =
                curve.elements_from_bytes(group, &[element.to_bytes(), element.to_uncompressed_bytes()]).unwrap();
            assert_eq!(decoded, [element.clone(), element.clone()]);
            assert_eq!(curve.element_from_coordinates(group, &element.coordinates()).unwrap(), element);
        }
    }
}

#[test]
fn no_other_bytes_decode_to_the_same_element() {
    let rng = &mut rng();
    for (curve, group) in all_groups() {
        for element in [random_element(&curve, group, rng), curve.identity(group).unwrap()] {
            for bytes in [element.to_bytes(), element.to_uncompressed_bytes()] {
                for (place, bit) in (0..8).map(|bit| (0, bit)).chain([(bytes.len() - 1, 0)]) {
                    let mut changed = bytes.clone();
                    changed[place] ^= 1 << bit;
                    if let Ok(other) = curve.element_from_bytes(group, &changed) {
                        assert!(
                            other != element && [other.to_bytes(), other.to_uncompressed_bytes()].contains(&changed)
                        );
                    }
                }
                for wrong in [&bytes[1..], &[&bytes[..], &[0]].concat()] {
                    assert_eq!(curve.element_from_bytes(group, wrong).unwrap_err().kind(), ErrorKind::WrongLength);
                }
            }
        }
    }
}

#[test]
fn a_batch_names_its_first_bad_element() {
    let curve = Curve::named("bn254").unwrap();
    let good = curve.generator(Group::G1).unwrap().to_bytes();
    assert_eq!(hex::encode(&good), format!("80{:064x}", 1));
    let error = curve.elements_from_bytes(Group::G1, &[&good[..], &good[1..], &[]]).unwrap_err();
    assert!(error.to_string().starts_with("element 1: "), "{error}");
}

/// The generator of FIPS 186, whose y is odd.
#[cfg(feature = "p-384")]
#[test]
fn p_384_uses_sec1() {
    let curve = Curve::named("p-384").unwrap();
    let generator = curve.generator(Group::G1).unwrap();
    assert!(hex::encode(generator.to_bytes()).starts_with("03aa87ca22be8b0537"));
    assert!(hex::encode(generator.to_uncompressed_bytes()).starts_with("04aa87ca22be8b0537"));
    assert_eq!(curve.identity(Group::G1).unwrap().to_bytes(), [0]);
}
