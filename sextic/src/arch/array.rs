//! Fills a grid in place from a function that returns several entries at a time.

use core::mem::MaybeUninit;

/// Entries start..start + W come from `chunk(start)`, and the last R·C mod W from the front of `tail(start)`.
#[inline(always)]
pub(crate) fn chunked<T: Copy, const R: usize, const C: usize, const W: usize, const TAIL: usize>(
    mut chunk: impl FnMut(usize) -> [T; W],
    tail: impl FnOnce(usize) -> [T; TAIL],
) -> [[T; C]; R] {
    const { assert!(TAIL + 1 >= W) };
    let (whole, rest) = (R * C / W, R * C % W);
    let mut grid = MaybeUninit::<[[T; C]; R]>::uninit();
    let entries = grid.as_mut_ptr().cast::<T>();
    // SAFETY: the chunks and the tail, which has at least `rest` entries, write exactly the grid's R·C entries.
    unsafe {
        for i in 0..whole {
            entries.add(i * W).cast::<[T; W]>().write(chunk(i * W));
        }
        if rest > 0 {
            entries.add(whole * W).copy_from_nonoverlapping(tail(whole * W).as_ptr(), rest);
        }
        grid.assume_init()
    }
}

/// `core::array::from_fn` for `Copy` entries. Being always inlined, it keeps its caller's instruction set and lets
/// each entry be computed where it belongs.
#[inline(always)]
pub(crate) fn build<T: Copy, const N: usize>(mut entry: impl FnMut(usize) -> T) -> [T; N] {
    let mut array = MaybeUninit::<[T; N]>::uninit();
    // SAFETY: the loop writes each of the N entries.
    unsafe {
        for i in 0..N {
            array.as_mut_ptr().cast::<T>().add(i).write(entry(i));
        }
        array.assume_init()
    }
}
