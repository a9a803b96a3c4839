//! Nets of rank 2, whose terms W(n, 1) give a pairing's Miller function. Variable-time.

use super::block::{Block, Constants, Moments, cross};
use crate::backend::inlined::{each_ref, zip};
use crate::field::{Additive, Context, Field, products};
use crate::group::{Affine, Projective};

/// The field K of the second vector, as a vector space over the field L of the first.
pub(crate) struct Scalars<L, K> {
    pub embed: fn(&L) -> K,
    pub scale: fn(&K, &L) -> K,
    /// k₀·l₀ − k₁·l₁, with lazy reduction or without.
    pub cross: fn([&K; 2], [&L; 2], bool) -> K,
}

/// Which block, and how its missing term is found.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// ENA: eight terms, and digits 0 and 1.
    Eight,
    /// IENA: seven terms, and digits 0 and ±1. A non-zero digit divides by the pivot W(2i).
    Seven,
    /// The same, but the other six terms are multiplied by the pivot; and with `both`, the second vector too.
    SevenScaled { both: bool },
}

/// The net of a point S over L and a point X over K, at some centre i.
pub(crate) struct Net<'a, L: Field, K> {
    scalars: &'a Scalars<L, K>,
    shape: Shape,
    point: Affine<L>,
    constants: Constants<L>,
    w2_squared: L,
    first: Block<L>,
    /// W(i − 1, 1), W(i, 1), W(i + 1, 1).
    second: [K; 3],
    /// The inverses of W(2, 1), W(−1, 1) and −W(2, −1), which divide W(2i − 2, 1), W(2i + 1, 1) and W(2i + 2, 1).
    inverses: [K; 3],
    /// Multiplies by W(−1, 1) cheaply. If given, a doubling leaves that factor in W(2i + 1, 1), and the next step gives
    /// it to the other terms, so it must be one that the final exponentiation removes.
    times_difference: Option<&'a dyn Fn(&K) -> K>,
    is_pending: bool,
}

impl<'a, L: Field, K: Field> Net<'a, L, K> {
    /// Starts at centre −1, 0 or 1, on y² = x³ + ax + b. X must be none of ±S and ±2S.
    #[inline(never)]
    pub fn new(
        scalars: &'a Scalars<L, K>,
        curve: [&L; 2],
        s: &Affine<L>,
        [x2, y2]: &Affine<K>,
        centre: isize,
        shape: Shape,
        lazy: bool,
    ) -> Self {
        let mut constants = Constants::new(s, curve, lazy);
        constants.inverse = Some(constants.first[0].invert());
        let ([x1, y1], one) = (array!(|i| (scalars.embed)(&s[i])), K::one(x2.context()));
        let (run, abscissas) = (x1.sub(x2), x1.double().add(x2));
        let run_inverse = run.invert();
        let w21 = abscissas.sub(&y1.sub(y2).mul(&run_inverse).square());
        let minus_w2m1 = abscissas.mul(&run.square()).sub(&y1.add(y2).square());
        let both = w21.mul(&minus_w2m1).invert();
        let around_zero = [&minus_w2m1, &run, &one, &one, &w21];
        Self {
            scalars,
            shape,
            point: *s,
            w2_squared: constants.first[0].square(),
            first: constants.start(centre),
            constants,
            second: array!(|j| *around_zero[(centre + 1) as usize + j]),
            inverses: [both.mul(&minus_w2m1), run_inverse, both.mul(&w21)],
            times_difference: None,
            is_pending: false,
        }
    }

    pub fn defer_difference(&mut self, times_difference: &'a dyn Fn(&K) -> K) {
        self.times_difference = Some(times_difference);
    }

    /// Moves to centre 2i + digit.
    #[inline(never)]
    pub fn step(&mut self, digit: i8) {
        let _phase = self.point.context().phase(if digit == 0 { "doubling step" } else { "double-add step" }, 1);
        let moments = self.first.moments(self.shape == Shape::Eight);
        self.step_second(&moments, digit);
        match (self.shape, digit) {
            (Shape::Eight, _) => self.first = self.constants.step_eight(&moments, digit as usize),
            (_, 0) => self.constants.fill(&mut self.first.0[..7], &moments, 0),
            (_, 1) => {
                self.constants.fill(&mut self.first.0[..6], &moments, 1);
                self.complete(6, 4, 2);
            }
            _ => {
                self.constants.fill(&mut self.first.0[1..7], &moments, 0);
                self.complete(0, 2, 4);
            }
        }
    }

    /// W(2i + j, 1) = (S_(i+j)·W(i − 1, 1)·W(i + 1, 1) − P_(i+j)·W(i, 1)²)/K_j.
    fn step_second(&mut self, moments: &Moments<L>, digit: i8) {
        let [before, centre, after] = &self.second;
        let (product, mut square) = (before.mul(after), centre.square());
        if let (true, Some(times_difference)) = (self.is_pending, self.times_difference) {
            square = times_difference(&square);
        }
        self.is_pending = digit == 0 && self.times_difference.is_some();
        for (term, j) in zip(&mut self.second, digit - 1..) {
            *term =
                (self.scalars.cross)([&product, &square], each_ref(&moments[(j + 2) as usize]), self.constants.lazy);
            match j {
                -2 => *term = term.mul(&self.inverses[0]),
                1 | 2 if !self.is_pending => *term = term.mul(&self.inverses[j as usize]),
                _ => (),
            }
        }
    }

    /// Finds the term at `missing` from W(m + 2)·W(m − 2) = W(2)²·P_m − W(3)·S_m, with W(m) at `middle`.
    fn complete(&mut self, missing: usize, middle: usize, pivot: usize) {
        let terms = &mut self.first.0;
        let (product, square, pivot) =
            (terms[middle - 1].mul(&terms[middle + 1]), terms[middle].square(), terms[pivot]);
        let numerator = cross([&self.w2_squared, &product, &self.constants.first[1], &square], self.constants.lazy);
        let Shape::SevenScaled { both } = self.shape else {
            terms[missing] = numerator.mul(&pivot.invert());
            return;
        };
        let (others, mut scaled) = (&mut terms[usize::from(missing == 0)..][..6], [pivot; 6]);
        products(&mut scaled, |i| (&others[i], &pivot));
        others.copy_from_slice(&scaled);
        terms[missing] = numerator;
        if both {
            self.second = array!(|i| (self.scalars.scale)(&self.second[i], &pivot));
        }
    }

    /// W(i) and W(i, 1), with whatever factors the steps have left in them.
    pub fn centre(&self) -> (&L, &K) {
        (&self.first.0[3], &self.second[1])
    }

    /// [i]S.
    pub fn multiple(&self) -> Projective<L> {
        let ([x, y], one) = (&self.point, L::one(self.point.context()));
        self.first.point(x, &one, [&one, &y.scale(4)])
    }
}

#[cfg(all(test, feature = "bn254"))]
mod tests;
