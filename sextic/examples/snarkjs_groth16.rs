//! Verifies a Groth16 proof from snarkjs, on bn254 or bls12-381.
//!
//! Usage: `snarkjs_groth16 verification_key.json public.json proof.json`

use std::error::Error;

use num_bigint::BigUint;
use serde_json::{Value, json};
use sextic::groups::PointGroup;
use sextic::{Affine, Bls12_381, Bn254, G1, PairingCurve, Scalar, pairing_check};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn list(value: &Value) -> Result<&Vec<Value>> {
    Ok(value.as_array().ok_or("expected a list")?)
}

/// A decimal string, or nested lists of them, as big-endian integers of `size` bytes each.
pub fn integers(value: &Value, size: usize) -> Result<Vec<u8>> {
    let Some(text) = value.as_str() else {
        return Ok(list(value)?.iter().map(|entry| integers(entry, size)).collect::<Result<Vec<_>>>()?.concat());
    };
    let bytes = text.parse::<BigUint>()?.to_bytes_be();
    Ok([vec![0; size.checked_sub(bytes.len()).ok_or("a number is too large")?], bytes].concat())
}

/// snarkjs writes (x, y, 1), or (0, 1, 0) for the identity.
pub fn point<G: PointGroup>(value: &Value, size: usize) -> Result<Affine<G>> {
    match &list(value)?[..] {
        [x, y, z] if *z == "1" || *z == json!(["1", "0"]) => {
            Ok(Affine::from_coordinates(&integers(x, size)?, &integers(y, size)?)?)
        }
        [_, _, z] if *z == "0" || *z == json!(["0", "0"]) => Ok(Affine::identity()),
        _ => Err("a point is not in affine form".into()),
    }
}

fn verify_on<C: PairingCurve>(key: &Value, public: &Value, proof: &Value, size: usize) -> Result<bool> {
    let (g1, g2) = (|value| point(value, size), |value| point(value, size));
    let mut inputs = vec![Scalar::<C>::ONE];
    for input in list(public)? {
        inputs.push(Scalar::from_bytes(&integers(input, 32)?)?);
    }
    let statement = G1::msm_vartime(&list(&key["IC"])?.iter().map(g1).collect::<Result<Vec<_>>>()?, &inputs)?;
    Ok(pairing_check::<C>(&[
        (-g1(&proof["pi_a"])?, g2(&proof["pi_b"])?),
        (g1(&key["vk_alpha_1"])?, g2(&key["vk_beta_2"])?),
        (statement.to_affine(), g2(&key["vk_gamma_2"])?),
        (g1(&proof["pi_c"])?, g2(&key["vk_delta_2"])?),
    ]))
}

/// Malformed input is an error.
pub fn verify(key: &Value, public: &Value, proof: &Value) -> Result<bool> {
    match key["curve"].as_str() {
        Some("bn128") => verify_on::<Bn254>(key, public, proof, 32),
        Some("bls12381") => verify_on::<Bls12_381>(key, public, proof, 48),
        _ => Err("the key's curve is neither bn128 nor bls12381".into()),
    }
}

fn main() -> Result<()> {
    let read = |path| Ok(serde_json::from_slice(&std::fs::read(path)?)?);
    let [key, public, proof] = &std::env::args_os().skip(1).map(read).collect::<Result<Vec<Value>>>()?[..] else {
        return Err("usage: snarkjs_groth16 verification_key.json public.json proof.json".into());
    };
    if !verify(key, public, proof)? {
        return Err("the proof does not verify".into());
    }
    println!("the proof verifies");
    Ok(())
}
