//! The threads that a command runs on.

use std::num::NonZeroUsize;

use rayon::ThreadPoolBuilder;

/// Runs the command in a pool of that many threads, or of one for each core. If the system refuses to start them, this
/// thread is the whole pool.
pub fn run<T: Send>(threads: Option<NonZeroUsize>, command: impl FnOnce() -> T + Send) -> T {
    let pool = ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get)).build();
    let this_thread = |_| ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
    pool.or_else(this_thread).expect("a pool of this thread alone starts none").install(command)
}
