//! The coefficients of an optimal ate pairing (Vercauteren; Cai–Hu–Yao–Zhao, Theorem 2.1).

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Pow, Signed, Zero};

use super::{Result, interrupt};

/// (X^k − 1)/Φ_k(X), lowest coefficient first: the product of Φ_d over the other divisors d.
pub fn cyclotomic_cofactor(k: usize) -> Vec<i8> {
    (1..k).filter(|&d| k.is_multiple_of(d)).fold(vec![1], |product, d| {
        // Φ_d is X^d − 1 over its own cofactor, which is monic.
        let (divisor, mut rest) = (cyclotomic_cofactor(d), vec![0; product.len() + d]);
        for (i, c) in product.iter().enumerate() {
            (rest[i], rest[i + d]) = (rest[i] - c, rest[i + d] + c);
        }
        let mut quotient = vec![0; rest.len() + 1 - divisor.len()];
        for i in (0..quotient.len()).rev() {
            quotient[i] = rest[i + divisor.len() - 1];
            divisor.iter().enumerate().for_each(|(j, c)| rest[i + j] -= quotient[i] * c);
        }
        quotient
    })
}

pub fn check(coefficients: &[BigInt], p: &BigInt, r: &BigInt, k: usize) -> Result<()> {
    ensure!(
        coefficients.len() <= k + 1 && coefficients.iter().all(|c| c.abs() < *r),
        "`optimal_ate` has at most k + 1 entries, each below r in size"
    );
    let (value, derivative) = coefficients
        .iter()
        .rev()
        .fold((BigInt::zero(), BigInt::zero()), |(value, derivative), c| (&value * p + c, derivative * p + value));
    ensure!(value.is_multiple_of(r), "the sum of `optimal_ate`'s cᵢ·pⁱ is not a multiple of r");
    let below: BigInt = Pow::pow(p, k - 1);
    ensure!(
        !(value / r * k * &below - (&below * p - 1u8) / r * derivative).is_multiple_of(r),
        "`optimal_ate` gives a degenerate pairing"
    );
    Ok(())
}

/// Of a reduced basis and one more candidate, the vector with the fewest bits whose pairing is not degenerate.
pub fn find(p: &BigInt, r: &BigInt, k: usize, candidate: Option<Vec<BigInt>>) -> Option<Vec<BigInt>> {
    let dimension = k + 1 - cyclotomic_cofactor(k).len();
    let row = |i: usize| {
        (0..dimension)
            .map(|j| {
                if j > 0 {
                    u8::from(i == j).into()
                } else if i == 0 {
                    r.clone()
                } else {
                    -p.modpow(&i.into(), r)
                }
            })
            .collect()
    };
    let mut basis: Vec<Vec<BigInt>> = (0..dimension).map(row).collect();
    reduce(&mut basis);
    basis
        .into_iter()
        .chain(candidate)
        .filter(|row| check(row, p, r, k).is_ok())
        .min_by_key(|row| row.iter().map(BigInt::bits).sum::<u64>())
}

/// Lenstra–Lenstra–Lovász with δ = 3/4, in de Weger's integral form. `d[i]` is the Gram determinant of the first i rows,
/// and `lambda[i][j]` the Gram–Schmidt coefficient times `d[j + 1]`.
fn reduce(basis: &mut [Vec<BigInt>]) {
    let n = basis.len();
    let (mut d, mut lambda) = (vec![BigInt::from(1); n + 1], vec![vec![BigInt::zero(); n]; n]);
    for (i, j) in (0..n).flat_map(|i| (0..=i).map(move |j| (i, j))) {
        let dot: BigInt = basis[i].iter().zip(&basis[j]).map(|(a, b)| a * b).sum();
        let value = (0..j).fold(dot, |u, m| (&d[m + 1] * u - &lambda[i][m] * &lambda[j][m]) / &d[m]);
        *if j < i { &mut lambda[i][j] } else { &mut d[i + 1] } = value;
    }
    let mut i = 1;
    while i < n {
        interrupt::checkpoint();
        for j in (0..i).rev() {
            let quotient = (&lambda[i][j] * 2u8 + &d[j + 1]).div_floor(&(&d[j + 1] * 2u8));
            if !quotient.is_zero() {
                basis[i] = basis[i].iter().zip(&basis[j]).map(|(a, b)| a - &quotient * b).collect();
                lambda[i] = (0..n)
                    .map(|m| &lambda[i][m] - &quotient * if m == j { &d[j + 1] } else { &lambda[j][m] })
                    .collect();
            }
        }
        let mu = lambda[i][i - 1].clone();
        let swapped = (&d[i + 1] * &d[i - 1] + &mu * &mu) / &d[i];
        if &swapped * 4u8 >= &d[i] * 3u8 {
            i += 1;
            continue;
        }
        basis.swap(i, i - 1);
        lambda.swap(i, i - 1);
        lambda[i][i - 1] = core::mem::take(&mut lambda[i - 1][i - 1]);
        for row in &mut lambda[i + 1..] {
            let before = row[i].clone();
            row[i] = (&d[i + 1] * &row[i - 1] - &mu * &before) / &d[i];
            row[i - 1] = (&swapped * before + &mu * &row[i]) / &d[i + 1];
        }
        (d[i], i) = (swapped, (i - 1).max(1));
    }
}
