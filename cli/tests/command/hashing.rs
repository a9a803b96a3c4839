//! The `hash` job and command.

use serde_json::json;

use crate::{json_of, run, sextic, to_lines, with};

const DST: &str = "QUUX-V01-CS02-with-BLS12381G1_XMD:SHA-256_SSWU_RO_";
/// For the message "abc", from RFC 9380.
const X: &str = "0x3567bc5ef9c690c2ab2ecdf6a96ef1c139cc0b2f284dca0a9a7943388a49a3aee664ba5379a7655d3c68900be2f6903";

#[test]
fn job_and_command_give_the_standard_point() {
    let (answers, status) = run(json!({"op": "hash", "group": "g1", "message": "0x616263", "dst": DST}).to_string());
    assert_eq!((&answers[0]["result"]["x"], status), (&json!(X), 0));
    assert_eq!(json_of(&["hash", "--message", "616263", "--dst", DST]), answers[0]);
    assert_eq!(json_of(&["hash", "--text", "abc", "--dst", DST]), answers[0]);
    assert_eq!(sextic(&["hash", "--dst", DST], "").status.code(), Some(2));
}

#[test]
fn bad_jobs() {
    let job = json!({"op": "hash", "group": "g2", "message": "", "dst": "tag"});
    for (change, kind, words) in [
        (json!({"group": "gt"}), "unsupported", "g1 and g2"),
        (json!({"dst": ""}), "invalid-input", "empty"),
        (json!({"dst": null}), "missing-key", "dst"),
        (json!({"message": "text"}), "invalid-input", "message: the bytes are not hexadecimal"),
        (json!({"curve": "p-384"}), "unsupported", "no pairing"),
    ] {
        let (answers, status) = run(to_lines(&[with(&job, change), job.clone()]));
        let error = &answers[0]["error"];
        assert!(error["kind"] == kind && error["message"].as_str().unwrap().contains(words), "{error}");
        assert_eq!((answers[1]["result"]["x"].as_array().unwrap().len(), status), (2, 1));
    }
}
