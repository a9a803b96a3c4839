//! Arrays whose entries are computed where they belong.
//!
//! The optimiser removes the copy of a large entry only from straight-line code, so these loops are unrolled by hand.

use core::mem::MaybeUninit;

macro_rules! unrolled {
    ($i:ident < $count:expr, $body:expr) => {
        unrolled!($i < $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11);
        if const { $count > 12 } {
            for $i in 12..$count {
                $body
            }
        }
    };
    ($i:ident < $count:expr, $body:expr, $($index:literal)+) => {$(
        if const { $index < $count } {
            let $i: usize = $index;
            $body
        }
    )+};
}

/// `core::array::from_fn` for `Copy` entries. Being always inlined, it also keeps its caller's instruction set.
#[inline(always)]
pub(crate) fn build<T: Copy, const N: usize>(mut entry: impl FnMut(usize) -> T) -> [T; N] {
    let mut array = MaybeUninit::<[T; N]>::uninit();
    let entries = array.as_mut_ptr().cast::<T>();
    // SAFETY: each of the N entries is written.
    unsafe {
        unrolled!(i < N, entries.add(i).write(entry(i)));
        array.assume_init()
    }
}

/// Entries start..start + W of a grid come from `chunk(start)`. The last R·C mod W come from the front of one more
/// chunk if there are at least `PAD_FROM` of them, and otherwise from the front of `tail(start)`.
#[inline(always)]
pub(crate) fn chunked<
    T: Copy,
    const R: usize,
    const C: usize,
    const W: usize,
    const PAD_FROM: usize,
    const TAIL: usize,
>(
    chunk: impl Fn(usize) -> [T; W],
    tail: impl FnOnce(usize) -> [T; TAIL],
) -> [[T; C]; R] {
    const { assert!(TAIL + 1 >= PAD_FROM && PAD_FROM > 0) };
    let (start, rest) = (R * C / W * W, R * C % W);
    let mut grid = MaybeUninit::<[[T; C]; R]>::uninit();
    let entries = grid.as_mut_ptr().cast::<T>();
    // SAFETY: the chunks and the tail, which has at least `rest` entries, write exactly the grid's R·C entries.
    unsafe {
        unrolled!(i < R * C / W, entries.add(i * W).cast::<[T; W]>().write(chunk(i * W)));
        if const { R * C % W >= PAD_FROM } {
            entries.add(start).copy_from_nonoverlapping(chunk(start).as_ptr(), rest);
        } else if const { !(R * C).is_multiple_of(W) } {
            entries.add(start).copy_from_nonoverlapping(tail(start).as_ptr(), rest);
        }
        grid.assume_init()
    }
}
