//! The test vectors of the IETF draft "Pairing-Friendly Curves".

use serde_json::Value;
use sextic::PairOptions;
use sextic::dynamic::{Curve, Group, Integer};

use crate::support::{big, integer, public_data};

fn coefficients(value: &Value) -> Vec<Integer> {
    value.as_array().map_or_else(
        || vec![value.as_str().unwrap().parse().unwrap()],
        |list| list.iter().flat_map(coefficients).collect(),
    )
}

#[test]
fn generators_encodings_and_pairings_agree() {
    let Some(vectors) = public_data("ietf-pairing/vectors.json") else { return };
    for (name, vector) in vectors.as_object().unwrap() {
        let curve = match Curve::named(name) {
            Err(_) if !cfg!(feature = "all-curves") => continue,
            curve => curve.unwrap(),
        };
        let [p, q] = [(Group::G1, "P"), (Group::G2, "Q")].map(|(group, key)| {
            let point = curve
                .element_from_coordinates(group, &["x", "y"].map(|axis| coefficients(&vector[key][axis])))
                .unwrap();
            assert_eq!(point, curve.generator(group).unwrap());
            if let Some(compressed) = vector[format!("{key}_compressed")].as_str() {
                assert_eq!(hex::encode(point.to_bytes()), compressed);
                assert_eq!(curve.element_from_bytes(group, &hex::decode(compressed).unwrap()).unwrap(), point);
            }
            point
        });
        // The draft's BLS48 value is the cube, in a tower whose top generator is −u times ours.
        let is_bls48 = name == "BLS48_581";
        let mut ours = curve.pair(&p, &q, PairOptions::new().exact(!is_bls48)).unwrap().coordinates().remove(0);
        let modulus = big(&curve.describe().p);
        for pair in ours.chunks_mut(2).skip(12).filter(|_| is_bls48) {
            (pair[0], pair[1]) = (integer(&(&modulus - big(&pair[1]))), pair[0].clone());
        }
        assert_eq!(ours, coefficients(&vector["e"]), "{name}");
    }
}
