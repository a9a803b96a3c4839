//! Between four elements in a row and the order in which a batch loads and stores them.

use alloc::vec;
use alloc::vec::Vec;

use zeroize::Zeroizing;

use crate::exponent::Coordinates;
use crate::field::Context;

/// Transposes a matrix whose entries are `size` words long.
fn transpose(output: &mut [u64], input: &[u64], rows: usize, size: usize) {
    let columns = input.len() / size / rows;
    for (i, entry) in input.chunks(size).enumerate() {
        output[(i % columns * rows + i / columns) * size..][..size].copy_from_slice(entry);
    }
}

/// Each coefficient of all four elements in turn.
pub(super) fn interleave(elements: &[u64], context: impl Context) -> Zeroizing<Vec<u64>> {
    let mut words = Zeroizing::new(vec![0; elements.len()]);
    transpose(&mut words, elements, 4, context.prime().len());
    words
}

/// Writes the four elements one after another.
pub(super) fn scatter(batch: &impl Coordinates, output: &mut [u64]) {
    let (mut words, size) = (Zeroizing::new(vec![0; output.len()]), batch.context().prime().len());
    batch.write(&mut words);
    transpose(output, &words, words.len() / size / 4, size);
}
