//! Everything that depends on the processor or needs `unsafe`: kernels, their selection, and masks.

#![allow(unsafe_code)]

/// One naked function for each named section of a generated assembly file.
#[cfg(target_arch = "x86_64")]
macro_rules! kernel_set {
    ($file:literal: $($name:ident),+ $(; $complex:ident)?) => {{
        kernel_set!(@define $file: $($name),+ $(, $complex)?);
        let complex: &[Kernel] = &[$($complex)?];
        Kernels { $($name: $name as Kernel),+, mul_complex: complex.first().copied() }
    }};
    (@define $file:literal: $($name:ident),+) => {
        #[allow(non_camel_case_types)]
        enum Section { $($name),+ }
        $(
            #[unsafe(naked)]
            unsafe extern "sysv64" fn $name(_: *mut u8, _: *const u8, _: *const u8, _: *const u8, _: usize) {
                core::arch::naked_asm!(include_str!($file), kernel = const Section::$name as usize)
            }
        )+
    };
}

pub(crate) mod array;
mod choice;
#[cfg(target_arch = "x86_64")]
mod generated;
pub(crate) mod inlined;
mod mask;
pub(crate) mod montgomery;
#[cfg(target_arch = "x86_64")]
mod mulx;
pub(crate) mod portable;
pub(crate) mod residues;
#[cfg(feature = "dynamic")]
pub(crate) mod slices;
#[cfg(test)]
mod tests;

pub use choice::Backend;
pub(crate) use mask::Mask;

/// Asks for a value to be brought into the cache.
#[cfg(feature = "alloc")]
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    for line in 0..=size_of::<T>().min(512).div_ceil(64) {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let offset = (64 * line).min(size_of::<T>() - 1);
        // SAFETY: the target has SSE, and a prefetch has no effect that a program can see.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(_value).cast::<i8>().wrapping_add(offset)) };
    }
}
