//! Polynomials with small coefficients in an integer and an endomorphism: membership tests and cofactor multipliers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

/// Σ rows\[j\]\[i\]·base^j·φ^i.
#[derive(Clone)]
pub struct Polynomial {
    pub base: BigInt,
    pub rows: Vec<Vec<i8>>,
}

impl Polynomial {
    pub fn new(base: &BigInt, rows: &[&[i8]]) -> Self {
        Self { base: base.clone(), rows: rows.iter().map(|row| row.to_vec()).collect() }
    }

    pub fn integer(value: &BigInt) -> Self {
        Self::new(value, &[&[], &[1]])
    }

    /// The coefficients of 1, φ, φ², … up to `length`.
    pub fn vector(&self, length: usize) -> Vec<BigInt> {
        let column =
            |i| self.rows.iter().rev().fold(BigInt::zero(), |sum, row| sum * &self.base + row.get(i).unwrap_or(&0));
        (0..length).map(column).collect()
    }

    fn coefficients(&self) -> Vec<BigInt> {
        self.vector(self.rows.iter().map(Vec::len).max().unwrap_or(0))
    }

    pub fn at(&self, phi: &BigInt) -> BigInt {
        self.coefficients().iter().rev().fold(BigInt::zero(), |sum, c| sum * phi + c)
    }

    /// The degree of this endomorphism, given that φ² − trace·φ + degree = 0.
    pub fn norm(&self, trace: &BigInt, degree: &BigInt) -> BigInt {
        let zero = (BigInt::zero(), BigInt::zero());
        let (a, b) = self.coefficients().iter().rev().fold(zero, |(a, b), c| (c - &b * degree, a + b * trace));
        &a * &a + &a * &b * trace + &b * &b * degree
    }

    /// This polynomial, if it is sure to vanish on the subgroup of order r alone; else plain multiplication by r.
    /// `annihilator` kills its whole kernel, and `order` is that of the surrounding group (Dai–Lin–Zhao–Zhou).
    pub fn or_order(&self, r: &BigInt, annihilator: &BigInt, order: &BigInt) -> Self {
        if annihilator.abs().gcd(order) == *r { self.clone() } else { Self::integer(r) }
    }
}
