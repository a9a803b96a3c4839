//! Room on the stack for the facade's operations, whatever thread calls them.

use std::sync::PoisonError;

use super::Curve;
use super::curve::Origin;
use crate::engine::{GroupEngine, Paired};
use crate::parallel;

/// How deep an operation goes.
#[derive(Clone, Copy)]
pub(crate) enum Depth {
    /// One use of the group law, a comparison or an encoding.
    Short,
    /// Anything else, with tables of elements.
    Long,
}

impl Depth {
    /// The bytes of stack: at least 1.4 times what `checks/examples/stack.rs` measures on any curve. A short operation
    /// on a usual curve then stays on a stack of 128 KiB, and a long one on a stack of 2 MiB.
    fn for_group(self, group: &dyn GroupEngine) -> usize {
        let [plain, widest] = group.element_bytes();
        let optimised = match self {
            Self::Short => (16 << 10) + 48 * plain,
            Self::Long => (64 << 10) + (288 * plain).max(120 * widest),
        };
        // An unoptimised build has been measured at up to 2.6 times as much.
        if cfg!(debug_assertions) { 4 * optimised } else { optimised }
    }

    /// The same for all that a curve with a pairing does. Its G1 has the smallest elements.
    pub fn for_pairing(self, paired: Paired<'_>) -> usize {
        self.for_group(paired.g2).max(self.for_group(paired.gt))
    }
}

impl Curve {
    /// Runs an operation with enough stack for this curve's elements.
    pub(crate) fn with_room<T>(&self, depth: Depth, operation: impl FnOnce() -> T) -> T {
        let engine = self.engine();
        let bytes = engine.paired.map_or_else(|| depth.for_group(engine.g1), |paired| depth.for_pairing(paired));
        parallel::with_stack(bytes, || match &self.0 {
            Origin::File(loaded) if loaded.tally().is_some() => {
                // A tally follows one operation at a time, on one thread.
                let _turn = loaded.turn.lock().unwrap_or_else(PoisonError::into_inner);
                parallel::alone(operation)
            }
            _ => operation(),
        })
    }
}
