//! Pairings: Miller loops and final exponentiations.

mod final_exponentiation;
mod lines;
pub(crate) mod optimal;

pub(crate) use final_exponentiation::final_exponentiation;

use crate::curve::{Cyclotomic, GroupData, TargetData, Weierstrass};
use crate::field::Field;
use crate::int::Signed;

/// The families with a sextic twist whose optimal ate pairing and final exponentiation have a form of their own.
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "a build may have no curve of a family")]
pub(crate) enum Family {
    Bn,
    Bls,
    Kss18,
}

/// The constants of a pairing, for any kind of field.
pub(crate) struct PairingData<'a> {
    pub family: Family,
    pub seed: Signed<'a>,
    /// 6x + 2 on BN curves, and the seed x on the others.
    pub loop_count: Signed<'a>,
    pub multiplicative_twist: bool,
    pub twist: &'a GroupData<'a>,
    pub target: TargetData<'a>,
    /// The inverse modulo r of the power of the exact pairing that the final exponentiation gives.
    pub inverse_power: &'a [u64],
}

/// Those constants loaded into F, the field of G2.
pub(crate) struct Setting<'a, F: Field> {
    pub data: &'a PairingData<'a>,
    pub twist: Weierstrass<'a, F>,
    pub target: Cyclotomic<'a, F>,
}

impl<'a, F: Field> Setting<'a, F> {
    pub fn new(context: F::Context, data: &'a PairingData<'a>) -> Self {
        Self { data, twist: Weierstrass::new(context, data.twist), target: Cyclotomic::new(context, &data.target) }
    }
}
