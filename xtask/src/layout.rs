//! How an integer is cut into the limbs of a lane.

use num_bigint::BigInt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LaneLayout {
    pub limbs: usize,
    pub radix: u32,
}

impl LaneLayout {
    /// The fewest limbs of at most 28 bits that leave p seven bits of headroom, as narrow as that count allows.
    pub fn new(p: &BigInt) -> Self {
        let bits = p.bits() as usize + 7;
        let limbs = bits.div_ceil(28);
        Self { limbs, radix: bits.div_ceil(limbs).max(27) as u32 }
    }

    /// Eight slots a vector: the limbs, and one more for the weight.
    pub fn vectors(self) -> usize {
        self.limbs / 8 + 1
    }
}
