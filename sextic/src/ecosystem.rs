//! The traits of ff 0.14, group 0.14 and pairing 0.24.

#![allow(private_bounds, unused_macros, unused_imports, reason = "the macros serve whichever curves a build has")]

use ff::{Field, PrimeField};
use group::prime::{PrimeCurve, PrimeGroup};
use group::{CurveAffine, GroupEncoding, UncompressedEncoding, WnafGroup};
use rand_core::TryRng;
use subtle::{Choice, CtOption};

use crate::api::sealed::ScalarArithmetic;
use crate::groups::{Group, PointGroup};
use crate::{Affine, Curve, Element, Encoded, G1Affine, G2Affine, Gt, MillerValue, PairingCurve, Scalar, ScalarRepr};

impl<C: Curve> Field for Scalar<C> {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::sample(rng)
    }

    fn square(&self) -> Self {
        self.square()
    }

    fn double(&self) -> Self {
        self + self
    }

    fn invert(&self) -> CtOption<Self> {
        self.invert()
    }

    fn sqrt(&self) -> CtOption<Self> {
        self.sqrt()
    }

    fn sqrt_ratio(numerator: &Self, denominator: &Self) -> (Choice, Self) {
        ff::helpers::sqrt_ratio_generic(numerator, denominator)
    }
}

/// `Repr` is little-endian, as `group::Wnaf` and bellman assume.
impl<C: Curve> PrimeField for Scalar<C> {
    type Repr = ScalarRepr<C>;
    const MODULUS: &'static str = C::Scalar::HEX;
    const NUM_BITS: u32 = C::Scalar::BITS;
    const CAPACITY: u32 = C::Scalar::BITS - 1;
    const TWO_INV: Self = Self(C::Scalar::HALF);
    const MULTIPLICATIVE_GENERATOR: Self = Self(C::Scalar::GENERATOR);
    const S: u32 = C::Scalar::TWO_ADICITY;
    const ROOT_OF_UNITY: Self = Self(C::Scalar::ROOT_OF_UNITY);
    const ROOT_OF_UNITY_INV: Self = Self(C::Scalar::ROOT_OF_UNITY_INVERSE);
    const DELTA: Self = Self(C::Scalar::DELTA);

    fn from_repr(mut repr: Self::Repr) -> CtOption<Self> {
        repr.as_mut().reverse();
        let (spare, bytes) = repr.split_at(usize::from(Self::NUM_BITS.is_multiple_of(8)));
        let fits = subtle::ConstantTimeEq::ct_eq(spare.first().unwrap_or(&0), &0);
        Self::import(bytes).and_then(|scalar| CtOption::new(scalar, fits))
    }

    fn to_repr(&self) -> Self::Repr {
        let mut repr = ScalarRepr::default();
        crate::int::write_big_endian(repr.as_mut(), &self.plain());
        repr.as_mut().reverse();
        repr
    }

    fn is_odd(&self) -> Choice {
        Choice::from(self.plain()[0] as u8 & 1)
    }
}

/// `ReprBits` has the curve's own length, which no generic implementation could name.
macro_rules! scalar_bits {
    ($curve:ty, $words:literal) => {
        const _: () = {
            #[cfg(target_pointer_width = "64")]
            type Bits = [u64; $words];
            #[cfg(not(target_pointer_width = "64"))]
            type Bits = [u32; 2 * $words];

            fn bits(words: &[u64]) -> ff::FieldBits<Bits> {
                let width = usize::BITS as usize;
                ff::FieldBits::new(core::array::from_fn(|i| crate::int::window(words, i * width, width) as _))
            }

            impl ff::PrimeFieldBits for crate::Scalar<$curve> {
                type ReprBits = Bits;

                fn to_le_bits(&self) -> ff::FieldBits<Bits> {
                    bits(&self.plain())
                }

                fn char_le_bits() -> ff::FieldBits<Bits> {
                    bits(<$curve as BuiltIn>::engine().scalars.prime())
                }
            }
        };
    };
}

impl<G: Group> group::Group for Element<G> {
    type Scalar = Scalar<G::Curve>;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::sample(rng)
    }

    fn identity() -> Self {
        Self::identity()
    }

    fn generator() -> Self {
        Self::generator()
    }

    fn is_identity(&self) -> Choice {
        self.is_identity()
    }

    fn double(&self) -> Self {
        self.double()
    }
}

impl<G: Group> PrimeGroup for Element<G> {}
impl<G: PointGroup> PrimeCurve for Element<G> {}

impl<G: Group> WnafGroup for Element<G> {
    fn recommended_wnaf_for_num_scalars(count: usize) -> usize {
        // The window whose table, built once, and additions, for each scalar, cost least together.
        let bits = Scalar::<G::Curve>::NUM_BITS as usize;
        (2..=16)
            .min_by_key(|window| (1usize << (window - 1)).saturating_add(count.saturating_mul(bits) / (window + 1)))
            .unwrap_or(4)
    }
}

impl<G: PointGroup> group::Curve for Element<G> {
    type Affine = Affine<G>;

    fn batch_normalize(points: &[Self], affine: &mut [Affine<G>]) {
        affine.copy_from_slice(&Self::to_affine_many(points));
    }

    fn to_affine(&self) -> Affine<G> {
        self.to_affine()
    }
}

impl<G: PointGroup> CurveAffine for Affine<G> {
    type Curve = Element<G>;
    type Scalar = Scalar<G::Curve>;

    fn identity() -> Self {
        Self::identity()
    }

    fn generator() -> Self {
        Self::generator()
    }

    fn is_identity(&self) -> Choice {
        self.is_identity()
    }

    fn to_curve(&self) -> Element<G> {
        (*self).into()
    }
}

/// These traits need one length, so SEC1's one-byte identity is padded with zeros.
fn padded<G: Group>(bytes: Encoded<G>, compressed: bool) -> Encoded<G> {
    let length = G::codec().length(compressed);
    if bytes.len() == length { bytes } else { Encoded::zeroed(length) }
}

fn decode_padded<G: Group, T: Default>(bytes: &[u8], decode: impl Fn(&[u8]) -> Result<T, crate::Error>) -> CtOption<T> {
    let is_padded = G::codec().is_sec1() && bytes.iter().all(|&byte| byte == 0);
    let decoded = decode(if is_padded { &[0] } else { bytes });
    let is_valid = Choice::from(u8::from(decoded.is_ok()));
    CtOption::new(decoded.unwrap_or_default(), is_valid)
}

macro_rules! group_encoding {
    ($type:ident, $bound:ident) => {
        impl<G: $bound> GroupEncoding for $type<G> {
            type Repr = Encoded<G>;

            fn from_bytes(bytes: &Encoded<G>) -> CtOption<Self> {
                decode_padded::<G, _>(bytes, Self::from_bytes)
            }

            fn from_bytes_unchecked(bytes: &Encoded<G>) -> CtOption<Self> {
                decode_padded::<G, _>(bytes, Self::from_bytes_unchecked)
            }

            fn to_bytes(&self) -> Encoded<G> {
                padded(self.to_bytes(), true)
            }
        }
    };
}

group_encoding!(Element, Group);
group_encoding!(Affine, PointGroup);

/// An uncompressed point, as `group::UncompressedEncoding` needs it.
pub struct Uncompressed<G: PointGroup>(Encoded<G>);

impl<G: PointGroup> Default for Uncompressed<G> {
    fn default() -> Self {
        Self(Encoded::zeroed(G::codec().length(false)))
    }
}

impl<G: PointGroup> AsRef<[u8]> for Uncompressed<G> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<G: PointGroup> AsMut<[u8]> for Uncompressed<G> {
    fn as_mut(&mut self) -> &mut [u8] {
        self.0.as_mut()
    }
}

impl<G: PointGroup> UncompressedEncoding for Affine<G> {
    type Uncompressed = Uncompressed<G>;

    fn from_uncompressed(bytes: &Uncompressed<G>) -> CtOption<Self> {
        decode_padded::<G, _>(&bytes.0, Self::from_bytes)
    }

    fn from_uncompressed_unchecked(bytes: &Uncompressed<G>) -> CtOption<Self> {
        decode_padded::<G, _>(&bytes.0, Self::from_bytes_unchecked)
    }

    fn to_uncompressed(&self) -> Uncompressed<G> {
        Uncompressed(padded(self.to_uncompressed_bytes(), false))
    }
}

impl<C: PairingCurve> ::pairing::PairingCurveAffine for G1Affine<C> {
    type Pair = G2Affine<C>;
    type PairingResult = Gt<C>;

    fn pairing_with(&self, other: &G2Affine<C>) -> Gt<C> {
        crate::pair(self, other)
    }
}

impl<C: PairingCurve> ::pairing::PairingCurveAffine for G2Affine<C> {
    type Pair = G1Affine<C>;
    type PairingResult = Gt<C>;

    fn pairing_with(&self, other: &G1Affine<C>) -> Gt<C> {
        crate::pair(other, self)
    }
}

impl<C: PairingCurve> ::pairing::MillerLoopResult for MillerValue<C> {
    type Gt = Gt<C>;

    fn final_exponentiation(&self) -> Gt<C> {
        self.final_exponentiation()
    }
}

/// The orphan rule allows no implementation for every curve at once.
macro_rules! engine {
    ($curve:ty) => {
        impl ::pairing::Engine for $curve {
            type Fr = crate::Scalar<Self>;
            type G1 = crate::G1<Self>;
            type G1Affine = crate::G1Affine<Self>;
            type G2 = crate::G2<Self>;
            type G2Affine = crate::G2Affine<Self>;
            type Gt = crate::Gt<Self>;

            fn pairing(p: &crate::G1Affine<Self>, q: &crate::G2Affine<Self>) -> crate::Gt<Self> {
                crate::pair(p, q)
            }
        }

        // The trait wants prepared points that threads can share, which takes atomic counters.
        #[cfg(target_has_atomic = "ptr")]
        impl ::pairing::MultiMillerLoop for $curve {
            type G2Prepared = crate::G2Prepared<Self>;
            type Result = crate::MillerValue<Self>;

            fn multi_miller_loop(terms: &[(&crate::G1Affine<Self>, &Self::G2Prepared)]) -> Self::Result {
                crate::miller_loop(terms)
            }
        }
    };
}

pub(crate) use {engine, scalar_bits};
