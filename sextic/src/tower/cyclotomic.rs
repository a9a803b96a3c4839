//! Squaring in the subgroup of order q² − q + 1 of a sextic extension of F_q.
//!
//! With s = w³, an element is A + Bw + Cw² over F_q[s], and its square is (3A² − 2Ā) + (3sC² + 2B̄)w + (3B² − 2C̄)w²
//! (Granger–Scott). B and C need only each other, and determine A (Karabina).

use super::{Sextic, conjugate};
use crate::field::{Additive, Field, Product, Square, invert_each, scratch_length};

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

#[inline(always)]
fn square_compressed<F: Field>([b, c]: [[&F; 2]; 2]) -> Compressed<F> {
    outlined!(b[0], {
        let [bb, cc] = F::quadratic_squares([b, c]);
        [
            [combine(&cc[1].mul_by_nonresidue(), b[0], true), combine(&cc[0], b[1], false)],
            [combine(&bb[0], c[0], false), combine(&bb[1], c[1], true)],
        ]
    })
}

#[inline(always)]
fn compress<F>([even, odd]: &Sextic<F>) -> [[&F; 2]; 2] {
    [[&odd[0], &even[2]], [&even[1], &odd[2]]]
}

#[inline(always)]
fn assemble<F>([a0, a1]: [F; 2], [[b0, b1], [c0, c1]]: Compressed<F>) -> Sextic<F> {
    [[a0, c0, b1], [b0, a1, c1]]
}

/// 6M.
#[inline(always)]
pub(crate) fn cyclotomic_square<F: Field>(f: &Sextic<F>) -> Sextic<F> {
    outlined!(f, {
        let a = [&f[0][0], &f[1][1]];
        let [aa] = F::quadratic_squares([a]);
        assemble([combine(&aa[0], a[0], false), combine(&aa[1], a[1], true)], square_compressed(compress(f)))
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
        assemble([a0, *a1], *compressed).tidied()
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
        let [[b0, b1], [c0, c1]] = compress(f);
        let (mut square, mut reached) = ([[*b0, *b1], [*c0, *c1]], 0);
        let (mut kept, mut numerators, mut denominators, mut scratch) =
            ([(square, 0); BATCH], [*b0; BATCH], [*b0; BATCH], [*b0; BATCH + scratch_length(BATCH)]);
        loop {
            let mut count = 0;
            for (position, digit) in digits.take(BATCH) {
                for _ in reached..position {
                    square = square_compressed([square[0].each_ref(), square[1].each_ref()]);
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
