//! The optimal ate pairing's Miller function on BN, BLS and KSS18 curves (Vercauteren), for any number of pairs.

use super::lines::{Argument, chord, tangent};
use super::{Family, OptimalAte, phase_names};
use crate::backend::inlined::each_ref;
use crate::exponent::Law;
use crate::field::{Additive, Context, Field};
use crate::group::{Affine, Projective, Weierstrass};
use crate::int::LoopDigits;
use crate::tower::{Sextic, Sparse, conjugate};

/// One move of a point of G2, starting from Q.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    Double,
    Add,
    Subtract,
    /// Adds ψ(Q), on BN curves.
    AddImage,
    /// Adds −ψ²(Q), on BN curves.
    SubtractSecondImage,
    /// On KSS18 curves, f_(3,Q)^p is the Miller function of ψ(Q). These give its two lines, and leave 3ψ(Q) to be added.
    ImageTangent,
    ImageChord,
}

impl Move {
    fn phase_names(self) -> [&'static str; 2] {
        phase_names(matches!(self, Self::Double | Self::ImageTangent))
    }
}

/// The moves between one squaring and the next, or those after the loop.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub moves: &'static [Move],
    pub is_closing: bool,
    /// Whether the loop's length is negative, and this is where that is made up for.
    pub negates: bool,
}

/// A point of G2 on its way through the loop.
pub(super) struct Walk<F> {
    q: Affine<F>,
    point: Projective<F>,
}

impl<F: Field> Walk<F> {
    pub fn new(q: &Affine<F>) -> Self {
        Self { q: *q, point: [q[0], q[1], F::one(q.context())] }
    }

    pub fn negate(&mut self) {
        self.point[1] = self.point[1].neg();
    }

    /// Makes the move, and hands over the coefficients of its line.
    #[inline(always)]
    pub fn advance<T>(&mut self, twist: &Weierstrass<'_, F>, step: Move, then: impl FnOnce(&[F; 3]) -> T) -> T {
        let [point, line] = &self.after(twist, step);
        self.point = *point;
        then(line)
    }

    #[inline(never)]
    fn after(&mut self, twist: &Weierstrass<'_, F>, step: Move) -> [[F; 3]; 2] {
        let _phase = twist.context.phase(step.phase_names()[0], 1);
        let minus = |[x, y]: &Affine<F>| [*x, y.neg()];
        let image = |q: &Affine<F>| twist.image(q).unwrap_or(*q);
        match step {
            Move::Double => tangent(twist, &self.point),
            Move::Add => chord(&self.point, &self.q),
            Move::Subtract => chord(&self.point, &minus(&self.q)),
            Move::AddImage => {
                self.q = image(&self.q);
                chord(&self.point, &self.q)
            }
            Move::SubtractSecondImage => chord(&self.point, &minus(&image(&self.q))),
            Move::ImageTangent => {
                self.q = image(&self.q);
                [self.point, tangent(twist, &Self::new(&self.q).point)[1]]
            }
            Move::ImageChord => {
                let [triple, line] = chord(&twist.double(&Self::new(&self.q).point), &self.q);
                self.q = Weierstrass::to_affine(&triple);
                [self.point, line]
            }
        }
    }
}

/// One pair of points, as the values of its lines in the order of the moves.
pub(crate) trait Lines<F: Field> {
    /// Whether y has the coefficient 1 in each.
    const ARE_MONIC: bool;

    fn next(&mut self, pairing: &OptimalAte<'_, F>, step: Move) -> Sparse<F>;
    fn negate(&mut self) {}
}

/// A pair whose lines are computed on the way.
pub(crate) struct Pair<F: Field> {
    argument: Argument<F>,
    walk: Walk<F>,
}

impl<F: Field> Pair<F> {
    pub fn new(p: &Affine<F::Prime>, q: &Affine<F>) -> Self {
        Self { argument: Argument::new(p, q[1].is_zero()), walk: Walk::new(q) }
    }
}

impl<F: Field> Lines<F> for Pair<F> {
    const ARE_MONIC: bool = false;

    #[inline(always)]
    fn next(&mut self, pairing: &OptimalAte<'_, F>, step: Move) -> Sparse<F> {
        self.walk.advance(&pairing.twist, step, |line| {
            let _phase = pairing.twist.context.phase(step.phase_names()[1], 1);
            self.argument.evaluate(each_ref(line), pairing.data.loops.multiplicative_twist)
        })
    }

    fn negate(&mut self) {
        self.walk.negate();
    }
}

impl<F: Field> OptimalAte<'_, F> {
    pub(super) fn for_each_stage(&self, visit: &mut dyn FnMut(Stage)) {
        let length = self.data.loops.optimal[0];
        for digit in LoopDigits::sparse(length.magnitude).below_top() {
            let moves: &[_] = match digit {
                0 => &[Move::Double],
                1 => &[Move::Double, Move::Add],
                _ => &[Move::Double, Move::Subtract],
            };
            visit(Stage { moves, is_closing: false, negates: false });
        }
        let moves: &[_] = match self.data.family {
            Family::Bls => &[],
            Family::Bn => &[Move::AddImage, Move::SubtractSecondImage],
            Family::Kss18 => &[Move::ImageTangent, Move::ImageChord, Move::Add],
        };
        visit(Stage { moves, is_closing: true, negates: length.negative });
    }

    /// The product of the pairs' Miller values, which share their squarings. Until the first line, that is `None`.
    #[inline(never)]
    pub fn miller_loop<L: Lines<F>>(&self, pairs: &mut [L]) -> Sextic<F> {
        let mut product = None::<Sextic<F>>;
        self.for_each_stage(&mut |stage| {
            if let Some(f) = product.as_mut().filter(|_| !stage.is_closing) {
                let _phase = self.twist.context.phase("squaring", 1);
                *f = f.square();
            }
            if stage.negates {
                product = product.as_ref().map(conjugate);
                pairs.iter_mut().for_each(L::negate);
            }
            self.multiply_lines(&mut product, pairs, stage.moves);
        });
        product.unwrap_or_else(|| self.target.identity())
    }

    /// Takes the lines two at a time, since their product is still sparse.
    #[inline(always)]
    fn multiply_lines<L: Lines<F>>(&self, product: &mut Option<Sextic<F>>, pairs: &mut [L], moves: &[Move]) {
        let count = pairs.len() * moves.len();
        let mut line = |i: usize| pairs[i / moves.len()].next(self, moves[i % moves.len()]);
        let phase = |i: usize| self.twist.context.phase(moves[i % moves.len()].phase_names()[1], 0);
        for i in (1..count).step_by(2) {
            let (first, second, _phase) = (line(i - 1), line(i), phase(i));
            match product {
                Some(f) if const { L::ARE_MONIC } => *f = first.times_both_monic(&second, f),
                Some(f) => *f = first.times_both(&second, f),
                None => *product = Some(first.times_sparse(&second)),
            }
        }
        if count % 2 == 1 {
            let (last, _phase) = (line(count - 1), phase(count - 1));
            match product {
                Some(f) => *f = last.times(f),
                None => *product = Some(last.dense()),
            }
        }
    }
}
