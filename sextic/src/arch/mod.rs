//! Everything that depends on the processor or needs `unsafe`: kernels, their selection, and masks.

#![allow(unsafe_code)]

/// One naked function for each named section of a generated assembly file.
#[cfg(target_arch = "x86_64")]
macro_rules! kernel_set {
    ($file:literal: $($name:ident),+) => {{
        #[allow(non_camel_case_types)]
        enum Section { $($name),+ }
        $(
            #[unsafe(naked)]
            unsafe extern "sysv64" fn $name(_: *mut u8, _: *const u8, _: *const u8, _: *const u8, _: usize) {
                core::arch::naked_asm!(include_str!($file), kernel = const Section::$name as usize)
            }
        )+
        Kernels { $($name: $name as Kernel),+ }
    }};
}

pub(crate) mod array;
#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
mod backend;
#[cfg(target_arch = "x86_64")]
mod generated;
mod mask;
pub(crate) mod montgomery;
#[cfg(target_arch = "x86_64")]
mod mulx;
pub(crate) mod portable;

pub use backend::Backend;
pub(crate) use mask::Mask;
