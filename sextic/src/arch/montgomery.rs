//! Arithmetic on residues in Montgomery form, with R = 2^(64N), on the active backend.

use super::{Backend, Mask, portable};

/// An odd prime and its Montgomery constants. The kernels read `p` and `inverse` by offset.
#[repr(C)]
pub(crate) struct Modulus<const N: usize> {
    pub p: [u64; N],
    /// −1/p mod 2⁶⁴.
    pub inverse: u64,
    /// R, R² and R³ mod p.
    pub one: [u64; N],
    pub r2: [u64; N],
    pub r3: [u64; N],
    /// The greatest s with 2^s | p − 1, and an element of that order.
    pub two_adicity: u32,
    pub root_of_unity: [u64; N],
}

/// A residue in [0, p).
pub(crate) type Narrow<const N: usize> = [u64; N];
/// An unreduced product, in [0, p·R).
pub(crate) type Wide<const N: usize> = [[u64; N]; 2];

/// Marks a type that consists of exactly `WIDTH`·N words, so that a kernel may read and write it whole.
///
/// # Safety
/// The type must have that size, and every bit pattern must be a value of it.
pub(crate) unsafe trait Words<const N: usize>: Copy {
    const WIDTH: usize;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];
    fn zeroed() -> Self;
}

/// N or 2N words that belong to the prime named by `P`.
#[repr(transparent)]
pub(crate) struct Residue<P, W>(pub W, core::marker::PhantomData<fn() -> P>);

impl<P, W> Residue<P, W> {
    #[inline(always)]
    pub const fn new(words: W) -> Self {
        Self(words, core::marker::PhantomData)
    }
}

impl<P, W: Copy> Copy for Residue<P, W> {}

impl<P, W: Copy> Clone for Residue<P, W> {
    fn clone(&self) -> Self {
        *self
    }
}

// SAFETY: the type is transparent over N words.
unsafe impl<P, const N: usize> Words<N> for Residue<P, Narrow<N>> {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline(always)]
    fn zeroed() -> Self {
        Self::new([0; N])
    }
}

// SAFETY: the type is transparent over 2N words.
unsafe impl<P, const N: usize> Words<N> for Residue<P, Wide<N>> {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn words(&self) -> &[u64] {
        self.0.as_flattened()
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        self.0.as_flattened_mut()
    }

    #[inline(always)]
    fn zeroed() -> Self {
        Self::new([[0; N]; 2])
    }
}

/// Returns the output of the chosen kernel from the enclosing function, if assembly is in use.
macro_rules! try_assembly {
    ($kernels:ident => $kernel:expr, $a:expr, $b:expr, $modulus:expr, $count:expr) => {
        #[cfg(target_arch = "x86_64")]
        if let Some($kernels) = const { super::generated::mulx_kernels(N) }
            && Backend::mulx_is_on()
        {
            use core::ptr::from_ref;
            let mut output = core::mem::MaybeUninit::uninit();
            // SAFETY: the backend is on only if the processor has BMI2 and ADX. The caller's signature gives operands
            // and output the sizes that this kernel for N words reads and fully writes.
            unsafe {
                let destination: *mut _ = &raw mut output;
                ($kernel)(
                    destination.cast(),
                    from_ref($a).cast(),
                    from_ref($b).cast(),
                    from_ref($modulus).cast(),
                    $count,
                );
                return output.assume_init();
            }
        }
    };
}

/// Runs portable code out of line. This is also where a first operation makes the choice of backend.
#[cfg_attr(target_arch = "x86_64", cold, inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline)]
fn fallback<T>(operation: impl FnOnce() -> T) -> T {
    if cfg!(target_arch = "x86_64") {
        Backend::active();
    }
    operation()
}

impl<const N: usize> Modulus<N> {
    #[inline(always)]
    pub fn add<T: Words<N>, const D: usize>(&self, a: &[T; D], b: &[T; D]) -> [T; D] {
        const { assert!(D > 0) };
        try_assembly!(kernels => if T::WIDTH == 1 { kernels.add } else { kernels.add_wide }, a, b, self, D);
        fallback(|| each(a, b, |a, b| portable::add(a, b, &self.p)))
    }

    #[inline(always)]
    pub fn sub<T: Words<N>, const D: usize>(&self, a: &[T; D], b: &[T; D]) -> [T; D] {
        const { assert!(D > 0) };
        try_assembly!(kernels => if T::WIDTH == 1 { kernels.sub } else { kernels.sub_wide }, a, b, self, D);
        fallback(|| each(a, b, |a, b| portable::sub(a, b, &self.p)))
    }

    /// The operands may be any integers whose product is below p·R.
    #[inline(always)]
    pub fn mul_wide<P>(&self, a: &Narrow<N>, b: &Narrow<N>) -> Residue<P, Wide<N>> {
        try_assembly!(kernels => kernels.mul_wide, a, b, self, 1);
        fallback(|| portable_product(a, b))
    }

    #[inline(always)]
    pub fn square_wide<P>(&self, a: &Narrow<N>) -> Residue<P, Wide<N>> {
        try_assembly!(kernels => kernels.square_wide, a, a, self, 1);
        fallback(|| portable_product(a, a))
    }

    #[inline(always)]
    pub fn reduce<P>(&self, wide: &Wide<N>) -> Residue<P, Narrow<N>> {
        try_assembly!(kernels => kernels.reduce, wide, wide, self, 1);
        fallback(|| {
            let mut wide = *wide;
            portable::reduce(wide.as_flattened_mut(), &self.p, self.inverse);
            Residue::new(wide[1])
        })
    }

    /// a·b/R mod p.
    #[inline(always)]
    pub fn mul(&self, a: &Narrow<N>, b: &Narrow<N>) -> Narrow<N> {
        self.reduce::<()>(&self.mul_wide::<()>(a, b).0).0
    }

    /// The sum as an integer, which must fit.
    #[inline(always)]
    pub fn add_exact(&self, a: &Narrow<N>, b: &Narrow<N>) -> Narrow<N> {
        try_assembly!(kernels => kernels.add_exact, a, b, self, 1);
        fallback(|| {
            let mut sum = *a;
            portable::add_if(Mask::TRUE, &mut sum, b);
            sum
        })
    }

    /// Subtracts a and b as integers, whose sum must not exceed the minuend.
    #[inline(always)]
    pub fn sub_both_exact(&self, minuend: &mut Wide<N>, a: &Wide<N>, b: &Wide<N>) {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernels) = const { super::generated::mulx_kernels(N) }
            && Backend::mulx_is_on()
        {
            let [a, b] = [a, b].map(|operand| operand.as_ptr().cast());
            // SAFETY: the kernel touches 2N words of each operand.
            return unsafe { (kernels.sub_both_wide)(minuend.as_mut_ptr().cast(), a, b, a, 1) };
        }
        fallback(|| {
            for subtrahend in [a, b] {
                portable::subtract(minuend.as_flattened_mut(), subtrahend.as_flattened());
            }
        });
    }
}

#[inline(always)]
fn each<T: Words<N>, const N: usize, const D: usize>(
    a: &[T; D],
    b: &[T; D],
    update: impl Fn(&mut [u64], &[u64]),
) -> [T; D] {
    let mut result = *a;
    result.iter_mut().zip(b).for_each(|(a, b)| update(a.words_mut(), b.words()));
    result
}

#[inline(always)]
fn portable_product<P, const N: usize>(a: &Narrow<N>, b: &Narrow<N>) -> Residue<P, Wide<N>> {
    let mut product = Residue::<P, Wide<N>>::zeroed();
    portable::mul_wide(product.words_mut(), a, b);
    product
}
