//! Montgomery arithmetic for a modulus whose length is known only at run time.

use super::portable;

/// An odd modulus: its words, then −1/p mod 2⁶⁴.
#[derive(Clone, Copy)]
pub(crate) struct SliceModulus<'a> {
    words: &'a [u64],
    #[cfg(target_arch = "x86_64")]
    kernels: Option<super::mulx::Kernels>,
}

/// Runs a kernel and returns, if there is one for this length and the backend allows it.
macro_rules! try_kernel {
    ($modulus:expr, $kernel:ident($output:expr, $a:expr, $b:expr, $count:expr)) => {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernels) = &$modulus.kernels
            && super::Backend::mulx_is_on()
        {
            // SAFETY: the backend is on, and the caller has checked the lengths. Sums may overwrite their first operand.
            return unsafe { (kernels.$kernel)($output.cast(), $a.cast(), $b.as_ptr().cast(), $modulus.words.as_ptr().cast(), $count) };
        }
    };
}

/// A method that updates any positive number of consecutive values, each `$width` times as long as the modulus.
macro_rules! in_place {
    ($name:ident, $portable:ident, $width:literal) => {
        #[inline]
        pub fn $name(&self, a: &mut [u64], b: &[u64]) {
            let length = $width * self.prime().len();
            let count = if a.len() == length { 1 } else { a.len() / length };
            assert!(count > 0 && a.len() == count * length && b.len() == a.len());
            let _output = a.as_mut_ptr();
            try_kernel!(self, $name(_output, _output, b, count));
            a.chunks_mut(length).zip(b.chunks(length)).for_each(|(a, b)| portable::$portable(a, b, self.prime()));
        }
    };
}

impl<'a> SliceModulus<'a> {
    pub fn new(words: &'a [u64]) -> Self {
        // The kernels run only once a backend has been chosen.
        super::Backend::active();
        Self {
            words,
            #[cfg(target_arch = "x86_64")]
            kernels: super::generated::mulx_kernels(words.len() - 1),
        }
    }

    #[inline]
    pub fn prime(&self) -> &'a [u64] {
        &self.words[..self.words.len() - 1]
    }

    pub fn inverse(&self) -> u64 {
        self.words[self.words.len() - 1]
    }

    in_place!(add, add, 1);
    in_place!(sub, sub, 1);
    in_place!(add_wide, add, 2);
    in_place!(sub_wide, sub, 2);

    #[inline]
    pub fn mul_wide(&self, product: &mut [u64], a: &[u64], b: &[u64]) {
        assert!(a.len() == self.prime().len() && b.len() == a.len() && product.len() == 2 * a.len());
        try_kernel!(self, mul_wide(product.as_mut_ptr(), a.as_ptr(), b, 1));
        portable::mul_wide(product, a, b);
    }

    /// May spoil the wide value.
    #[inline]
    pub fn reduce(&self, output: &mut [u64], wide: &mut [u64]) {
        assert!(output.len() == self.prime().len() && wide.len() == 2 * output.len());
        try_kernel!(self, reduce(output.as_mut_ptr(), wide.as_ptr(), wide, 1));
        portable::reduce(wide, self.prime(), self.inverse());
        output.copy_from_slice(&wide[output.len()..]);
    }
}
