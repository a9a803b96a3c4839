//! Arithmetic on residues in Montgomery form, with R = 2^(64N), on the active backend.

use super::array::build;
use super::inlined::{flattened, flattened_mut};
use super::{Mask, portable};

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
type Complex<P, const N: usize> = [Montgomery<P, Narrow<N>>; 2];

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
pub(crate) struct Montgomery<P, W>(pub W, core::marker::PhantomData<fn() -> P>);

impl<P, W> Montgomery<P, W> {
    #[inline(always)]
    pub const fn new(words: W) -> Self {
        Self(words, core::marker::PhantomData)
    }
}

impl<P, W: Copy> Copy for Montgomery<P, W> {}

impl<P, W: Copy> Clone for Montgomery<P, W> {
    fn clone(&self) -> Self {
        *self
    }
}

// SAFETY: the type is transparent over N words.
unsafe impl<P, const N: usize> Words<N> for Montgomery<P, Narrow<N>> {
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
unsafe impl<P, const N: usize> Words<N> for Montgomery<P, Wide<N>> {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn words(&self) -> &[u64] {
        flattened(&self.0)
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        flattened_mut(&mut self.0)
    }

    #[inline(always)]
    fn zeroed() -> Self {
        Self::new([[0; N]; 2])
    }
}

/// The result of an operation by its assembly kernel if that backend is on, and by its portable twin otherwise. Both
/// take a, b, the modulus and a count.
macro_rules! dispatch {
    ($kernels:ident => $kernel:expr, $portable:ident($a:expr, $b:expr, $modulus:expr, $count:expr)) => {{
        #[cfg(target_arch = "x86_64")]
        if let Some($kernels) = const { super::generated::mulx_kernels(N) } {
            // SAFETY: the calling method's types give the operands and the result the sizes that this kernel expects.
            return unsafe { super::mulx::call($kernel, $portable, $a, $b, $modulus, $count) };
        }
        $portable($a, $b, $modulus)
    }};
}

impl<const N: usize> Modulus<N> {
    #[inline(always)]
    pub fn add<T: Words<N>, const D: usize>(&self, a: &[T; D], b: &[T; D]) -> [T; D] {
        const { assert!(D > 0) };
        dispatch!(kernels => if T::WIDTH == 1 { kernels.add } else { kernels.add_wide }, portable_add(a, b, self, D))
    }

    #[inline(always)]
    pub fn sub<T: Words<N>, const D: usize>(&self, a: &[T; D], b: &[T; D]) -> [T; D] {
        const { assert!(D > 0) };
        dispatch!(kernels => if T::WIDTH == 1 { kernels.sub } else { kernels.sub_wide }, portable_sub(a, b, self, D))
    }

    /// The sum of one pair. Taking it out of an array would copy it, and stall on the stores just made.
    #[inline(always)]
    pub fn add_one<T: Words<N>>(&self, a: &T, b: &T) -> T {
        dispatch!(kernels => if T::WIDTH == 1 { kernels.add } else { kernels.add_wide }, portable_add_one(a, b, self, 1))
    }

    #[inline(always)]
    pub fn sub_one<T: Words<N>>(&self, a: &T, b: &T) -> T {
        dispatch!(kernels => if T::WIDTH == 1 { kernels.sub } else { kernels.sub_wide }, portable_sub_one(a, b, self, 1))
    }

    /// The operands may be any integers whose product is below p·R.
    #[inline(always)]
    pub fn mul_wide<P>(&self, a: &Narrow<N>, b: &Narrow<N>) -> Montgomery<P, Wide<N>> {
        dispatch!(kernels => kernels.mul_wide, portable_mul_wide(a, b, self, 1))
    }

    #[inline(always)]
    pub fn square_wide<P>(&self, a: &Narrow<N>) -> Montgomery<P, Wide<N>> {
        dispatch!(kernels => kernels.square_wide, portable_mul_wide(a, a, self, 1))
    }

    #[inline(always)]
    pub fn reduce<P>(&self, wide: &Wide<N>) -> Montgomery<P, Narrow<N>> {
        dispatch!(kernels => kernels.reduce, portable_reduce(wide, wide, self, 1))
    }

    /// a·b/R mod p.
    #[inline(always)]
    pub fn mul(&self, a: &Narrow<N>, b: &Narrow<N>) -> Narrow<N> {
        self.reduce::<()>(&self.mul_wide::<()>(a, b).0).0
    }

    /// The same in one kernel, for a + p at most R, and b below p.
    #[inline(always)]
    pub fn mul_fused<P>(&self, a: &Narrow<N>, b: &Narrow<N>) -> Montgomery<P, Narrow<N>> {
        dispatch!(kernels => kernels.mul, portable_mul(a, b, self, 1))
    }

    /// Whether `mul_complex` may be called.
    pub const fn has_complex_kernel(&self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernels) = super::generated::mulx_kernels(N) {
            return kernels.mul_complex.is_some() && self.has_two_spare_bits();
        }
        false
    }

    /// The product in F_p[i]/(i² + 1).
    #[inline(always)]
    pub fn mul_complex<P>(&self, a: &Complex<P, N>, b: &Complex<P, N>) -> Complex<P, N> {
        dispatch!(kernels => kernels.mul_complex.expect("the caller has asked"), portable_mul_complex(a, b, self, 1))
    }

    pub const fn has_spare_bit(&self) -> bool {
        self.p[N - 1] >> 63 == 0
    }

    /// With 4p ≤ R, a product of two integers below 2p is still below p·R.
    pub const fn has_two_spare_bits(&self) -> bool {
        self.p[N - 1] >> 62 == 0
    }

    /// Squares each residue that many times. The kernels write in place, and where there is room correct only the last.
    #[inline(always)]
    pub fn square_repeatedly<P>(&self, values: &mut [Montgomery<P, Narrow<N>>], times: usize) {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernels) = const { super::generated::mulx_kernels(N) }
            && super::Backend::mulx_is_on()
        {
            let (mut wide, modulus) = ([[0u64; N]; 2], core::ptr::from_ref(self).cast());
            for left in (0..times).rev() {
                let reduce =
                    if left > 0 && self.has_two_spare_bits() { kernels.reduce_loosely } else { kernels.reduce };
                for value in &mut *values {
                    let (value, wide) = (value.0.as_mut_ptr().cast(), wide.as_mut_ptr().cast());
                    // SAFETY: the backend is on, and these are the kernels' sizes.
                    unsafe {
                        (kernels.square_wide)(wide, value, value, modulus, 1);
                        reduce(value, wide, wide, modulus, 1);
                    }
                }
            }
            return;
        }
        for _ in 0..times {
            values.iter_mut().for_each(|value| *value = self.reduce(&self.square_wide::<P>(&value.0).0));
        }
    }

    /// The sum as an integer, which must fit.
    #[inline(always)]
    pub fn add_exact(&self, a: &Narrow<N>, b: &Narrow<N>) -> Narrow<N> {
        dispatch!(kernels => kernels.add_exact, portable_add_exact(a, b, self, 1))
    }

    /// minuend − a − b as an integer, which must not be negative.
    #[inline(always)]
    pub fn sub_both_exact<P>(&self, minuend: &Wide<N>, a: &Wide<N>, b: &Wide<N>) -> Montgomery<P, Wide<N>> {
        dispatch!(kernels => kernels.sub_both_wide, portable_sub_both(minuend, a, b, 1))
    }
}

#[inline(never)]
fn portable_add_one<T: Words<N>, const N: usize>(a: &T, b: &T, modulus: &Modulus<N>) -> T {
    let mut sum = *a;
    portable::add(sum.words_mut(), b.words(), &modulus.p);
    sum
}

#[inline(never)]
fn portable_sub_one<T: Words<N>, const N: usize>(a: &T, b: &T, modulus: &Modulus<N>) -> T {
    let mut difference = *a;
    portable::sub(difference.words_mut(), b.words(), &modulus.p);
    difference
}

#[inline(always)]
fn portable_add<T: Words<N>, const N: usize, const D: usize>(a: &[T; D], b: &[T; D], modulus: &Modulus<N>) -> [T; D] {
    build(|i| portable_add_one(&a[i], &b[i], modulus))
}

#[inline(always)]
fn portable_sub<T: Words<N>, const N: usize, const D: usize>(a: &[T; D], b: &[T; D], modulus: &Modulus<N>) -> [T; D] {
    build(|i| portable_sub_one(&a[i], &b[i], modulus))
}

#[inline(never)]
fn portable_mul_wide<P, const N: usize>(a: &Narrow<N>, b: &Narrow<N>, _: &Modulus<N>) -> Montgomery<P, Wide<N>> {
    let mut product = [[0; N]; 2];
    portable::mul_wide::<N>(flattened_mut(&mut product), a, b);
    Montgomery::new(product)
}

#[inline(never)]
fn portable_reduce<P, const N: usize>(wide: &Wide<N>, _: &Wide<N>, modulus: &Modulus<N>) -> Montgomery<P, Narrow<N>> {
    let mut wide = *wide;
    portable::reduce::<N>(flattened_mut(&mut wide), &modulus.p, modulus.inverse);
    Montgomery::new(wide[1])
}

#[inline(never)]
fn portable_mul<P, const N: usize>(a: &Narrow<N>, b: &Narrow<N>, modulus: &Modulus<N>) -> Montgomery<P, Narrow<N>> {
    let product = portable_mul_wide::<P, N>(a, b, modulus).0;
    portable_reduce(&product, &product, modulus)
}

/// By Karatsuba's method, since products cost more here.
#[inline(never)]
fn portable_mul_complex<P, const N: usize>(
    [a0, a1]: &Complex<P, N>,
    [b0, b1]: &Complex<P, N>,
    modulus: &Modulus<N>,
) -> Complex<P, N> {
    let product = |a: &Narrow<N>, b: &Narrow<N>| portable_mul_wide::<P, N>(a, b, modulus);
    let (low, high) = (product(&a0.0, &b0.0), product(&a1.0, &b1.0));
    let cross = product(&portable_add_exact(&a0.0, &a1.0, modulus), &portable_add_exact(&b0.0, &b1.0, modulus));
    let wide = [portable_sub_one(&low, &high, modulus), portable_sub_both(&cross.0, &low.0, &high.0)];
    build(|i| portable_reduce(&wide[i].0, &wide[i].0, modulus))
}

#[inline(never)]
fn portable_add_exact<const N: usize>(a: &Narrow<N>, b: &Narrow<N>, _: &Modulus<N>) -> Narrow<N> {
    let mut sum = *a;
    portable::add_if(Mask::TRUE, &mut sum, b);
    sum
}

#[inline(never)]
fn portable_sub_both<P, const N: usize>(minuend: &Wide<N>, a: &Wide<N>, b: &Wide<N>) -> Montgomery<P, Wide<N>> {
    let mut difference = *minuend;
    for subtrahend in [a, b] {
        portable::subtract(flattened_mut(&mut difference), flattened(subtrahend));
    }
    Montgomery::new(difference)
}
