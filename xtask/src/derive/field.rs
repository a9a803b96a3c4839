//! Slow, plain arithmetic in a tower of binomial extensions.

use anyhow::{Result, ensure};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Pow, ToPrimitive, Zero};

/// Flat F_p coefficients, lowest first, each in [0, p).
pub type Element = Vec<BigInt>;

#[derive(Clone)]
pub struct Field {
    pub p: BigInt,
    /// The degree and non-residue of each extension, from F_p up.
    pub steps: Vec<(usize, Element)>,
}

impl Field {
    pub fn prime(p: &BigInt) -> Self {
        Self { p: p.clone(), steps: Vec::new() }
    }

    pub fn extend(mut self, degree: usize, nonresidue: Vec<BigInt>) -> Result<Self> {
        let nonresidue = self.element(nonresidue)?;
        ensure!(matches!(degree, 2 | 3), "a step of the tower has degree 2 or 3");
        ensure!(!self.is_power(&nonresidue, degree as u32), "a step of the tower is reducible");
        self.steps.push((degree, nonresidue));
        Ok(self)
    }

    /// The subfield after `level` steps.
    pub fn level(&self, level: usize) -> Self {
        Self { p: self.p.clone(), steps: self.steps[..level].to_vec() }
    }

    pub fn degree(&self) -> usize {
        self.steps.iter().map(|(degree, _)| degree).product()
    }

    pub fn size(&self) -> BigInt {
        Pow::pow(&self.p, self.degree())
    }

    pub fn element(&self, coefficients: Vec<BigInt>) -> Result<Element> {
        ensure!(coefficients.len() == self.degree(), "expected {} coefficients", self.degree());
        Ok(coefficients.iter().map(|c| c.mod_floor(&self.p)).collect())
    }

    pub fn integer(&self, value: impl Into<BigInt>) -> Element {
        let mut element = vec![BigInt::zero(); self.degree()];
        element[0] = value.into().mod_floor(&self.p);
        element
    }

    /// The root that the last step adjoins; 1 in F_p.
    pub fn generator(&self) -> Element {
        let mut element = self.integer(0);
        element[self.steps.last().map_or(0, |(degree, _)| self.degree() / degree)] = BigInt::one();
        element
    }

    /// The coefficient as a small signed integer, if it is one.
    pub fn small(&self, coefficient: &BigInt) -> Option<i32> {
        coefficient.to_i16().or((coefficient - &self.p).to_i16()).map(i32::from)
    }

    pub fn add(&self, a: &[BigInt], b: &[BigInt]) -> Element {
        a.iter().zip(b).map(|(a, b)| (a + b) % &self.p).collect()
    }

    pub fn sub(&self, a: &[BigInt], b: &[BigInt]) -> Element {
        self.add(a, &self.scale(b, -1))
    }

    pub fn scale(&self, a: &[BigInt], factor: i32) -> Element {
        a.iter().map(|a| (a * factor).mod_floor(&self.p)).collect()
    }

    pub fn mul(&self, a: &[BigInt], b: &[BigInt]) -> Element {
        self.mul_at(&self.steps, a, b)
    }

    fn mul_at(&self, steps: &[(usize, Element)], a: &[BigInt], b: &[BigInt]) -> Element {
        let Some(((degree, nonresidue), below)) = steps.split_last() else { return vec![&a[0] * &b[0] % &self.p] };
        let width = a.len() / degree;
        let mut sums = vec![vec![BigInt::zero(); width]; 2 * degree - 1];
        let nonzero = |(_, part): &(usize, &[BigInt])| part.iter().any(|c| !c.is_zero());
        for (i, a) in a.chunks(width).enumerate().filter(nonzero) {
            for (j, b) in b.chunks(width).enumerate().filter(nonzero) {
                sums[i + j] = self.add(&sums[i + j], &self.mul_at(below, a, b));
            }
        }
        for (i, high) in sums.split_off(*degree).iter().enumerate() {
            sums[i] = self.add(&sums[i], &self.mul_at(below, high, nonresidue));
        }
        sums.concat()
    }

    pub fn pow(&self, base: &Element, exponent: &BigInt) -> Element {
        (0..exponent.bits()).rev().fold(self.integer(1), |power, bit| {
            let square = self.mul(&power, &power);
            if exponent.bit(bit) { self.mul(&square, base) } else { square }
        })
    }

    pub fn invert(&self, a: &Element) -> Element {
        self.pow(a, &(self.size() - 2))
    }

    /// Whether a non-zero element is an ℓ-th power, for a prime ℓ.
    pub fn is_power(&self, a: &Element, l: u32) -> bool {
        let units: BigInt = self.size() - 1;
        !(&units % l).is_zero() || self.pow(a, &(units / l)) == self.integer(1)
    }

    /// The first of g + 1, g + 2, … that is no ℓ-th power.
    pub fn non_power(&self, l: u32) -> Element {
        let mut candidate = self.generator();
        while {
            candidate = self.add(&candidate, &self.integer(1));
            self.is_power(&candidate, l)
        } {}
        candidate
    }

    /// An ℓ-th root, for a prime ℓ dividing the number of units: a small integer if there is one, else by
    /// Adleman–Manders–Miller.
    pub fn root(&self, a: &Element, l: u32) -> Option<Element> {
        let power = |x: &Element| self.pow(x, &l.into());
        if let Some(small) = (1..64).map(|n| self.integer(n)).find(|n| power(n) == *a) {
            return Some(small);
        }
        if !self.is_power(a, l) {
            return None;
        }
        let (mut cofactor, mut height): (BigInt, u32) = (self.size() - 1, 0);
        while (&cofactor % l).is_zero() {
            (cofactor, height) = (cofactor / l, height + 1);
        }
        let mut root = self.pow(a, &BigInt::from(l).modinv(&cofactor)?);
        let mut error = self.mul(&power(&root), &self.invert(a));
        // Each pass takes one ℓ-adic digit off the error's logarithm in the ℓ-Sylow subgroup.
        let mut step = self.pow(&self.non_power(l), &cofactor);
        for remaining in (0..height - 1).rev() {
            while self.pow(&error, &Pow::pow(BigInt::from(l), remaining)) != self.integer(1) {
                (root, error) = (self.mul(&root, &step), self.mul(&error, &power(&step)));
            }
            step = power(&step);
        }
        Some(root)
    }
}

/// The least integer that is no ℓ-th power for any prime ℓ below 2²⁰. That is a generator of F_p* unless it is a power
/// for one of the few larger factors of p − 1, which are out of reach.
pub fn multiplicative_generator(p: &BigInt) -> Element {
    let (field, mut rest, mut primes) = (Field::prime(p), p - 1u8, Vec::new());
    for l in 2..1u32 << 20 {
        if (&rest % l).is_zero() {
            primes.push(l);
            while (&rest % l).is_zero() {
                rest /= l;
            }
        }
    }
    let mut candidate = field.integer(2);
    while primes.iter().any(|&l| field.is_power(&candidate, l)) {
        candidate[0] += 1;
    }
    candidate
}
