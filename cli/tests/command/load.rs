//! Memory under long input, and under input past the limits.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::jobs::{doubling, spawn_run};
use crate::{json_lines, with};

#[test]
fn memory_is_flat_from_ten_thousand_jobs_to_a_hundred_thousand() {
    let mut child = spawn_run();
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let [early, late] = [10_000, 90_000].map(|count| {
        std::thread::scope(|scope| {
            scope.spawn(|| input.write_all(format!("{}\n", doubling()).repeat(count).as_bytes()).unwrap());
            assert_eq!(answers.by_ref().take(count).count(), count);
        });
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).unwrap().parse::<u64>().unwrap()
    });
    drop(input);
    assert!(child.wait().unwrap().success());
    assert!(late < early + 4096, "the peak grew from {early} KiB to {late} KiB");
}

#[test]
fn input_past_each_limit_is_refused_within_a_gibibyte() {
    let many = 30 << 20;
    let lines = [
        " ".repeat(5 * many) + "{}",
        "[".repeat(many),
        with(&doubling(), json!({"scalar": "9".repeat(many)})).to_string(),
        format!(r#"{{"op":"check","group":"gt","element":[{}0]}}"#, "0,".repeat(many)),
    ];
    let capped = ["-c", "ulimit -v 1048576 && exec \"$0\" run --threads 2", env!("CARGO_BIN_EXE_sextic")];
    let output = assert_cmd::Command::new("sh").args(capped).write_stdin(lines.join("\n")).output().unwrap();
    let kinds: Vec<_> = json_lines(&output.stdout).iter().map(|answer| answer["error"]["kind"].clone()).collect();
    assert_eq!(kinds, ["limit", "limit", "limit", "wrong-length"]);
}
