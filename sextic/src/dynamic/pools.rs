//! Thread pools that survive a fork. A child has none of its parent's threads, and would wait for them for ever.

use once_cell::race::OnceBox;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// One pool for each process of a line of forks, started on first use. It takes no lock, which a fork could leave held.
#[derive(Default)]
pub(super) struct Pools(OnceBox<Generation>);

struct Generation {
    process: u32,
    pool: Option<ThreadPool>,
    later: Pools,
}

impl Drop for Generation {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            // Stopping it would take its missing threads' locks.
            core::mem::forget(self.pool.take());
        }
    }
}

impl Pools {
    pub fn current(&self, builder: &dyn Fn() -> ThreadPoolBuilder) -> Result<&ThreadPool, ThreadPoolBuildError> {
        let process = std::process::id();
        let start = || builder().build().map(|pool| Generation { process, pool: Some(pool), later: Self::default() });
        let generation = self.0.get_or_try_init(|| start().map(Box::new))?;
        match &generation.pool {
            Some(pool) if generation.process == process => Ok(pool),
            _ => generation.later.current(builder),
        }
    }
}

/// Runs work on threads that belong to this process, for programs that fork, as Python's do. rayon's global pool hangs
/// in a child if the parent has used it.
///
/// There is one thread for each core, or as many as `RAYON_NUM_THREADS` says.
///
/// ```
/// use sextic::dynamic::{Curve, fork_safe};
///
/// let curve = Curve::named("bn254")?;
/// assert!(fork_safe(|| curve.pairing_check(&[], Default::default()))?);
/// # Ok::<(), sextic::Error>(())
/// ```
///
/// # Panics
///
/// If the system refuses to start threads.
pub fn fork_safe<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOLS: Pools = Pools(OnceBox::new());
    POOLS.current(&ThreadPoolBuilder::new).expect("the system starts threads").install(work)
}
