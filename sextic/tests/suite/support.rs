//! What several tests need.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use num_bigint::{BigInt, Sign};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::Value;
use sextic::dynamic::{Curve, Element, Group, Integer, Scalar};
use sextic::{Backend, MulOptions};

pub fn rng() -> StdRng {
    StdRng::seed_from_u64(0x5e_71c)
}

/// A file of other people's conformance data. Without it a test is skipped, except in CI.
pub fn public_data(name: &str) -> Option<Value> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/public").join(name);
    match std::fs::read(&path) {
        Ok(bytes) => Some(serde_json::from_slice(&bytes).unwrap()),
        Err(error) if std::env::var_os("CI").is_some() => panic!("{}: {error}", path.display()),
        Err(_) => {
            // Straight to the stream, which the test harness does not capture.
            std::io::Write::write_all(
                &mut std::io::stderr(),
                format!("skipped: ../shared/public/{name} is absent\n").as_bytes(),
            )
            .unwrap();
            None
        }
    }
}

/// Runs the check on each backend in turn. The choice is global, so no two such tests overlap.
pub fn on_each_backend(mut check: impl FnMut()) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    Backend::ALL.iter().filter(|backend| backend.force().is_ok()).for_each(|_| check());
}

/// Every group of every built-in curve.
pub fn all_groups() -> impl Iterator<Item = (Curve, Group)> {
    Curve::built_in()
        .flat_map(|curve| curve.describe().groups.into_iter().map(move |about| (curve.clone(), about.group)))
}

pub fn big(value: &Integer) -> BigInt {
    BigInt::from_bytes_be(if value.is_negative() { Sign::Minus } else { Sign::Plus }, &value.magnitude())
}

pub fn integer(value: &BigInt) -> Integer {
    Integer::from_bytes(value.sign() == Sign::Minus, &value.magnitude().to_bytes_be())
}

pub fn times(element: &Element, scalar: &Scalar) -> Element {
    element.mul(scalar, MulOptions::new()).unwrap()
}

pub fn random_element(curve: &Curve, group: Group, rng: &mut StdRng) -> Element {
    times(&curve.generator(group).unwrap(), &curve.random_scalar(rng))
}

/// A string of hexadecimal, with or without `0x`.
pub fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap().trim_start_matches("0x")).unwrap()
}

/// The entries of a file of public data that is a list, or none if it is absent.
pub fn public_cases(name: &str) -> Vec<Value> {
    public_data(name).map_or(Vec::new(), |file| {
        let cases = file.as_array().unwrap().clone();
        assert!(!cases.is_empty(), "{name}");
        cases
    })
}
