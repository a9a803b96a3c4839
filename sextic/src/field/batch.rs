//! Many products, and many inverses for the price of one.

use super::{Field, Product};
use crate::arch::inlined::zip;

/// Sets `output[i]` to `a[i]·b[i]`.
#[inline(always)]
pub(crate) fn mul_each<F: Field>(output: &mut [F], a: &[F], b: &[F]) {
    let Some(first) = a.first() else { return };
    outlined!(first, {
        let (fours, rest) = output.as_chunks_mut::<4>();
        let done = 4 * fours.len();
        for (i, four) in fours.iter_mut().enumerate() {
            *four = F::products(array!(|j| Product(&a[4 * i + j], &b[4 * i + j])));
        }
        for (i, product) in rest.iter_mut().enumerate() {
            *product = a[done + i].mul(&b[done + i]);
        }
    });
}

/// Montgomery's trick as a tree, so that the 3M for each element are independent. One zero makes every result zero.
pub(crate) fn invert_nonzero<F: Field>(elements: &mut [F], scratch: &mut [F]) {
    let (count, half) = (elements.len(), elements.len() / 2);
    if count <= 1 {
        return elements.iter_mut().for_each(|element| *element = element.invert());
    }
    let (products, scratch) = scratch.split_at_mut(count - half);
    let (low, high) = elements.split_at_mut(half);
    mul_each(&mut products[..half], low, high);
    // The last of an odd number has no partner.
    products[half..].copy_from_slice(&high[half..]);
    invert_nonzero(products, scratch);
    high[half..].copy_from_slice(&products[half..]);
    mul_each(&mut scratch[..half], products, high);
    mul_each(&mut high[..half], products, low);
    low.copy_from_slice(&scratch[..half]);
}

/// The length of scratch space that `invert_nonzero` needs.
pub(crate) const fn scratch_length(count: usize) -> usize {
    if count <= 1 { 0 } else { count.div_ceil(2) + count.div_ceil(2).next_power_of_two() }
}

/// Inverts all at once. Zeros stay zero and spoil nothing. `scratch` needs `count + scratch_length(count)` entries.
pub(crate) fn invert_each<F: Field>(elements: &mut [F], scratch: &mut [F]) {
    let Some(&first) = elements.first() else { return };
    outlined!(&first, {
        let (zero, one) = (F::zero(first.context()), F::one(first.context()));
        let (inverses, scratch) = scratch.split_at_mut(elements.len());
        for (inverse, element) in zip(&mut *inverses, &*elements) {
            *inverse = F::select(element.is_zero(), &one, element);
        }
        invert_nonzero(inverses, scratch);
        for (inverse, element) in zip(&*inverses, elements) {
            *element = F::select(element.is_zero(), &zero, inverse);
        }
    });
}

/// `invert_each` with its own scratch space.
#[cfg(feature = "alloc")]
pub(crate) fn invert_all<F: Field>(elements: &mut [F]) {
    if let Some(&first) = elements.first() {
        let scratch = alloc::vec![first; elements.len() + scratch_length(elements.len())];
        invert_each(elements, &mut crate::wiped::Wiped(scratch));
    }
}
