//! Squaring in the subgroup of order q² − q + 1 of a sextic extension of F_q.
//!
//! With s = w³, an element is A + Bw + Cw² over F_q[s], and its square is (3A² − 2Ā) + (3sC² + 2B̄)w + (3B² − 2C̄)w²
//! (Granger–Scott). B and C need only each other, and determine A (Karabina).

use super::{Sextic, conjugate};
use crate::field::{Additive, Field, Product, Square, invert_each, quadratic, scratch_length};

/// B and C.
type Compressed<F> = [[F; 2]; 2];

/// The most squares that one batch of inversions decompresses.
const BATCH: usize = 8;

/// 3t − 2a, or 3t + 2a.
#[inline(always)]
fn combine<F: Field>(t: &F::Wide, a: &F, plus: bool) -> F {
    outlined!(a, {
        let t = F::reduce(t);
        if plus { t.add(a) } else { t.sub(a) }.double().add(&t).tidied()
    })
}

/// In place, which spares the long runs of these a copy of each result.
#[inline(always)]
fn square_compressed<F: Field>([b, c]: [[&mut F; 2]; 2]) {
    outlined!(&F::Prime::zero(b[0].context()), {
        let (together, first, second);
        let [bb, cc] = if F::PARALLEL {
            together = quadratic::squares::<F, 2>([[b[0], b[1]], [c[0], c[1]]]);
            [&together[0], &together[1]]
        } else {
            first = F::quadratic_square(b[0], b[1]);
            second = F::quadratic_square(c[0], c[1]);
            [&first, &second]
        };
        *b[0] = combine(&cc[1].mul_by_nonresidue(), b[0], true);
        *b[1] = combine(&cc[0], b[1], false);
        *c[0] = combine(&bb[0], c[0], false);
        *c[1] = combine(&bb[1], c[1], true);
    });
}

/// 6M.
#[inline(always)]
pub(crate) fn cyclotomic_square<F: Field>(f: &Sextic<F>) -> Sextic<F> {
    outlined!(f, {
        let mut square = *f;
        let [[a0, c0, b1], [b0, a1, c1]] = &mut square;
        let aa = F::quadratic_square(a0, a1);
        (*a0, *a1) = (combine(&aa[0], a0, false), combine(&aa[1], a1, true));
        square_compressed([[b0, b1], [c0, c1]]);
        square
    })
}

/// A's upper coefficient as a fraction. The denominator vanishes only for the element 1, where that coefficient is 0.
#[inline(always)]
fn missing_fraction<F: Field>([[b0, b1], [c0, c1]]: &Compressed<F>) -> [F; 2] {
    outlined!(b0, {
        let [c00, c11, c01] = F::wide_products([Square(c0), Square(c1), Product(c0, c1)]);
        let usual = [F::reduce(&c00.scale(3).add_nonresidue_times(&c11)).sub(&b1.double()), b0.scale(4)];
        <[F; 2]>::select(b0.is_zero(), &[F::reduce(&c01).double(), *b1], &usual)
    })
}

#[inline(always)]
fn decompress<F: Field>(compressed: &Compressed<F>, a1: &F) -> Sextic<F> {
    outlined!(a1, {
        let [[b0, b1], [c0, c1]] = compressed;
        let [outer, inner, aa] = F::wide_products([Product(b0, c1), Product(b1, c0), Square(a1)]);
        let a0 = F::one(a1.context()).add_nonresidue_times(&F::reduce(&aa.double().add(&outer).sub(&inner.scale(3))));
        [[a0, *c0, *b1], [*b0, *a1, *c1]].tidied()
    })
}

/// Calls `visit` with f^(digit·2^position) for each digit ±1 in order of position, by compressed squarings of 4M.
#[inline(always)]
pub(crate) fn pow_compressed<F: Field>(
    f: &Sextic<F>,
    digits: &mut dyn Iterator<Item = (usize, i8)>,
    visit: &mut dyn FnMut(&Sextic<F>),
) {
    outlined!(f, {
        let [[_, c0, b1], [b0, _, c1]] = f;
        let (mut square, mut reached) = ([[*b0, *b1], [*c0, *c1]], 0);
        let (mut kept, mut numerators, mut denominators, mut scratch) =
            ([(square, 0); BATCH], [*b0; BATCH], [*b0; BATCH], [*b0; BATCH + scratch_length(BATCH)]);
        loop {
            let mut count = 0;
            for (position, digit) in digits.take(BATCH) {
                for _ in reached..position {
                    let [[b0, b1], [c0, c1]] = &mut square;
                    square_compressed([[b0, b1], [c0, c1]]);
                }
                [numerators[count], denominators[count]] = missing_fraction(&square);
                (kept[count], reached) = ((square, digit), position);
                count += 1;
            }
            invert_each(&mut denominators[..count], &mut scratch);
            for (i, (square, digit)) in kept[..count].iter().enumerate() {
                let power = decompress(square, &numerators[i].mul(&denominators[i]));
                visit(&if *digit < 0 { conjugate(&power) } else { power });
            }
            if count < BATCH {
                return;
            }
        }
    });
}
