//! The first vector of a net: W(i − 3), …, W(i + 4).

use arrayvec::ArrayVec;

use super::{difference, multiply_into};
use crate::arch::inlined::zip;
use crate::curve::{Affine, Projective};
use crate::field::{Additive, Context, Field, Product, Square};

/// For each term W(2i − 3), …, W(2i + 5): the a and b with W = S_a·P_b − S_b·P_a, over W(2) if its index is even.
pub(super) const CROSSES: [[usize; 2]; 9] = [[0, 1], [0, 2], [1, 2], [1, 3], [2, 3], [2, 4], [3, 4], [3, 5], [4, 5]];

/// What a net's steps and its start need.
pub(super) struct Constants<F> {
    /// W(2), …, W(5).
    pub first: [F; 4],
    /// 1/W(2), unless that is 1.
    pub inverse: Option<F>,
    pub lazy: bool,
}

/// S_m = W(m)² and P_m = W(m − 1)·W(m + 1), for m from i − 2 on.
pub(super) struct Moments<F> {
    pub squares: [F; 6],
    pub products: [F; 6],
}

#[derive(Clone, Copy)]
pub(super) struct Block<F>(pub [F; 8]);

impl<F: Field> Constants<F> {
    /// The division polynomials at a point of y² = x³ + ax + b, with `inverse` still to be set.
    #[inline(always)]
    pub fn new([x, y]: &Affine<F>, [a, b]: [&F; 2], lazy: bool) -> Self {
        outlined!(x, {
            let phase = x.context().phase("W(3) and W(4)", 1);
            let mut wide = [x.square_wide(); 3];
            let xx = F::reduce(&wide[0]);
            // W(3) = 3x²(x² + 2a) + 12bx − a², without the terms that a curve lacks.
            let (quadratic, b12) = (xx.add(&a.double()).scale_tidily(3), b.scale_tidily(12));
            let minus_a = a.neg();
            let others = [[&b12, x], [&minus_a, a]].into_iter().filter(|[constant, _]| !constant.is_zero().reveal());
            let terms: ArrayVec<_, 3> = [[&quadratic, &xx]].into_iter().chain(others).collect();
            multiply_into(&mut wide[..terms.len()], &|i| Product(terms[i][0], terms[i][1]));
            let (first, rest) = (&wide[0], &wide[1..terms.len()]);
            let w3 = if lazy {
                F::reduce_tidily(&rest.iter().fold(*first, |sum, term| sum.add(term)))
            } else {
                rest.iter().fold(F::reduce(first), |sum, term| sum.add(&F::reduce(term))).tidied()
            };
            // W(2)·(2(3x² + a)·W(3) − W(2)⁴) is the usual sextic for W(4), in fewer products.
            let (w2, slope) = (y.double(), xx.scale(3).add(a).double());
            let w2_squared = w2.square();
            let w4 = w2.mul(&difference(&slope.mul_wide(&w3), &w2_squared.square_wide(), lazy));
            drop(phase);
            let w5 = difference(&w4.mul_wide(&w2_squared.mul(&w2)), &w3.square().mul_wide(&w3), lazy);
            Self { first: [w2, w3, w4, w5], inverse: None, lazy }
        })
    }

    /// The block with centre −1, 0 or 1.
    pub fn start(&self, centre: isize) -> Block<F> {
        let context = self.first.context();
        outlined!(
            &self.first,
            Block(core::array::from_fn(|i| {
                let n = centre + i as isize - 3;
                let term = [F::zero(context), F::one(context)]
                    .into_iter()
                    .chain(self.first)
                    .nth(n.unsigned_abs())
                    .expect("|n| is at most 5");
                if n < 0 { term.neg() } else { term }
            }))
        )
    }

    /// Sets each term to S_a·P_b − S_b·P_a, given [S_a, P_b, S_b, P_a]. 2M each.
    #[inline(never)]
    pub fn cross<'a>(&self, terms: &mut [F], operands: &dyn Fn(usize) -> [&'a F; 4], scratch: &F::Wide)
    where
        F: 'a,
    {
        let mut wide = [*scratch; 16];
        multiply_into(&mut wide[..2 * terms.len()], &|i| {
            Product(operands(i / 2)[i % 2 * 2], operands(i / 2)[i % 2 * 2 + 1])
        });
        zip(terms, wide.chunks(2)).for_each(|(term, pair)| *term = difference(&pair[0], &pair[1], self.lazy));
    }

    /// Divides every other term, from the first, by W(2).
    #[inline(never)]
    pub fn divide_even(&self, terms: &mut [F], scratch: &F::Wide) {
        let Some(inverse) = &self.inverse else { return };
        let mut wide = [*scratch; 4];
        multiply_into(&mut wide[..terms.len().div_ceil(2)], &|i| Product(&terms[2 * i], inverse));
        zip(terms.iter_mut().step_by(2), &wide)
            .for_each(|(term, wide)| *term = outlined!(wide, F::reduce_tidily(wide)));
    }
}

impl<F: Field> Moments<F> {
    pub fn operands(&self, [a, b]: [usize; 2]) -> [&F; 4] {
        [&self.squares[a], &self.products[b], &self.squares[b], &self.products[a]]
    }
}

impl<F: Field> Block<F> {
    /// The first `count` of each: 6 from a block of eight terms, and 5 from one of seven.
    #[inline(never)]
    pub fn moments(&self, count: usize, scratch: &F::Wide) -> Moments<F> {
        let (terms, mut wide) = (&self.0, [*scratch; 12]);
        multiply_into(&mut wide[..2 * count], &|i| {
            if i < count { Square(&terms[i + 1]) } else { Product(&terms[i - count], &terms[i - count + 2]) }
        });
        let mut moments = Moments { squares: [terms[0]; 6], products: [terms[0]; 6] };
        for (moment, wide) in zip(moments.squares[..count].iter_mut().chain(&mut moments.products[..count]), &wide) {
            *moment = outlined!(wide, F::reduce_tidily(wide));
        }
        moments
    }

    /// [i]S, by the paper's equation (4). Any common factor of the terms cancels. The point's ordinate is
    /// `ordinate`[0]/`ordinate`[1] times (W(i − 1)²W(i + 2) − W(i + 1)²W(i − 2))/W(i)³, and its abscissa is
    /// x − W(i − 1)W(i + 1)/(`scale`·W(i)²).
    #[inline(always)]
    pub fn point(&self, x: &F, scale: &F, ordinate: [&F; 2]) -> Projective<F> {
        outlined!(x, {
            let [_, before2, before, centre, after, after2, ..] = &self.0;
            let square = centre.square().mul(scale);
            let numerator = before.square().mul(after2).sub(&after.square().mul(before2));
            let common = centre.mul(ordinate[1]);
            [
                x.mul(&square).sub(&before.mul(after)).mul(&common),
                numerator.mul(ordinate[0]).mul(scale),
                square.mul(&common),
            ]
        })
    }
}

#[cfg(feature = "alloc")]
impl<F: Field> Constants<F> {
    /// Fills the terms from W(2i − 3 + first) on.
    pub fn fill(&self, terms: &mut [F], moments: &Moments<F>, first: usize, scratch: &F::Wide) {
        self.cross(terms, &|i| moments.operands(CROSSES[first + i]), scratch);
        self.divide_even(&mut terms[1 - first % 2..], scratch);
    }

    /// The block of eight terms with centre 2i + digit, for a public digit 0 or 1.
    pub fn step_eight(&self, moments: &Moments<F>, digit: usize, scratch: &F::Wide) -> Block<F> {
        let mut block = Block([moments.squares[0]; 8]);
        self.fill(&mut block.0, moments, digit, scratch);
        block
    }
}
