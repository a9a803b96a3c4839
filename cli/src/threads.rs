//! The threads that a command runs on.

use std::num::NonZeroUsize;

use rayon::ThreadPoolBuilder;

/// As much as a main thread usually has, so that short operations on the largest curves need no stack of their own.
const STACK_BYTES: usize = 8 << 20;

/// Runs the command in a pool of that many threads, or of one for each core. If the system refuses to start them, this
/// thread is the whole pool.
pub fn run<T: Send>(threads: Option<NonZeroUsize>, command: impl FnOnce() -> T + Send) -> T {
    let mut builder = ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get));
    if std::env::var_os("RUST_MIN_STACK").is_none() {
        builder = builder.stack_size(STACK_BYTES);
    }
    let this_thread = |_| ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
    builder.build().or_else(this_thread).expect("a pool of this thread alone starts none").install(command)
}
