//! Independent work: on the caller's rayon pool with the `threads` feature, and in order without it.

use alloc::vec::Vec;
use core::ops::Range;
#[cfg(feature = "threads")]
use std::sync::Mutex;

#[cfg(feature = "threads")]
use rayon::prelude::*;

pub(crate) fn thread_count() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

/// Not generic, so that rayon's machinery is compiled once and not for every field.
#[cfg(feature = "threads")]
#[inline(never)]
fn for_each(count: usize, task: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(task);
}

/// The results of `task` on 0, 1, … `count` − 1. A single task never starts a pool.
pub(crate) fn map<T: Send>(count: usize, task: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
    #[cfg(feature = "threads")]
    if count > 1 && thread_count() > 1 {
        let slots: Vec<Mutex<Option<Box<T>>>> = (0..count).map(|_| Mutex::new(None)).collect();
        for_each(count, &|i| *slots[i].lock().expect("one task has it") = Some(Box::new(task(i))));
        return slots.into_iter().map(|slot| *slot.into_inner().ok().flatten().expect("every task has run")).collect();
    }
    (0..count).map(task).collect()
}

/// Cuts 0..`count` into even ranges of at most `longest`, enough for every thread while they stay above `shortest`.
pub(crate) fn map_ranges<T: Send>(
    count: usize,
    [shortest, longest]: [usize; 2],
    task: &(dyn Fn(Range<usize>) -> T + Sync),
) -> Vec<T> {
    let mut pieces = count.div_ceil(longest);
    if count >= 2 * shortest {
        pieces = pieces.next_multiple_of(thread_count()).min(count / shortest).max(pieces);
    }
    let boundary = |piece: usize| (count as u64 * piece as u64 / pieces as u64) as usize;
    map(pieces, &|piece| task(boundary(piece)..boundary(piece + 1)))
}

/// Like `map`, where the error is the first by index, and names it.
pub(crate) fn try_map<T: Send>(
    count: usize,
    task: &(dyn Fn(usize) -> Result<T, crate::Error> + Sync),
) -> Result<Vec<T>, crate::Error> {
    map(count, &|i| task(i).map_err(|error| error.within(format_args!("element {i}")))).into_iter().collect()
}

/// `length` words for each of `count` items. A task is given its first item, and the words of up to `items` of them.
pub(crate) fn fill(count: usize, items: usize, length: usize, task: &(dyn Fn(usize, &mut [u64]) + Sync)) -> Vec<u64> {
    let mut words = alloc::vec![0; count * length];
    let run = |(i, words)| task(i * items, words);
    #[cfg(feature = "threads")]
    if count > items && thread_count() > 1 {
        words.par_chunks_mut(items * length).with_max_len(1).enumerate().for_each(run);
        return words;
    }
    words.chunks_mut(items * length).enumerate().for_each(run);
    words
}
