//! Raising to a multiple of (p^k − 1)/r. The hard parts are written additively in the cyclotomic subgroup.

use super::{Family, OptimalAte};
use crate::exponent::{Law, sparse};
use crate::field::{Additive, Context, Field};
use crate::tower::{Sextic, conjugate};

impl<F: Field> OptimalAte<'_, F> {
    /// The family's usual power of the exact value, or that value itself.
    #[inline(never)]
    pub fn finish(&self, f: &Sextic<F>, exact: bool) -> Sextic<F> {
        let _phase = f.context().phase("final exponentiation", 1);
        // The easy part: the exponent (q³ − 1)(q + 1) lands in the cyclotomic subgroup.
        let unitary = conjugate(f).mul(&f.invert());
        let f = self.target.twist_frobenius(&unitary).mul(&unitary);
        let value = match self.data.family {
            Family::Bls => self.hard_part_bls(&f),
            Family::Bn => self.hard_part_bn(&f),
            Family::Kss18 => self.hard_part_kss18(&f),
        };
        if exact { self.exact_value(&value) } else { value }
    }

    fn exact_value(&self, power: &Sextic<F>) -> Sextic<F> {
        let parts = self.target.data.exponents.split(self.data.inverse_power);
        sparse::multiply_vartime(&self.target, core::slice::from_ref(power), &parts)
    }

    fn times_seed(&self, f: &Sextic<F>) -> Sextic<F> {
        sparse::times(&self.target, f, self.data.seed)
    }

    #[inline(never)]
    fn minus(&self, f: &Sextic<F>, g: &Sextic<F>) -> Sextic<F> {
        f.mul(&conjugate(g))
    }

    /// Σ pⁱ·termsᵢ, by Horner's rule.
    fn frobenius_sum(&self, terms: &[&Sextic<F>]) -> Sextic<F> {
        let (top, lower) = (terms[terms.len() - 1], &terms[..terms.len() - 1]);
        lower.iter().rev().fold(*top, |sum, term| self.data.target.frobenius.apply(&sum).mul(term))
    }

    /// 3Φ_k(p)/r = (x − 1)²(x + p)(x² + p²)…(x^e + p^e − 1) + 3, with e = k/6 (Hayashida–Hayasaka–Teruya).
    #[inline(never)]
    fn hard_part_bls(&self, f: &Sextic<F>) -> Sextic<F> {
        let (law, e) = (&self.target, F::degree(self.target.context));
        let mut power = (0..2).fold(*f, |power, _| self.minus(&self.times_seed(&power), &power));
        for n in (0..=e.ilog2()).map(|i| 1 << i) {
            let next =
                (0..n).fold(power, |power, _| self.times_seed(&power)).mul(&law.data.frobenius.repeat(&power, n));
            power = if n == e { self.minus(&next, &power) } else { next };
        }
        power.mul(&law.double(f)).mul(f)
    }

    /// 2x(6x² + 3x + 1) times Φ₁₂(p)/r (Fuentes-Castañeda–Knapp–Rodríguez-Henríquez).
    #[inline(never)]
    fn hard_part_bn(&self, f: &Sextic<F>) -> Sextic<F> {
        let law = &self.target;
        let x2 = law.double(&self.times_seed(f));
        let x6 = law.double(&x2).mul(&x2);
        let xx6 = self.times_seed(&x6);
        let a = self.times_seed(&law.double(&xx6)).mul(&xx6).mul(&x6);
        let b = self.minus(&a, &x2);
        self.frobenius_sum(&[&a.mul(&xx6).mul(f), &b, &a, &self.minus(&b, f)])
    }

    /// 3x²/49 times Φ₁₈(p)/r, with the same authors' coefficients λ₀…λ₅ and seven powers by the seed.
    #[inline(never)]
    fn hard_part_kss18(&self, f: &Sextic<F>) -> Sextic<F> {
        let law = &self.target;
        let times = |f: &Sextic<F>, factor| sparse::times_small(law, f, factor);
        // c = x² + 5x + 7
        let c = self.times_seed(&self.times_seed(f).mul(&times(f, 5))).mul(&times(f, 7));
        let xc = self.times_seed(&c);
        let l5 = self.times_seed(&xc).mul(&times(f, 3));
        let xl5 = self.times_seed(&l5);
        let (xxl5, xc7) = (self.times_seed(&xl5), times(&xc, 7));
        let l4 = times(&xl5, -3).mul(&times(&c, -49));
        let l3 = law.double(&xxl5).mul(&times(&xc7, 5));
        let l1 = law.double(&l4).mul(&xl5);
        let l0 = xxl5.mul(&times(&xc7, 3));
        let l2 = self.minus(&law.double(&l5), &self.times_seed(&l0));
        self.frobenius_sum(&[&l0, &l1, &l2, &l3, &l4, &l5])
    }
}
