//! The kernels for each width of vector and each size of element, and the choice among them.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::Tables;
use super::kernels::Kernel;
use super::operands::{Call, Choice};

/// The vectors that the kernels run on. All store an element in the same way, so values outlive a change of width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Width {
    Avx2,
    Avx512,
    /// Plain arrays of four doubles. Only the tests need them, since valgrind runs AVX2.
    #[cfg(test)]
    ModelOfAvx2,
    /// Plain arrays of eight.
    #[cfg(any(feature = "std", test))]
    ModelOfAvx512,
}

/// A backend on integers leaves this as it was, for the tables that were made before it was chosen.
static WIDTH: AtomicU8 = AtomicU8::new(Width::Avx2 as u8);

impl Width {
    /// # Safety
    /// The machine must be able to run it.
    pub unsafe fn select(self) {
        WIDTH.store(self as u8, Relaxed);
    }
}

/// The functions of one `Kernel`, with its contract.
pub(super) struct Kernels {
    pub run: unsafe fn(&Tables<'_>, *mut f64, &Call<'_>),
    pub read_limbs: unsafe fn(&Tables<'_>, *mut f64, &[f64]),
    pub choose: unsafe fn(&Choice<'_>),
}

/// The kernels on one kind of vector, for each number of channels, as `HALF`, `ALL`, `BASE` and `GROUP`.
#[allow(unused_macros, reason = "some targets have no vectors and no model")]
macro_rules! sizes {
    ($channels:expr, $vector:ty, $features:meta: $($(#[$gate:meta])* $size:pat => $shape:tt),+) => {
        match $channels {
            $($(#[$gate])* $size => sizes!(@kernels $vector, $features, $shape),)+
            _ => unreachable!("no curve has that many channels"),
        }
    };
    (@kernels $vector:ty, $features:meta, ($($shape:literal),+)) => {{
        type Chosen<'a> = Kernel<'a, $vector, $($shape),+>;
        #[$features]
        unsafe fn run(tables: &Tables<'_>, scratch: *mut f64, call: &Call<'_>) {
            // SAFETY: the caller's promise.
            unsafe { Chosen::new(tables, scratch).run(call) }
        }
        #[$features]
        unsafe fn read_limbs(tables: &Tables<'_>, output: *mut f64, limbs: &[f64]) {
            // SAFETY: the caller's promise.
            unsafe { Chosen::new(tables, output).read_limbs(limbs) }
        }
        #[$features]
        unsafe fn choose(choice: &Choice<'_>) {
            // SAFETY: the caller's promise.
            unsafe { Chosen::choose(choice) }
        }
        &Kernels { run, read_limbs, choose }
    }};
}

/// A group has three or four vectors of sums, which keep the multipliers busy and leave registers to spare.
#[allow(unused_macros, reason = "some targets have no vectors and no model")]
macro_rules! four_wide {
    ($channels:expr, $vector:ty, $features:meta) => {
        sizes!($channels, $vector, $features:
            1..=4 => (8, 2, 1, 4), 5..=6 => (8, 3, 2, 2), 7..=8 => (8, 4, 2, 2), 9..=10 => (12, 5, 3, 1),
            11..=12 => (12, 6, 3, 1), 13..=14 => (16, 7, 4, 1), 15..=16 => (16, 8, 4, 1),
            #[cfg(test)] 17..=48 => (48, 24, 12, 1)
        )
    };
}

#[allow(unused_macros, reason = "some targets have no vectors and no model")]
macro_rules! eight_wide {
    ($channels:expr, $vector:ty, $features:meta) => {
        sizes!($channels, $vector, $features:
            1..=4 => (8, 1, 1, 4), 5..=8 => (8, 2, 1, 4), 9..=12 => (12, 3, 2, 4), 13..=16 => (16, 4, 2, 4),
            #[cfg(test)] 17..=48 => (48, 12, 6, 1)
        )
    };
}

impl Tables<'_> {
    /// Not inlined, so that a kernel is always called through a pointer.
    #[inline(never)]
    pub(super) fn kernels(&self) -> &'static Kernels {
        match WIDTH.load(Relaxed) {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            width if width == Width::Avx512 as u8 => {
                eight_wide!(self.channels, core::arch::x86_64::__m512d, target_feature(enable = "avx512f"))
            }
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            width if width == Width::Avx2 as u8 => {
                four_wide!(self.channels, core::arch::x86_64::__m256d, target_feature(enable = "avx2,fma"))
            }
            #[cfg(test)]
            width if width == Width::ModelOfAvx2 as u8 => four_wide!(self.channels, super::model::Model<4>, cold),
            #[cfg(any(feature = "std", test))]
            width if width == Width::ModelOfAvx512 as u8 => eight_wide!(self.channels, super::model::Model<8>, cold),
            _ => unreachable!("this machine has no vectors of that width"),
        }
    }
}
