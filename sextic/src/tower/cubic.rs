//! Formulas for degree 3.

use super::{Degree, Formulas, mul_by_base};
use crate::arch::inlined::each_ref;
use crate::field::{Additive, Context, Field, Product, Square, Term, pow_vartime};

/// The sums of two coefficients: without the first, without the last, and without the middle.
#[inline(always)]
fn pair_sums<F: Field>([c0, c1, c2]: &[F; 3]) -> [F; 3] {
    outlined!(c0, [c1.add(c2), c0.add(c1), c0.add(c2)])
}

#[inline(always)]
fn karatsuba_terms<'a, F: Field>([a, b]: [&'a [F; 3]; 2], [a_sums, b_sums]: [&'a [F; 3]; 2]) -> [Term<'a, F>; 6] {
    array!(|j| if j < 3 { Product(&a[j], &b[j]) } else { Product(&a_sums[j - 3], &b_sums[j - 3]) })
}

#[inline(always)]
fn karatsuba_result<W: Additive>([v0, v1, v2, v12, v01, v02]: [&W; 6]) -> [W; 3] {
    outlined!(
        v0,
        [
            v0.add_nonresidue_times(&v12.sub(v1).sub(v2)),
            v01.sub(v0).sub(v1).add_nonresidue_times(v2),
            v02.sub(v0).sub(v2).add(v1)
        ]
    )
}

impl Formulas<3> for Degree<3> {
    /// Karatsuba. 6M.
    #[inline(always)]
    fn product<F: Field>(a: &[F; 3], b: &[F; 3]) -> [F::Wide; 3] {
        let a_sums = pair_sums(a);
        let b_sums = pair_sums(b);
        let terms = karatsuba_terms([a, b], [&a_sums, &b_sums]);
        if F::PARALLEL {
            return karatsuba_result(each_ref(&F::wide_products(terms)));
        }
        let [t0, t1, t2, t3, t4, t5] = terms;
        karatsuba_result([&t0.wide(), &t1.wide(), &t2.wide(), &t3.wide(), &t4.wide(), &t5.wide()])
    }

    #[inline(always)]
    fn two_products<F: Field>([[a, b], [c, d]]: [[&[F; 3]; 2]; 2]) -> [[F::Wide; 3]; 2] {
        let [first, second] = &F::wide_grid(&[
            karatsuba_terms([a, b], [&pair_sums(a), &pair_sums(b)]),
            karatsuba_terms([c, d], [&pair_sums(c), &pair_sums(d)]),
        ]);
        [karatsuba_result(each_ref(first)), karatsuba_result(each_ref(second))]
    }

    #[inline(always)]
    fn square<F: Field>(a: &[F; 3]) -> [F::Wide; 3] {
        Self::squares([a])[0]
    }

    /// Chung–Hasan's SQR2: 2M + 3S each.
    #[inline(always)]
    fn squares<F: Field, const M: usize>(elements: [&[F; 3]; M]) -> [[F::Wide; 3]; M] {
        let sums: [[F; 2]; M] = array!(|i| {
            let [a0, a1, a2] = elements[i];
            [a1.double(), a0.sub(a1).add(a2)]
        });
        let terms: [_; M] = array!(|i| {
            let ([a0, _, a2], [doubled, alternating]) = (elements[i], &sums[i]);
            [Product(a0, doubled), Product(a2, doubled), Square(a0), Square(a2), Square(alternating)]
        });
        let products = F::wide_grid(&terms);
        array!(|i| {
            let [s1, s3, s0, s4, s2] = &products[i];
            [s0.add_nonresidue_times(s3), s1.add_nonresidue_times(s4), s1.add(s2).add(s3).sub(s0).sub(s4)]
        })
    }

    /// 6M + 3S.
    #[inline(always)]
    fn norm_and_adjugate<F: Field>([a0, a1, a2]: &[F; 3]) -> (F, [F; 3]) {
        let [s0, s1, s2, p12, p01, p02] =
            F::wide_products([Square(a0), Square(a1), Square(a2), Product(a1, a2), Product(a0, a1), Product(a0, a2)]);
        let adjugate =
            <[F; 3]>::reduce(&[s0.sub(&p12.mul_by_nonresidue()), s2.mul_by_nonresidue().sub(&p01), s1.sub(&p02)]);
        let [t0, t1, t2] =
            F::wide_products([Product(a0, &adjugate[0]), Product(a2, &adjugate[1]), Product(a1, &adjugate[2])]);
        (F::reduce(&t0.add_nonresidue_times(&t1.add(&t2))), adjugate)
    }

    /// √a = √norm / a^(p(p+1)/2). Only a cubic extension of F_p itself is ever asked for a root.
    fn sqrt<F: Field>(a: &[F; 3]) -> [F; 3] {
        let context = a.context();
        assert!(F::degree(context) == 1);
        let divisor = pow_vartime(a, context.prime(), 1).mul(a).frobenius();
        mul_by_base(&divisor.invert(), &Self::norm_and_adjugate(a).0.sqrt().0)
    }
}
