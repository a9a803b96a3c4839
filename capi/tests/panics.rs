//! No input is known to panic, so the guard is given a panic directly.

#![allow(unsafe_code, dead_code, reason = "this is one module of the C boundary")]

#[path = "../src/status.rs"]
mod status;

#[test]
fn a_panic_becomes_a_code_and_a_message() {
    assert!(matches!(status::guard(|| panic!("on purpose")), status::Status::Internal));
    // SAFETY: the message ends with a NUL, and lives until this thread's next failure.
    assert_eq!(unsafe { std::ffi::CStr::from_ptr(status::sextic_last_error()) }, c"internal error: on purpose");
}
