//! F_(p^k) = F[w]/(w⁶ − ξ), stacked as F[v]/(v³ − ξ) and then w² = v: its Frobenius map and its sparse products.

use crate::arch::inlined::each_ref;
use crate::field::{Additive, Field, Product, Term, load_each};

/// The even powers of w, then the odd.
pub(crate) type Sextic<F> = [[F; 3]; 2];

/// The p-th power map, as the factors w^(i(p−1)) for i = 1…5.
#[derive(Clone, Copy)]
pub(crate) struct Frobenius<F>([F; 5]);

impl<F: Field> Frobenius<F> {
    pub fn new(context: F::Context, factors: &[u64]) -> Self {
        Self(load_each(context, factors))
    }

    #[inline(always)]
    pub fn apply(&self, a: &Sextic<F>) -> Sextic<F> {
        outlined!(a, {
            let conjugates: [F; 6] = array!(|i| a[i % 2][i / 2].frobenius());
            let [c1, c2, c3, c4, c5] = F::products(array!(|i| Product(&conjugates[i + 1], &self.0[i])));
            [[conjugates[0], c2, c4], [c1, c3, c5]].tidied()
        })
    }

    pub fn repeat(&self, a: &Sextic<F>, times: usize) -> Sextic<F> {
        (0..times).fold(*a, |image, _| self.apply(&image))
    }
}

#[inline(always)]
fn linear_terms<'a, F: Field>(a: &'a [F; 3], [x, y]: [&'a F; 2], [a_sum, sum]: [&'a F; 2]) -> [Term<'a, F>; 5] {
    [Product(&a[0], x), Product(&a[1], y), Product(a_sum, sum), Product(&a[2], x), Product(&a[2], y)]
}

#[inline(always)]
fn linear_result<W: Additive>([v0, v1, v01, a2x, a2y]: [&W; 5]) -> [W; 3] {
    outlined!(v0, [v0.add_nonresidue_times(a2y), v01.sub(v0).sub(v1), v1.add(a2x)])
}

/// a·(x + yv). 5M.
#[inline(always)]
fn times_linear<F: Field>(a: &[F; 3], x: &F, y: &F) -> [F::Wide; 3] {
    outlined!(a, {
        let (a_sum, sum) = (a[0].add(&a[1]), x.add(y));
        let [t0, t1, t2, t3, t4] = linear_terms(a, [x, y], [&a_sum, &sum]);
        linear_result([&t0.wide(), &t1.wide(), &t2.wide(), &t3.wide(), &t4.wide()])
    })
}

/// The shape of a line: c₀ + c₁w^i + c₂w³, where i is 2 on a multiplicative twist and 1 on a divisive one.
#[derive(Clone, Copy)]
pub(crate) struct Sparse<F> {
    pub multiplicative: bool,
    pub coefficients: [F; 3],
}

impl<F: Field> Sparse<F> {
    pub fn dense(&self) -> Sextic<F> {
        let ([c0, c1, c2], zero) = (self.coefficients, F::zero(self.coefficients.context()));
        if self.multiplicative { [[c0, c1, zero], [zero, c2, zero]] } else { [[c0, zero, zero], [c1, c2, zero]] }
    }

    /// Karatsuba over the halves, of which one has two terms and the other one. 13M.
    #[inline(always)]
    pub fn times(&self, f: &Sextic<F>) -> Sextic<F> {
        outlined!(f, {
            let ([c0, c1, c2], [even, odd]) = (&self.coefficients, f);
            let (both, merged) = (even.add(odd), c1.add(if self.multiplicative { c2 } else { c0 }));
            // Each pair (a, [x, y]) stands for a·(x + yv).
            let (pairs, single, thin) = if self.multiplicative {
                ([(even, [c0, c1]), (&both, [c0, &merged])], c2, odd)
            } else {
                ([(odd, [c1, c2]), (&both, [&merged, c2])], c0, even)
            };
            let [(a, [a0, a1]), (b, [b0, b1])] = pairs;
            let (together, first, second);
            let [thick, cross] = if F::PARALLEL {
                let sums = [[a[0].add(&a[1]), a0.add(a1)], [b[0].add(&b[1]), b0.add(b1)]];
                let products = F::wide_grid(&[
                    linear_terms(a, [a0, a1], each_ref(&sums[0])),
                    linear_terms(b, [b0, b1], each_ref(&sums[1])),
                ]);
                together = [linear_result(each_ref(&products[0])), linear_result(each_ref(&products[1]))];
                each_ref(&together)
            } else {
                first = times_linear(a, a0, a1);
                second = times_linear(b, b0, b1);
                [&first, &second]
            };
            let thin = F::wide_products::<3>(array!(|i| Product(&thin[i], single)));
            let shifted;
            let (low, high) = if self.multiplicative {
                shifted = thin.mul_by_nonresidue();
                (thick, &shifted)
            } else {
                (&thin, thick)
            };
            Sextic::<F>::reduce_tidily(&[low.add_nonresidue_times(high), cross.sub(low).sub(high)])
        })
    }

    /// The product of two lines. 6M.
    #[inline(always)]
    pub fn times_sparse(&self, other: &Self) -> Sextic<F> {
        let (a, b) = (&self.coefficients, &other.coefficients);
        outlined!(a, {
            let [a_sums, b_sums] = array!(|side| {
                let [c0, c1, c2] = [a, b][side];
                [c0.add(c1), c0.add(c2), c1.add(c2)]
            });
            let [v0, v1, v2, v01, v02, v12] = F::wide_products(array!(|j| if j < 3 {
                Product(&a[j], &b[j])
            } else {
                Product(&a_sums[j - 3], &b_sums[j - 3])
            }));
            let wide =
                [v0.add_nonresidue_times(&v2), v1, v01.sub(&v0).sub(&v1), v02.sub(&v0).sub(&v2), v12.sub(&v1).sub(&v2)];
            let [constant, middle_squared, low, w3, high] = array!(|i| F::reduce_tidily(&wide[i]));
            let zero = F::zero(a.context());
            if self.multiplicative {
                [[constant, low, middle_squared], [zero, w3, high]]
            } else {
                [[constant, middle_squared, high], [low, w3, zero]]
            }
        })
    }
}
