//! Multiplication by public integers in non-adjacent form. The time depends on them, and never on the element.

use core::slice::{from_mut, from_ref};

use arrayvec::ArrayVec;

use super::{AnyLaw, Coordinates, Parts, images};
use crate::field::Context;
use crate::int::{self, MAX_DIGITS, Signed};

const MAX_ENTRIES: usize = 64;

/// The tables and digits of Σ integerᵢ·baseᵢ.
struct Recoded<E> {
    /// The odd multiples of each base.
    tables: ArrayVec<E, MAX_ENTRIES>,
    entries: usize,
    /// Column by column, one digit for each base.
    digits: [i8; MAX_DIGITS],
    bases: usize,
    columns: usize,
}

impl<E: Coordinates> Recoded<E> {
    fn empty(bases: usize) -> Self {
        Self { tables: ArrayVec::new(), entries: 1, digits: [0; MAX_DIGITS], bases, columns: 0 }
    }

    /// Each base after the first is the image of the one before.
    fn fill<'a>(&mut self, law: AnyLaw<'_, E>, bases: &[E], integer: &dyn Fn(usize) -> Signed<'a>, width: usize) {
        let _phase = bases[0].context().phase("table", 1);
        self.entries = 1 << (width - 2);
        for (i, base) in bases.iter().enumerate() {
            self.tables.push(*base);
            let mut double = None;
            for _ in 1..self.entries {
                let count = self.tables.len();
                let image = if i == 0 { None } else { law.endomorphism(&self.tables[count - self.entries]) };
                let entry = image.unwrap_or_else(|| {
                    law.add(&self.tables[count - 1], double.get_or_insert_with(|| law.double(base)))
                });
                self.tables.push(entry);
            }
            let Signed { negative, magnitude } = integer(i);
            for (column, digit) in int::sparse_digits(magnitude, width) {
                self.digits[column * self.bases + i] = if negative { -digit } else { digit };
                self.columns = self.columns.max(column + 1);
            }
        }
    }

    fn fill_from_parts(&mut self, law: AnyLaw<'_, E>, bases: &[E], parts: &Parts) {
        let longest = (0..parts.dimension).map(|i| int::bit_length_vartime(parts.magnitude(i))).max();
        let width = match longest.unwrap_or(0) {
            0..16 => 2,
            _ if parts.dimension > 4 => 4,
            _ => 5,
        };
        self.fill(law, bases, &|i| parts.reveal(i), width);
    }
}

/// Adds ±element to a sum that may still be empty.
fn accumulate<E: Coordinates>(law: AnyLaw<'_, E>, sum: &mut Option<E>, negative: bool, element: &E) {
    let negated;
    let term = if negative {
        negated = law.neg(element);
        &negated
    } else {
        element
    };
    match sum {
        Some(sum) => {
            let _phase = term.context().phase("addition", 1);
            law.add_each(from_mut(sum), from_ref(term));
        }
        None => *sum = Some(*term),
    }
}

fn sum<E: Coordinates>(law: AnyLaw<'_, E>, multiples: &[Recoded<E>]) -> E {
    // Doublings wait for the next digit, so that a run of them is one call.
    let double = |sum: &mut Option<E>, times: usize| {
        if let (Some(sum), 1..) = (sum, times) {
            let _phase = sum.context().phase("doubling", times);
            law.double_each(from_mut(sum), times);
        }
    };
    let (mut sum, mut reached) = (None, multiples.iter().map(|multiple| multiple.columns).max().unwrap_or(0));
    for column in (0..reached).rev() {
        for multiple in multiples {
            let digits = &multiple.digits[column * multiple.bases..][..multiple.bases];
            for (base, digit) in digits.iter().enumerate().filter(|(_, digit)| **digit != 0) {
                double(&mut sum, core::mem::replace(&mut reached, column) - column);
                let entry = base * multiple.entries + usize::from(digit.unsigned_abs()) / 2;
                accumulate(law, &mut sum, *digit < 0, &multiple.tables[entry]);
            }
        }
    }
    double(&mut sum, reached);
    sum.unwrap_or_else(|| law.identity())
}

/// Σ partᵢ·baseᵢ.
#[inline(never)]
pub(crate) fn multiply_vartime<E: Coordinates>(law: AnyLaw<'_, E>, bases: &[E], parts: &Parts) -> E {
    let mut recoded = Recoded::empty(bases.len());
    recoded.fill_from_parts(law, bases, parts);
    sum(law, from_ref(&recoded))
}

/// The sum of several such multiples, which share their doublings.
#[cfg(feature = "alloc")]
pub(crate) fn multiply_many_vartime<E: Coordinates>(
    law: AnyLaw<'_, E>,
    terms: &mut dyn Iterator<Item = (super::Images<E>, Parts)>,
) -> E {
    let mut multiples = alloc::vec::Vec::with_capacity(terms.size_hint().0);
    for (index, (bases, parts)) in terms.enumerate() {
        multiples.push(Recoded::empty(bases.len()));
        multiples[index].fill_from_parts(law, &bases, &parts);
    }
    sum(law, &multiples)
}

/// The multiple by one integer, with the width that needs the fewest additions.
#[inline(never)]
pub(crate) fn times<E: Coordinates>(law: AnyLaw<'_, E>, element: &E, integer: Signed<'_>) -> E {
    law.special_multiple(element, integer).unwrap_or_else(|| times_by_windows(law, element, integer))
}

#[inline(never)]
pub(crate) fn times_by_windows<E: Coordinates>(law: AnyLaw<'_, E>, element: &E, integer: Signed<'_>) -> E {
    let additions = |&width: &usize| {
        int::sparse_digits(integer.magnitude, width).count() + (1 << (width - 2)) - usize::from(width == 2)
    };
    let mut recoded = Recoded::empty(1);
    recoded.fill(law, from_ref(element), &|_| integer, (2..=5).min_by_key(additions).unwrap_or(2));
    sum(law, from_ref(&recoded))
}

pub(crate) fn times_small<E: Coordinates>(law: AnyLaw<'_, E>, element: &E, factor: i8) -> E {
    times_by_windows(law, element, Signed { negative: factor < 0, magnitude: &[factor.unsigned_abs().into()] })
}

/// Σ rows\[j\]\[i\]·base^j·φ^i, for the endomorphism φ.
#[derive(Clone, Copy)]
pub(crate) struct Polynomial<'a> {
    pub base: Signed<'a>,
    pub rows: &'a [&'a [i8]],
}

impl Polynomial<'_> {
    /// By Horner's rule in the base, which is sparse where its powers are not.
    pub fn apply<E: Coordinates>(&self, law: AnyLaw<'_, E>, element: &E) -> E {
        let images = images(law, element, self.rows.iter().map(|row| row.len()).max().unwrap_or(1));
        let mut sum = None;
        for row in self.rows.iter().rev() {
            if let Some(sum) = &mut sum {
                *sum = times(law, sum, self.base);
            }
            for (image, &coefficient) in images.iter().zip(*row) {
                match coefficient {
                    0 => (),
                    -1 | 1 => accumulate(law, &mut sum, coefficient < 0, image),
                    _ => accumulate(law, &mut sum, false, &times_small(law, image, coefficient)),
                }
            }
        }
        sum.unwrap_or_else(|| law.identity())
    }
}
