//! Which kernels run: the library's only global state.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::Error;

/// A set of arithmetic kernels. Every backend gives the same results.
///
/// The fastest that the processor supports is chosen at first use. With `std`, the environment variable
/// `SEXTIC_BACKEND` can name another.
///
/// ```
/// use sextic::Backend;
///
/// Backend::Portable.force()?;
/// assert_eq!(Backend::active().name(), "portable");
/// # Ok::<(), sextic::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust, for any processor.
    Portable = 1,
    /// x86-64 assembly with BMI2 and ADX.
    Mulx,
    /// Four products at a time in AVX2 lanes, and `Mulx` where it is faster.
    Avx2,
}

const UNDECIDED: u8 = 0;
static ACTIVE: AtomicU8 = AtomicU8::new(UNDECIDED);

#[cfg(target_arch = "x86_64")]
cpufeatures::new!(has_mulx, "bmi2", "adx");
#[cfg(target_arch = "x86_64")]
cpufeatures::new!(has_avx2, "avx2");

impl Backend {
    /// The backend in use.
    #[inline(always)]
    pub fn active() -> Self {
        match ACTIVE.load(Relaxed) {
            UNDECIDED => Self::decide(),
            1 => Self::Portable,
            2 => Self::Mulx,
            _ => Self::Avx2,
        }
    }

    /// Whether scalar assembly may run. It says no until `active` has been called once, which keeps it to one comparison.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn mulx_is_on() -> bool {
        ACTIVE.load(Relaxed) >= Self::Mulx as u8
    }

    #[cold]
    fn decide() -> Self {
        let fastest = || Self::ALL.iter().copied().rfind(|backend| backend.is_supported()).unwrap_or(Self::Portable);
        #[cfg(feature = "std")]
        let chosen = Self::from_environment().ok().flatten().unwrap_or_else(fastest);
        #[cfg(not(feature = "std"))]
        let chosen = fastest();
        // A backend forced in the meantime stands.
        #[cfg(target_has_atomic = "8")]
        let _ = ACTIVE.compare_exchange(UNDECIDED, chosen as u8, Relaxed, Relaxed);
        // A target without that instruction has one backend, so there is no other choice to overwrite.
        #[cfg(not(target_has_atomic = "8"))]
        ACTIVE.store(chosen as u8, Relaxed);
        Self::active()
    }

    /// The backend that `SEXTIC_BACKEND` names, if it is set. The library ignores a value for which this is an error.
    #[cfg(feature = "std")]
    pub fn from_environment() -> Result<Option<Self>, Error> {
        let Some(name) = std::env::var_os("SEXTIC_BACKEND").filter(|name| !name.is_empty()) else { return Ok(None) };
        name.to_string_lossy().parse::<Self>()?.require().map(Some)
    }

    /// Whether this processor can run the backend.
    pub fn is_supported(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Mulx => has_mulx::get(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => cfg!(target_feature = "sse2") && has_mulx::get() && has_avx2::get(),
            #[cfg(not(target_arch = "x86_64"))]
            _ => false,
        }
    }

    fn require(self) -> Result<Self, Error> {
        if self.is_supported() {
            return Ok(self);
        }
        Err(error!(
            Unsupported,
            "this processor cannot run the backend", "this processor cannot run the {self} backend"
        ))
    }

    /// Makes the whole process use this backend. Existing values stay valid.
    pub fn force(self) -> Result<(), Error> {
        ACTIVE.store(self.require()? as u8, Relaxed);
        Ok(())
    }

    /// [`force`](Self::force) without asking the processor, for an emulator that hides instructions which it runs, as
    /// valgrind does.
    ///
    /// # Safety
    ///
    /// The machine must be able to run the backend.
    pub unsafe fn force_unchecked(self) {
        ACTIVE.store(self as u8, Relaxed);
    }
}

named_choices!(Backend, "backend", Portable = "portable", Mulx = "mulx", Avx2 = "avx2");
