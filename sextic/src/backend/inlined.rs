//! Stand-ins for functions of `core` that are not marked for inlining. Without link-time optimisation those stay calls,
//! which hide lengths and addresses from the optimiser, so the innermost loops use these.

use core::slice;

use super::array::build;

/// `Iterator::zip`.
#[inline(always)]
pub(crate) fn zip<A, B>(
    a: impl IntoIterator<Item = A>,
    b: impl IntoIterator<Item = B>,
) -> impl Iterator<Item = (A, B)> {
    let (mut a, mut b) = (a.into_iter(), b.into_iter());
    core::iter::from_fn(
        #[inline(always)]
        move || Some((a.next()?, b.next()?)),
    )
}

/// `array::each_ref`.
#[inline(always)]
pub(crate) fn each_ref<T, const N: usize>(array: &[T; N]) -> [&T; N] {
    build(
        #[inline(always)]
        |i| &array[i],
    )
}

/// `slice::as_flattened`.
#[inline(always)]
pub(crate) fn flattened<T, const R: usize, const C: usize>(grid: &[[T; C]; R]) -> &[T] {
    // SAFETY: the grid is R·C entries in a row.
    unsafe { slice::from_raw_parts(grid.as_ptr().cast(), R * C) }
}

/// `slice::as_flattened_mut`.
#[inline(always)]
pub(crate) fn flattened_mut<T, const R: usize, const C: usize>(grid: &mut [[T; C]; R]) -> &mut [T] {
    // SAFETY: the grid is R·C entries in a row.
    unsafe { slice::from_raw_parts_mut(grid.as_mut_ptr().cast(), R * C) }
}
