//! Calls into the generated mulx/adx kernels.

use core::mem::transmute;

use super::Backend;

/// Output, a, b, modulus, count. A kernel ignores the arguments that it has no use for.
pub(super) type Kernel = unsafe extern "sysv64" fn(*mut u8, *const u8, *const u8, *const u8, usize);

/// A kernel, as a function that returns its result.
type Returning<A, B, C, T> = unsafe extern "sysv64" fn(&A, &B, &C, usize) -> T;

/// The kernels for one word count. `wide` operands have twice that many words, and live modulo p·R.
#[derive(Clone, Copy)]
pub(super) struct Kernels {
    pub add: Kernel,
    pub sub: Kernel,
    pub add_wide: Kernel,
    pub sub_wide: Kernel,
    /// A product and its reduction, for p below R/2.
    pub mul: Kernel,
    /// The same in F_p[i]/(i² + 1), for p below R/4. Only short primes gain by it.
    pub mul_complex: Option<Kernel>,
    pub mul_wide: Kernel,
    pub square_wide: Kernel,
    pub reduce: Kernel,
    /// `reduce` into [0, 2p), for p below R/2.
    pub reduce_loosely: Kernel,
    /// a + b as integers.
    pub add_exact: Kernel,
    /// The first operand minus the two others, as integers.
    pub sub_both_wide: Kernel,
}

/// Runs the kernel if the backend allows it, and the portable function otherwise.
///
/// System V passes the address of a large result as the first argument, just as the kernels take it. Making one call
/// that the optimiser sees as returning a value lets it put that value in its final place.
///
/// # Safety
/// The kernel must read no more than its operands, and write a whole `T`.
#[inline(always)]
pub(super) unsafe fn call<A, B, C, T, F: Fn(&A, &B, &C) -> T + Copy>(
    kernel: Kernel,
    _portable: F,
    a: &A,
    b: &B,
    c: &C,
    count: usize,
) -> T {
    extern "sysv64" fn portable<A, B, C, T, F: Fn(&A, &B, &C) -> T + Copy>(a: &A, b: &B, c: &C, _: usize) -> T {
        // The first operation of a process comes here, and makes the choice of backend.
        Backend::active();
        // SAFETY: F has no size, and the caller has shown a value of it.
        (unsafe { core::mem::zeroed::<F>() })(a, b, c)
    }
    const { assert!(size_of::<T>() > 16 && size_of::<F>() == 0) };
    // SAFETY: see above. The backend is on only if the processor has BMI2 and ADX.
    unsafe {
        let function = if Backend::mulx_is_on() {
            transmute::<Kernel, Returning<A, B, C, T>>(kernel)
        } else {
            portable::<A, B, C, T, F>
        };
        function(a, b, c, count)
    }
}
