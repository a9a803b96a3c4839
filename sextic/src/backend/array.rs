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
