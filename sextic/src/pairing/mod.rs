//! Pairings: Miller loops and final exponentiations.

mod final_exponentiation;
#[cfg(feature = "alloc")]
pub(crate) mod general;
pub(crate) mod lines;
pub(crate) mod optimal;
#[cfg(feature = "dynamic")]
pub(crate) mod plain_field;
#[cfg(feature = "alloc")]
pub(crate) mod prepared;
#[cfg(feature = "alloc")]
pub(crate) mod sextic;

use crate::Pairing;
use crate::field::Field;
use crate::group::{Cyclotomic, GroupData, TargetData, Weierstrass};
use crate::int::Signed;

/// The phases of a step and of its line, as a counting field names them.
fn phase_names(is_doubling: bool) -> [&'static str; 2] {
    if is_doubling { ["doubling step", "doubling line"] } else { ["addition step", "addition line"] }
}

/// The families with a sextic twist whose optimal ate pairing and final exponentiation have a form of their own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Family {
    Bn,
    Bls,
    Kss18,
}

/// What defines each pairing of a curve.
pub(crate) struct Loops<'a> {
    pub k: usize,
    /// 1 if there is no twist.
    pub twist_degree: usize,
    pub multiplicative_twist: bool,
    pub g1: &'a GroupData<'a>,
    pub r: Signed<'a>,
    /// The trace minus 1.
    pub ate: Signed<'a>,
    /// The cᵢ of the optimal ate pairing, if there is one. A last ±1 adds nothing for even k, and may be left out.
    pub optimal: &'a [Signed<'a>],
    /// On a BN curve, the loop length of the twisted ate pairing, and the seed.
    pub twisted: Option<[Signed<'a>; 2]>,
    /// Whether one of those loops passes a multiple of r before its end.
    pub has_zero_pivot: bool,
    /// The pairings whose every value on this curve is 1.
    pub degenerate: &'a [Pairing],
}

/// The constants of a pairing on a family's sextic twist, for any kind of field.
pub(crate) struct PairingData<'a> {
    pub family: Family,
    pub seed: Signed<'a>,
    pub loops: Loops<'a>,
    pub twist: &'a GroupData<'a>,
    pub target: TargetData<'a>,
    /// The inverse modulo r of the power of the exact pairing that the final exponentiation gives.
    pub inverse_power: &'a [u64],
}

/// The optimal ate pairing of those constants, where F is the field of G2.
pub(crate) struct OptimalAte<'a, F: Field> {
    pub data: &'a PairingData<'a>,
    pub twist: Weierstrass<'a, F>,
    pub target: Cyclotomic<'a, F>,
}

impl<'a, F: Field> OptimalAte<'a, F> {
    pub const fn new(context: F::Context, data: &'a PairingData<'a>) -> Self {
        Self {
            data,
            twist: Weierstrass { context, data: data.twist },
            target: Cyclotomic { context, data: &data.target },
        }
    }
}
