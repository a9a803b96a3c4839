//! The `sextic` command, run as a user would.

mod bad_jobs;
mod commands;
mod hashing;
mod jobs;
mod vectors;

use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

fn sextic(arguments: &[&str], input: impl Into<Vec<u8>>) -> Output {
    cargo_bin_cmd!("sextic").env_remove("SEXTIC_BACKEND").args(arguments).write_stdin(input).output().unwrap()
}

fn json_lines(text: &[u8]) -> Vec<Value> {
    str::from_utf8(text).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn to_lines(jobs: &[Value]) -> String {
    jobs.iter().map(|job| format!("{job}\n")).collect()
}

/// The answers of `sextic run`, and its exit status.
fn run(input: impl Into<Vec<u8>>) -> (Vec<Value>, i32) {
    let output = sextic(&["run"], input);
    (json_lines(&output.stdout), output.status.code().unwrap())
}

/// The one line that a successful command prints with `--json`.
fn json_of(arguments: &[&str]) -> Value {
    let output = sextic(&[arguments, &["--json"]].concat(), "");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    json_lines(&output.stdout).remove(0)
}

/// The oracle's jobs for a curve.
fn vectors_of(curve: &str) -> Vec<Value> {
    json_lines(&std::fs::read(format!("{}/../testdata/vectors/{curve}.jsonl", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

/// The job with some keys set.
fn with(job: &Value, changes: Value) -> Value {
    let mut job = job.clone();
    job.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    job
}
