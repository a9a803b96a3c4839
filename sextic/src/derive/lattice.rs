//! The rounding constants of a scalar decomposition, and the bound on what it returns.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::{Result, word_count};

#[derive(Clone)]
pub struct Lattice {
    pub basis: Vec<Vec<BigInt>>,
    /// The coordinates of (1, 0, …, 0) in the basis, times 2^(64·(words of r + 1)) and rounded.
    pub rounding: Vec<BigInt>,
    /// Every mini-scalar is below 2^bits in absolute value.
    pub bits: u64,
}

/// The products of a polynomial with 1, φ, φ², …, where φ^d = sign·φ^(d/2) − 1.
pub fn rotations(first: Vec<BigInt>, sign: i32) -> Vec<Vec<BigInt>> {
    let dimension = first.len();
    let next = |row: &Vec<BigInt>| {
        let mut row = row.clone();
        row.rotate_right(1);
        let top = row[0].clone();
        row[dimension / 2] += &top * sign;
        row[0] = -top;
        Some(row)
    };
    std::iter::successors(Some(first), next).take(dimension).collect()
}

impl Lattice {
    /// The words of a mini-scalar with its sign.
    pub fn part_words(&self) -> usize {
        (self.bits as usize + 1).div_ceil(64)
    }

    pub fn new(basis: Vec<Vec<BigInt>>, eigenvalue: &BigInt, r: &BigInt) -> Result<Self> {
        for row in &basis {
            let value = row.iter().rev().fold(BigInt::zero(), |sum, c| sum * eigenvalue + c);
            ensure!(value.is_multiple_of(r), "a basis row is not in the lattice");
        }
        let (numerators, denominator) = first_unit_vector(&basis)?;
        let scale = 64 * (word_count(r) + 1);
        let rounding =
            numerators.iter().map(|n| ((n << (scale + 1)) + &denominator).div_floor(&(2 * &denominator))).collect();

        // A scalar below r makes each coordinate err by less than 2⁻⁶⁴ before it is rounded, so a mini-scalar is at
        // most 1/2 + 2⁻⁶⁴ times the absolute sum of its column.
        let column_sum = |i: usize| basis.iter().map(|row| row[i].abs()).sum::<BigInt>();
        let widest = (0..basis.len()).map(column_sum).max().ok_or("the basis is empty")?;
        let bound: BigInt = (widest * ((1u128 << 63) + 1)) >> 64;
        Ok(Self { basis, rounding, bits: bound.bits() })
    }
}

/// Solves t·basis = (1, 0, …, 0) as numerators over one denominator, by fraction-free Gauss–Jordan elimination.
fn first_unit_vector(basis: &[Vec<BigInt>]) -> Result<(Vec<BigInt>, BigInt)> {
    let n = basis.len();
    let equation = |i: usize| basis.iter().map(|row| row[i].clone()).chain([u8::from(i == 0).into()]).collect();
    let mut system: Vec<Vec<BigInt>> = (0..n).map(equation).collect();
    let mut previous = BigInt::one();
    for k in 0..n {
        let nonzero = (k..n).find(|&i| !system[i][k].is_zero()).ok_or("the basis is singular")?;
        system.swap(k, nonzero);
        let pivot = system[k].clone();
        for (_, row) in system.iter_mut().enumerate().filter(|(i, _)| *i != k) {
            *row = row.iter().zip(&pivot).map(|(own, other)| (own * &pivot[k] - other * &row[k]) / &previous).collect();
        }
        previous = pivot[k].clone();
    }
    Ok((system.into_iter().map(|mut row| row.swap_remove(n)).collect(), previous))
}
