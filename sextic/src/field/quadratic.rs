//! Products in F[g]/(g² − ν), left unreduced. Each formula comes as one product and as several at once, from the same
//! parts, so that a single result is written straight to its place.

use super::{Additive, Field, Product, Term};
use crate::arch::inlined::each_ref;

#[inline(always)]
fn karatsuba_terms<'a, F: Field>([a, b]: [&'a [F; 2]; 2], [a_sum, b_sum]: [&'a F; 2]) -> [Term<'a, F>; 3] {
    [Product(&a[0], &b[0]), Product(&a[1], &b[1]), Product(a_sum, b_sum)]
}

#[inline(always)]
fn karatsuba_result<W: Additive>([low, high, cross]: [&W; 3]) -> [W; 2] {
    outlined!(low, [low.add_nonresidue_times(high), cross.sub(low).sub(high)])
}

/// Karatsuba. 3M.
#[inline(always)]
pub(crate) fn product<F: Field>(a: &[F; 2], b: &[F; 2]) -> [F::Wide; 2] {
    let (a_sum, b_sum) = (a[0].add(&a[1]), b[0].add(&b[1]));
    let terms = karatsuba_terms([a, b], [&a_sum, &b_sum]);
    if F::PARALLEL {
        karatsuba_result(each_ref(&F::wide_products(terms)))
    } else {
        karatsuba_result([&terms[0].wide(), &terms[1].wide(), &terms[2].wide()])
    }
}

#[inline(always)]
pub(crate) fn two_products<F: Field>(pairs: [[&[F; 2]; 2]; 2]) -> [[F::Wide; 2]; 2] {
    let sum = |[low, high]: &[F; 2]| outlined!(low, low.add(high));
    let [[a, b], [c, d]] = pairs;
    let [first, second] =
        &F::wide_grid(&[karatsuba_terms([a, b], [&sum(a), &sum(b)]), karatsuba_terms([c, d], [&sum(c), &sum(d)])]);
    [karatsuba_result(each_ref(first)), karatsuba_result(each_ref(second))]
}

#[inline(always)]
fn square_result<W: Additive>(mixed: &W, cross: &W) -> [W; 2] {
    outlined!(mixed, [mixed.sub(&cross.add_nonresidue_times(cross)), cross.double()])
}

/// (a + bg)² = (a + b)(a + νb) − (1 + ν)ab + 2ab·g. 2M.
#[inline(always)]
pub(crate) fn square<F: Field>(a: &F, b: &F) -> [F::Wide; 2] {
    if F::PARALLEL {
        return squares([[a, b]])[0];
    }
    let (sum, turned) = (a.add(b), a.add_nonresidue_times(b));
    if a.nonresidue_is_minus_one() {
        [sum.mul_wide(&turned), a.double().mul_wide(b)]
    } else {
        square_result(&sum.mul_wide(&turned), &a.mul_wide(b))
    }
}

#[inline(always)]
pub(crate) fn squares<F: Field, const M: usize>(elements: [[&F; 2]; M]) -> [[F::Wide; 2]; M] {
    let sums: [[F; 2]; M] = array!(|i| {
        let [a, b] = elements[i];
        [a.add(b), a.add_nonresidue_times(b)]
    });
    if elements[0][0].nonresidue_is_minus_one() {
        let doubled: [F; M] = array!(|i| elements[i][0].double());
        return F::wide_grid(&array!(|i| [Product(&sums[i][0], &sums[i][1]), Product(&doubled[i], elements[i][1])]));
    }
    let terms: [_; M] = array!(|i| [Product(&sums[i][0], &sums[i][1]), Product(elements[i][0], elements[i][1])]);
    let products = F::wide_grid(&terms);
    array!(|i| square_result(&products[i][0], &products[i][1]))
}
