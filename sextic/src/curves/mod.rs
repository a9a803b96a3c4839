//! The built-in curves. `cargo xtask gen` derives each one's constants from its declaration in `curves/`.

#![allow(unused_macros, reason = "a build may have any set of curves, or none")]

/// Turns the generated constants of the enclosing module into fields, an engine and a public marker.
macro_rules! built_in_curve {
    (
        $(#[$doc:meta])*
        $marker:ident, $name:literal, base: $base:literal, vectors: $vectors:literal, scalar: $scalar:literal,
        bits: $bits:literal, g1: ($g1_3:literal, $g1_2:literal)
        $(, g2: ($g2_3:literal, $g2_2:literal), tower: [$($degree:tt),+])?
    ) => {
        fixed_prime!(Base, $base, BASE, TOWER);
        fixed_prime!(Order, $scalar, SCALARS.modulus, Tower::NONE);
        type Plain = Fp<Base, $base>;
        lane_field!($base, $vectors);

        static G1_ENGINE: Runner<Points<Plain, $g1_3, $g1_2>, Points<Lanes, $g1_3, $g1_2>, Points<Batch, $g1_3, $g1_2>> =
            Runner { data: &G1, plain: Base, lanes, batches };
        pub(super) static ENGINE: Engine<'static> = Engine {
            info: &INFO,
            base: &BASE,
            scalars: &SCALARS.modulus,
            g1: &G1_ENGINE,
            paired: built_in_curve!(@paired $($g2_3)?),
        };

        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $marker;

        impl crate::Curve for $marker {
            const NAME: &'static str = $name;
        }

        impl BuiltIn for $marker {
            type Scalar = Fp<Order, $scalar>;
            type G1 = Sizes<{ 3 * $base }, { 2 * $base }, { 2 * usize::div_ceil($bits, 8) + 1 }>;

            #[inline]
            fn engine() -> &'static Engine<'static> {
                &ENGINE
            }

            #[cfg(feature = "alloc")]
            fn g1_tables() -> &'static dyn FixedBaseEngine {
                &G1_ENGINE
            }
        }

        impl ScalarPrime<$scalar> for Order {
            const FIELD: &'static ScalarField<$scalar> = &SCALARS;
        }

        #[cfg(feature = "pairing-0-24")]
        crate::ecosystem::scalar_bits!($marker, $scalar);
        #[cfg(feature = "hash")]
        crate::hash::points_over!(First<$marker>, Plain, G1);

        $(
            type Twist<F> = tower_over!(F $(, $degree)+);
            twist_batches!($($degree)+);
            const E: usize = 1 $(* $degree)+;

            static G2_ENGINE: Runner<Points<Twist<Plain>, $g2_3, $g2_2>, Points<Twist<Lanes>, $g2_3, $g2_2>, Points<TwistBatch, $g2_3, $g2_2>> = runner!(&G2);
            static GT_ENGINE: Runner<Cyclotomic<Twist<Plain>>, Cyclotomic<Twist<Lanes>>, Cyclotomic<TwistBatch>> = runner!(&PAIRING.target);
            static PAIRING_ENGINE: Runner<Setting<Twist<Plain>>, Setting<Twist<Lanes>>, Setting<TwistBatch>> = runner!(&PAIRING);

            impl crate::PairingCurve for $marker {}

            impl BuiltInPairing for $marker {
                type G2 = Sizes<{ 3 * E * $base }, { 2 * E * $base }, { 2 * E * usize::div_ceil($bits, 8) + 1 }>;
                type Gt = Sizes<{ 6 * E * $base }, { 6 * E * $base }, { 6 * E * usize::div_ceil($bits, 8) }>;

                #[inline]
                fn paired() -> Paired<'static> {
                    Paired { g2: &G2_ENGINE, gt: &GT_ENGINE, pairing: &PAIRING_ENGINE }
                }

                #[cfg(feature = "alloc")]
                fn precomputing() -> Precomputing {
                    Precomputing { g2: &G2_ENGINE, gt: &GT_ENGINE, lines: &PAIRING_ENGINE }
                }
            }

            #[cfg(feature = "pairing-0-24")]
            crate::ecosystem::engine!($marker);
            #[cfg(feature = "hash")]
            crate::hash::points_over!(Second<$marker>, Twist<Plain>, G2);
        )?
    };
    (@paired) => { None };
    (@paired $_:literal) => { Some(Paired { g2: &G2_ENGINE, gt: &GT_ENGINE, pairing: &PAIRING_ENGINE }) };
}

macro_rules! fixed_prime {
    ($name:ident, $words:literal, $modulus:expr, $tower:expr) => {
        #[derive(Clone, Copy, Default)]
        pub(crate) struct $name;

        impl Context for $name {
            #[inline(always)]
            fn prime(&self) -> &[u64] {
                &Self::MODULUS.p
            }

            #[inline(always)]
            fn tower(&self) -> &Tower<'_> {
                &$tower
            }
        }

        impl FixedPrime<$words> for $name {
            const MODULUS: &'static Modulus<$words> = &$modulus;
        }
    };
}

/// Defines `Lanes` and `Batch`, and `lanes` and `batches` to give their contexts.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
macro_rules! lane_field {
    ($words:literal, $vectors:literal) => {
        use crate::arch::avx2::{HasLayout, Layout, Spread};
        use crate::field::{HasLaneForm, LaneContext, LanePrime};

        impl HasLaneForm<$words> for Base {
            const FORM: &'static LaneForm<$words> = &LANES;
        }

        lane_field!(@arrangement Lanes, lanes, $vectors);
        lane_field!(@arrangement Batch, batches, { LANES.limbs / 2 + 1 });
    };
    (@arrangement $field:ident, $context:ident, $vectors:tt) => {
        type $field = Spread<Base, $vectors>;

        fn $context() -> Option<LaneContext<Base, $vectors>> {
            LaneContext::if_active()
        }

        impl HasLayout<$vectors> for Base {
            const LAYOUT: &'static Layout<$vectors> =
                &Layout::new(&BASE.p, BASE.inverse, LANES.limbs, LANES.radix, TOWER.first_nonresidue());
        }

        impl LanePrime<$vectors> for Base {
            type Plain = Plain;
            const TOWER: &'static Tower<'static> = &TOWER;
            const PRIME: &'static [u64] = &BASE.p;
        }
    };
}

/// Without vector kernels, `Lanes` and `Batch` are the plain field and never active.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
macro_rules! lane_field {
    ($words:literal, $vectors:literal) => {
        type Lanes = Plain;
        type Batch = Plain;
        const _: LaneForm<$words> = LANES;

        fn lanes() -> Option<Base> {
            None
        }

        use lanes as batches;
    };
}

macro_rules! runner {
    ($data:expr) => {
        Runner { data: $data, plain: Base, lanes, batches: twist_batches }
    };
}

/// Batches of a tower above F_(p²) outgrow the cache, and its single operations fill the lanes already.
macro_rules! twist_batches {
    (2) => {
        type TwistBatch = Twist<Batch>;
        use batches as twist_batches;
    };
    ($($degree:tt)+) => {
        type TwistBatch = Twist<Lanes>;

        fn twist_batches<Context>() -> Option<Context> {
            None
        }
    };
}

macro_rules! tower_over {
    ($field:ty) => { $field };
    ($field:ty, $degree:literal $(, $rest:literal)*) => { tower_over!([$field; $degree] $(, $rest)*) };
}

mod generated;

pub use generated::*;

/// What the generated modules name.
mod prelude {
    #[cfg(feature = "alloc")]
    pub(crate) use crate::api::sealed::Precomputing;
    pub(crate) use crate::api::sealed::{BuiltIn, BuiltInPairing, ScalarField, ScalarPrime, Sizes};
    pub(crate) use crate::arch::montgomery::Modulus;
    pub(crate) use crate::curve::{Cyclotomic, Edwards, Endomorphism, GroupData, Hessian, Quartic, TargetData};
    #[cfg(feature = "alloc")]
    pub(crate) use crate::engine::FixedBaseEngine;
    pub(crate) use crate::engine::{Engine, Info, Paired, PairingInfo, Points, Runner};
    pub(crate) use crate::exponent::{Exponents, Lattice, Polynomial};
    pub(crate) use crate::field::{Constant, Context, FixedPrime, Fp, LaneForm, Nonresidue, Tower};
    pub(crate) use crate::int::Signed;
    pub(crate) use crate::pairing::{Family, Loops, PairingData, Setting};
}
