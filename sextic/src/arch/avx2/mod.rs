//! Field elements as signed, unreduced limbs in AVX2 vectors. docs/lanes.md states and proves the bounds.

mod layout;
mod products;
mod spread;
#[cfg(test)]
pub(super) mod tests;

pub(crate) use layout::{HasLayout, Layout};
pub(crate) use spread::Spread;

use super::Backend;

/// The outputs, the operands' addresses, the constants, and the two routines.
pub(super) type Kernel = unsafe extern "sysv64" fn(*mut u8, *const u8, *const u8, *const u8, usize);

#[derive(Clone, Copy)]
pub(super) struct Kernels {
    /// Routines with a calling convention of their own, which only the kernels call.
    pub mul: Kernel,
    pub reduce: Kernel,
    pub product: Kernel,
    pub sum_of_two: Kernel,
    pub quadratic: Kernel,
    pub cubic: Kernel,
    /// The same for values that hold four elements each.
    pub batch_reduce: Kernel,
    pub batch_product: Kernel,
    pub batch_quadratic: Kernel,
}

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn if_active() -> Option<Self> {
        (Backend::active() == Backend::Avx2).then_some(Self(()))
    }

    /// Runs the operation out of line, compiled for AVX2 if it is inlined here.
    #[inline(always)]
    pub fn run<T>(self, operation: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        #[inline(never)]
        fn with_avx2<T>(operation: impl FnOnce() -> T) -> T {
            operation()
        }
        // SAFETY: `self` proves that AVX2 is there.
        unsafe { with_avx2(operation) }
    }
}
