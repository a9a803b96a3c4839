//! The private halves of the public traits.

use crate::backend::montgomery::Modulus;
use crate::engine::{Codec, Engine, GroupEngine, Paired, PointEngine};
#[cfg(feature = "alloc")]
use crate::engine::{FixedBaseEngine, PreparedEngine};
use crate::field::{FixedPrime, Fp, SquareRoot};
#[cfg(feature = "hash")]
pub(crate) use crate::hash::HasSuites;

/// Without `hash` a curve needs no suites.
#[cfg(not(feature = "hash"))]
pub(crate) trait HasSuites {}

#[cfg(not(feature = "hash"))]
impl<C> HasSuites for C {}

/// An array, in a form that generic code can name.
pub(crate) trait Buffer<T>: Copy + Send + Sync + AsRef<[T]> + AsMut<[T]> + 'static {
    const ZERO: Self;
}

impl<const N: usize> Buffer<u64> for [u64; N] {
    const ZERO: Self = [0; N];
}

impl<const N: usize> Buffer<u8> for [u8; N] {
    const ZERO: Self = [0; N];
}

/// The room that a group's elements take.
pub(crate) trait Storage: 'static {
    /// As an operation writes them.
    type Working: Buffer<u64>;
    /// As a decoder gives them.
    type Normal: Buffer<u64>;
    type Bytes: Buffer<u8>;
}

pub(crate) struct Sizes<const WORKING: usize, const NORMAL: usize, const BYTES: usize>;

impl<const WORKING: usize, const NORMAL: usize, const BYTES: usize> Storage for Sizes<WORKING, NORMAL, BYTES> {
    type Working = [u64; WORKING];
    type Normal = [u64; NORMAL];
    type Bytes = [u8; BYTES];
}

/// The constants of the field of scalars, in Montgomery form.
pub(crate) struct ScalarField<const N: usize> {
    pub modulus: Modulus<N>,
    pub hex: &'static str,
    pub generator: [u64; N],
    pub half: [u64; N],
    pub root_of_unity_inverse: [u64; N],
    /// generator^(2^two_adicity).
    pub delta: [u64; N],
}

pub(crate) trait ScalarPrime<const N: usize>: FixedPrime<N> {
    const FIELD: &'static ScalarField<N>;
}

/// A field of scalars, with its word count hidden.
pub(crate) trait ScalarArithmetic: SquareRoot + 'static {
    type Words: Buffer<u64>;
    /// More bytes than the words have.
    type Bytes: Copy + Send + Sync + 'static;
    const BITS: u32;
    const TWO_ADICITY: u32;
    const HEX: &'static str;
    const ZERO: Self;
    const ONE: Self;
    const HALF: Self;
    const GENERATOR: Self;
    const ROOT_OF_UNITY: Self;
    const ROOT_OF_UNITY_INVERSE: Self;
    const DELTA: Self;
    const NO_BYTES: Self::Bytes;

    fn words(&self) -> &Self::Words;
    fn words_mut(&mut self) -> &mut Self::Words;
    fn bytes(bytes: &Self::Bytes) -> &[u8];
    fn bytes_mut(bytes: &mut Self::Bytes) -> &mut [u8];
}

impl<P: ScalarPrime<N>, const N: usize> ScalarArithmetic for Fp<P, N> {
    type Words = [u64; N];
    type Bytes = [[u8; 9]; N];
    const BITS: u32 = 64 * N as u32 - P::MODULUS.p[N - 1].leading_zeros();
    const TWO_ADICITY: u32 = P::MODULUS.two_adicity;
    const HEX: &'static str = P::FIELD.hex;
    const ZERO: Self = Self::new([0; N]);
    const ONE: Self = Self::new(P::MODULUS.one);
    const HALF: Self = Self::new(P::FIELD.half);
    const GENERATOR: Self = Self::new(P::FIELD.generator);
    const ROOT_OF_UNITY: Self = Self::new(P::MODULUS.root_of_unity);
    const ROOT_OF_UNITY_INVERSE: Self = Self::new(P::FIELD.root_of_unity_inverse);
    const DELTA: Self = Self::new(P::FIELD.delta);
    const NO_BYTES: Self::Bytes = [[0; 9]; N];

    fn words(&self) -> &[u64; N] {
        &self.0
    }

    fn words_mut(&mut self) -> &mut [u64; N] {
        &mut self.0
    }

    fn bytes(bytes: &Self::Bytes) -> &[u8] {
        bytes.as_flattened()
    }

    fn bytes_mut(bytes: &mut Self::Bytes) -> &mut [u8] {
        bytes.as_flattened_mut()
    }
}

pub(crate) trait BuiltIn {
    type Scalar: ScalarArithmetic;
    type G1: Storage;

    fn engine() -> &'static Engine<'static>;
    #[cfg(feature = "alloc")]
    fn g1_tables() -> &'static dyn FixedBaseEngine;
}

#[cfg(feature = "alloc")]
pub(crate) struct Precomputing {
    pub g2: &'static dyn FixedBaseEngine,
    pub gt: &'static dyn FixedBaseEngine,
    pub lines: &'static dyn PreparedEngine,
}

pub(crate) trait BuiltInPairing {
    type G2: Storage;
    type Gt: Storage;

    fn paired() -> Paired<'static>;
    #[cfg(feature = "alloc")]
    fn precomputing() -> Precomputing;
}

pub(crate) trait AnyGroup {
    type Storage: Storage;
    const LABEL: &'static str;

    fn engine() -> &'static dyn GroupEngine;
    fn codec() -> Codec<'static>;
    fn write_generator(output: &mut [u64]);
    #[cfg(feature = "alloc")]
    fn tables() -> &'static dyn FixedBaseEngine;
}

pub(crate) trait AnyPointGroup {
    fn points() -> &'static dyn PointEngine;
    #[cfg(feature = "hash")]
    fn suite() -> crate::hash::Suite;
}

pub(crate) type Working<G> = <<G as AnyGroup>::Storage as Storage>::Working;
pub(crate) type Normal<G> = <<G as AnyGroup>::Storage as Storage>::Normal;
pub(crate) type Bytes<G> = <<G as AnyGroup>::Storage as Storage>::Bytes;

/// A buffer as an operation has filled it.
#[inline]
pub(crate) fn written<B: Buffer<u64>>(operation: impl FnOnce(&mut [u64])) -> B {
    let mut words = B::ZERO;
    operation(words.as_mut());
    words
}
