//! The optimal ate pairing's Miller function on BN, BLS and KSS18 curves (Vercauteren), for any number of pairs.

use super::lines::{Argument, chord, double_and_evaluate, evaluate, tangent};
use super::{Family, OptimalAte, phase_names};
use crate::exponent::Law;
use crate::field::{Additive, Context, Field, load_each};
use crate::group::{Affine, Weierstrass};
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
    /// The point that it has reached, and the last line.
    state: [[F; 3]; 2],
}

impl<F: Field> Walk<F> {
    pub fn new(q: &Affine<F>) -> Self {
        Self { q: *q, state: [[q[0], q[1], F::one(q.context())]; 2] }
    }

    pub fn negate(&mut self) {
        self.state[0][1] = self.state[0][1].neg();
    }

    /// Makes the move, and gives the coefficients of its line.
    #[inline(never)]
    pub fn advance(&mut self, twist: &Weierstrass<'_, F>, step: Move) -> &mut [F; 3] {
        let (point, _phase) = (&self.state[0], twist.context.phase(step.phase_names()[0], 1));
        let minus = |[x, y]: &Affine<F>| [*x, y.neg()];
        let image = |q: &Affine<F>| twist.image(q).unwrap_or(*q);
        self.state = match step {
            Move::Double => tangent(twist, point),
            Move::Add => chord(point, &self.q),
            Move::Subtract => chord(point, &minus(&self.q)),
            Move::AddImage => {
                self.q = image(&self.q);
                chord(point, &self.q)
            }
            Move::SubtractSecondImage => chord(point, &minus(&image(&self.q))),
            Move::ImageTangent => {
                self.q = image(&self.q);
                [*point, tangent(twist, &Self::new(&self.q).state[0])[1]]
            }
            Move::ImageChord => {
                let [triple, line] = chord(&twist.double(&Self::new(&self.q).state[0]), &self.q);
                self.q = Weierstrass::to_affine(&triple);
                [*point, line]
            }
        };
        &mut self.state[1]
    }
}

/// One pair of points, as the values of its lines in the order of the moves.
pub(crate) trait Lines<F: Field> {
    /// Whether y has the coefficient 1 in each.
    const ARE_MONIC: bool;

    fn advance(&mut self, pairing: &OptimalAte<'_, F>, step: Move);
    /// The coefficients of the last line's value.
    fn value(&self) -> &[F; 3];
    fn negate(&mut self) {}
}

/// A pair whose lines are computed on the way.
pub(crate) struct Pair<F: Field> {
    argument: Argument<F>,
    walk: Walk<F>,
}

impl<F: Field> OptimalAte<'_, F> {
    /// If either point is the identity, the lines of the generator are evaluated at (0, 1) instead. Their values are then
    /// not zero, and lie in the subfield F[w³], which the final exponentiation removes.
    #[inline(never)]
    pub fn new_pair(&self, [x, y]: &Affine<F::Prime>, q: &Affine<F>) -> Pair<F> {
        let (context, is_trivial) = (self.twist.context, y.is_zero() | q[1].is_zero());
        Pair {
            argument: Additive::select(is_trivial, &[Field::one(context), Additive::zero(context)], &[*y, x.neg()]),
            walk: Walk::new(&Additive::select(is_trivial, &load_each(context, self.twist.data.generator), q)),
        }
    }
}

impl<F: Field> Lines<F> for Pair<F> {
    const ARE_MONIC: bool = false;

    #[inline(always)]
    fn advance(&mut self, pairing: &OptimalAte<'_, F>, step: Move) {
        let (twist, multiplicative) = (&pairing.twist, pairing.data.loops.multiplicative_twist);
        if let Move::Double = step {
            return double_and_evaluate(twist, &mut self.walk.state, &self.argument, multiplicative);
        }
        let line = self.walk.advance(twist, step);
        let _phase = twist.context.phase(step.phase_names()[1], 1);
        evaluate(line, &self.argument, multiplicative);
    }

    #[inline(always)]
    fn value(&self) -> &[F; 3] {
        &self.walk.state[1]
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
                Field::square_repeatedly(core::slice::from_mut(f), 1);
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
        let (multiplicative, mut left_over) = (self.data.loops.multiplicative_twist, None);
        for (i, &step) in moves.iter().enumerate() {
            pairs.iter_mut().for_each(|pair| pair.advance(self, step));
            let (_phase, earlier) = (self.twist.context.phase(step.phase_names()[1], 0), left_over.take());
            let values = earlier.iter().chain(pairs.iter().map(L::value));
            let mut lines = values.map(|coefficients| Sparse { multiplicative, coefficients });
            while let Some(first) = lines.next() {
                match (lines.next(), &mut *product) {
                    (Some(second), Some(f)) if const { L::ARE_MONIC } => first.multiply_both_monic(&second, f),
                    (Some(second), Some(f)) => first.multiply_both(&second, f),
                    (Some(second), None) => *product = Some(first.times_sparse(&second)),
                    (None, _) if i + 1 < moves.len() => left_over = Some(*first.coefficients),
                    (None, Some(f)) => first.multiply(f),
                    (None, None) => *product = Some(first.dense()),
                }
            }
        }
    }
}
