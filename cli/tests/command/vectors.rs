//! Every answer of the PARI/GP oracle, under every algorithm, model and backend.

use serde_json::{Value, json};
use sextic::Backend;
use sextic::dynamic::Curve;

use crate::{json_lines, json_of, sextic, to_lines, vectors_of, with};

/// Each way that the curve offers to do the job.
fn variants(job: &Value, description: &Value) -> Vec<Value> {
    match job["op"].as_str().unwrap() {
        "mul" => {
            let group = &description["groups"][job["group"].as_str().unwrap()];
            let [algorithms, models] = ["algorithms", "models"].map(|key| group[key].as_array().unwrap());
            let models = if models.is_empty() { &[Value::Null] } else { &models[..] };
            let chosen = algorithms
                .iter()
                .flat_map(|algorithm| models.iter().map(move |model| json!({"algorithm": algorithm, "model": model})));
            chosen.map(|options| with(job, options)).chain([job.clone()]).collect()
        }
        "pair" if job["pairing"] != "optimal-ate" => vec![],
        _ => vec![job.clone()],
    }
}

fn check_backend(backend: Backend) {
    if !backend.is_supported() {
        return eprintln!("skipped: this processor cannot run {backend}");
    }
    for curve in Curve::built_in() {
        let description = json_of(&["curve", "show", curve.name()]);
        let jobs: Vec<Value> = vectors_of(curve.name()).iter().flat_map(|job| variants(job, &description)).collect();
        let answers = json_lines(&sextic(&["run", "--backend", backend.name()], to_lines(&jobs)).stdout);
        assert_eq!(answers.len(), jobs.len());
        for (job, answer) in jobs.iter().zip(answers) {
            assert!(answer["result"] == job["expect"] && answer["matches"] == true, "{job}\n{answer}");
        }
    }
}

#[test]
fn portable_matches_the_oracle() {
    check_backend(Backend::Portable);
}

#[test]
fn mulx_matches_the_oracle() {
    check_backend(Backend::Mulx);
}

#[test]
fn avx2_matches_the_oracle() {
    check_backend(Backend::Avx2);
}

/// Bos–Costello–Naehrig's Table 2, and the curves that follow from the same orders.
#[cfg(feature = "default")]
#[test]
fn models_follow_the_group_order() {
    let (hessian, quartic, edwards) = ("hessian", "jacobi-quartic", "edwards");
    for (curve, g1, g2) in [
        ("bn254-nogami", vec![], vec![]),
        ("bls12-635", vec![hessian, quartic], vec![]),
        ("kss18-508", vec![], vec![hessian]),
        ("bls24-629", vec![hessian], vec![quartic, edwards]),
        ("bls12-381", vec![hessian], vec![]),
        ("bls12-377", vec![hessian, quartic, edwards], vec![]),
    ] {
        let description = json_of(&["curve", "show", curve]);
        for (group, others) in [("g1", g1), ("g2", g2)] {
            assert_eq!(
                description["groups"][group]["models"],
                json!([vec!["weierstrass"], others].concat()),
                "{curve} {group}"
            );
        }
    }
    assert_eq!(Curve::built_in().count(), 16);
}
