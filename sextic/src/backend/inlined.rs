//! Stand-ins for library functions that are not marked for inlining. Without link-time optimisation those stay calls,
//! which hide lengths and addresses from the optimiser, so the innermost loops use these.

use core::mem::MaybeUninit;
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

/// `ArrayVec`, for entries that need no drop.
pub(crate) struct Stack<T, const CAPACITY: usize> {
    entries: [MaybeUninit<T>; CAPACITY],
    length: usize,
}

impl<T: Copy, const CAPACITY: usize> Stack<T, CAPACITY> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { entries: [const { MaybeUninit::uninit() }; CAPACITY], length: 0 }
    }

    #[inline(always)]
    pub fn push<const N: usize>(&mut self, entries: [T; N]) {
        let room = &mut self.entries[self.length..][..N];
        build::<_, N>(
            #[inline(always)]
            |i| _ = room[i].write(entries[i]),
        );
        self.length += N;
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        // SAFETY: `push` has written that many.
        unsafe { slice::from_raw_parts(self.entries.as_ptr().cast(), self.length) }
    }
}
