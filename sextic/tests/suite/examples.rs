//! The examples' verifiers, on real commitments, beacons and proofs.

#![allow(dead_code, reason = "each example has a `main`")]

#[path = "../../examples/drand_beacon.rs"]
mod drand_beacon;
#[path = "../../examples/kzg_opening.rs"]
mod kzg_opening;
#[path = "../../examples/snarkjs_groth16.rs"]
mod snarkjs_groth16;

use serde_json::json;
use sextic::{Bls12_381, Bn254, G2, PairingCurve, pair};
use snarkjs_groth16::{integers, point};

use crate::support::{bytes, public_cases, public_data};

#[test]
fn kzg_openings() {
    let Some(setup) = public_data("kzg/setup_g2.json") else { return };
    assert_eq!(bytes(&setup["g2"]), *G2::<Bls12_381>::generator().to_bytes());
    let tau = G2::from_bytes(&bytes(&setup["tau_g2"])).unwrap();
    for case in public_cases("kzg/verify_kzg_proof.json") {
        let [commitment, z, y, proof] = ["commitment", "z", "y", "proof"].map(|key| bytes(&case["input"][key]));
        let verdict = kzg_opening::verify(&tau, &commitment, &z, &y, &proof);
        assert_eq!(verdict.ok(), case["output"].as_bool(), "{}", case["name"]);
    }
}

#[test]
fn drand_beacons() {
    for beacon in public_cases("drand/beacons.json") {
        let (key, signature) = (bytes(&beacon["public_key"]), bytes(&beacon["signature"]));
        let previous = beacon.get("previous_signature").map(bytes).unwrap_or_default();
        let (scheme, round) = (beacon["scheme"].as_str().unwrap(), beacon["round"].as_u64().unwrap());
        let verdicts = [round, round + 1].map(|round| drand_beacon::verify(scheme, &key, round, &signature, &previous));
        assert_eq!(verdicts.map(Result::unwrap), [true, false], "{scheme}");
    }
}

fn snarkjs<C: PairingCurve>(folder: &str, size: usize) {
    let files =
        ["verification_key", "public", "proof"].map(|name| public_data(&format!("snarkjs/{folder}/{name}.json")));
    let [Some(key), Some(mut public), Some(proof)] = files else { return };
    assert!(snarkjs_groth16::verify(&key, &public, &proof).unwrap());
    public[0] = json!("7");
    assert!(!snarkjs_groth16::verify(&key, &public, &proof).unwrap());
    assert!(snarkjs_groth16::verify(&key, &json!([]), &proof).is_err());
    let value = pair::<C>(&point(&key["vk_alpha_1"], size).unwrap(), &point(&key["vk_beta_2"], size).unwrap());
    assert_eq!(*value.to_bytes(), integers(&key["vk_alphabeta_12"], size).unwrap());
}

#[test]
fn snarkjs_proofs_and_pairing_values() {
    snarkjs::<Bn254>("bn254", 32);
    snarkjs::<Bls12_381>("bls12381", 48);
}
