//! Products in F[g]/(g² − ν), left unreduced.

use super::{Additive, Field, Product};

/// Karatsuba: 3M each.
#[inline(always)]
pub(crate) fn products<F: Field, const M: usize>(pairs: [[&[F; 2]; 2]; M]) -> [[F::Wide; 2]; M] {
    let sums: [[F; 2]; M] = array!(|i| array!(|side| pairs[i][side][0].add(&pairs[i][side][1])));
    let terms: [_; M] = array!(|i| {
        let ([a, b], [a_sum, b_sum]) = (pairs[i], &sums[i]);
        [Product(&a[0], &b[0]), Product(&a[1], &b[1]), Product(a_sum, b_sum)]
    });
    let products = F::wide_grid(&terms);
    array!(|i| {
        let [low, high, cross] = &products[i];
        [low.add_nonresidue_times(high), cross.sub(low).sub(high)]
    })
}

/// (a + bg)² = (a + b)(a + νb) − (1 + ν)ab + 2ab·g: 2M each.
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
    array!(|i| {
        let [mixed, cross] = &products[i];
        [mixed.sub(&cross.add_nonresidue_times(cross)), cross.double()]
    })
}
