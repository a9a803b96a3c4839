//! The signatures of the generated mulx/adx kernels.

/// Output, a, b, modulus, count. A kernel ignores the arguments that it has no use for.
pub(super) type Kernel = unsafe extern "sysv64" fn(*mut u8, *const u8, *const u8, *const u8, usize);

/// The kernels for one word count. `wide` operands have twice that many words, and live modulo p·R.
#[derive(Clone, Copy)]
pub(super) struct Kernels {
    pub add: Kernel,
    pub sub: Kernel,
    pub add_wide: Kernel,
    pub sub_wide: Kernel,
    pub mul_wide: Kernel,
    pub square_wide: Kernel,
    pub reduce: Kernel,
    /// a + b as integers.
    pub add_exact: Kernel,
    /// Subtracts a and b from the output, as integers.
    pub sub_both_wide: Kernel,
}
