//! Lists that may hold secrets.

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

/// A `Vec` whose whole buffer is wiped when it is dropped, whatever its items are. It must not outgrow its capacity,
/// since moving to a larger buffer would leave the old one as it was.
pub(crate) struct Wiped<T>(pub Vec<T>);

impl<T> Drop for Wiped<T> {
    fn drop(&mut self) {
        self.0.clear();
        wipe(self.0.spare_capacity_mut());
    }
}

#[inline(never)]
fn wipe<T>(buffer: &mut [MaybeUninit<T>]) {
    buffer.iter_mut().for_each(|item| *item = MaybeUninit::zeroed());
    zeroize::optimization_barrier(buffer);
}

impl<T> Deref for Wiped<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Wiped<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
