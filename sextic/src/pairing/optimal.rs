//! The optimal ate pairing's Miller function on BN, BLS and KSS18 curves (Vercauteren), for any number of pairs.

use super::lines::{Argument, Line, chord, tangent};
use super::{Family, Setting, phase_names};
use crate::curve::{Affine, Projective, Weierstrass};
use crate::exponent::Law;
use crate::field::{Additive, Context, Field};
use crate::int::LoopDigits;
use crate::tower::{Sextic, Sparse, conjugate};

/// One move of a point of G2, starting from Q.
#[derive(Clone, Copy)]
enum Step {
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

impl Step {
    fn phase_names(self) -> [&'static str; 2] {
        phase_names(matches!(self, Self::Double | Self::ImageTangent))
    }
}

/// A point of G2 on its way through the loop.
pub(crate) struct Walk<F> {
    q: Affine<F>,
    point: Projective<F>,
}

/// Where a pair's lines come from.
pub(crate) enum Lines<'a, F> {
    Computed(Walk<F>),
    Stored(core::slice::Iter<'a, Line<F>>),
}

pub(crate) struct Pair<'a, F: Field> {
    argument: Argument<F>,
    lines: Lines<'a, F>,
}

impl<'a, F: Field> Pair<'a, F> {
    pub fn new(p: &Affine<F::Prime>, q: &Affine<F>) -> Self {
        Self { argument: Argument::new(p, q[1].is_zero()), lines: Lines::Computed(Walk::new(q)) }
    }

    #[cfg(feature = "alloc")]
    pub fn prepared(p: &Affine<F::Prime>, q: &'a Prepared<F>) -> Self {
        Self { argument: Argument::new(p, q.is_identity), lines: Lines::Stored(q.lines.iter()) }
    }
}

impl<F: Field> Walk<F> {
    fn new(q: &Affine<F>) -> Self {
        Self { q: *q, point: [q[0], q[1], F::one(q.context())] }
    }

    #[inline(never)]
    fn advance(&mut self, twist: &Weierstrass<'_, F>, step: Step) -> Line<F> {
        let _phase = twist.context.phase(step.phase_names()[0], 1);
        let minus = |[x, y]: &Affine<F>| [*x, y.neg()];
        let image = |q: &Affine<F>| twist.image(q).unwrap_or(*q);
        match step {
            Step::Double => tangent(twist, &mut self.point),
            Step::Add => chord(&mut self.point, &self.q),
            Step::Subtract => chord(&mut self.point, &minus(&self.q)),
            Step::AddImage => {
                self.q = image(&self.q);
                chord(&mut self.point, &self.q)
            }
            Step::SubtractSecondImage => chord(&mut self.point, &minus(&image(&self.q))),
            Step::ImageTangent => {
                self.q = image(&self.q);
                tangent(twist, &mut Self::new(&self.q).point)
            }
            Step::ImageChord => {
                let mut multiple = twist.double(&Self::new(&self.q).point);
                let line = chord(&mut multiple, &self.q);
                self.q = Weierstrass::to_affine(&multiple);
                line
            }
        }
    }
}

impl<F: Field> Setting<'_, F> {
    /// Calls `visit` with the steps between one squaring and the next, and at last with the closing steps.
    fn for_each_round(&self, visit: &mut dyn FnMut(Round)) {
        for digit in LoopDigits::sparse(self.data.loops.optimal[0].magnitude).below_top() {
            visit(Round::Loop(match digit {
                0 => &[Step::Double],
                1 => &[Step::Double, Step::Add],
                _ => &[Step::Double, Step::Subtract],
            }));
        }
        visit(Round::Closing(match self.data.family {
            Family::Bls => &[],
            Family::Bn => &[Step::AddImage, Step::SubtractSecondImage],
            Family::Kss18 => &[Step::ImageTangent, Step::ImageChord, Step::Add],
        }));
    }

    /// The product of the pairs' Miller values, which share their squarings. Lines are multiplied two at a time first.
    pub fn miller_loop(&self, pairs: &mut [Pair<'_, F>]) -> Sextic<F> {
        let (mut f, context) = (None::<Sextic<F>>, self.twist.context);
        self.for_each_round(&mut |round| {
            let (Round::Loop(steps) | Round::Closing(steps)) = round;
            let negate = matches!(round, Round::Closing(_)) && self.data.loops.optimal[0].negative;
            match (&mut f, round) {
                (Some(f), Round::Loop(_)) => {
                    let _phase = context.phase("squaring", 1);
                    *f = f.square();
                }
                (Some(f), _) if negate => *f = conjugate(f),
                _ => (),
            }
            let mut waiting: Option<Sparse<F>> = None;
            for pair in &mut *pairs {
                if let (true, Lines::Computed(walk)) = (negate, &mut pair.lines) {
                    walk.point = self.twist.neg(&walk.point);
                }
                for &step in steps {
                    let computed;
                    let line = match &mut pair.lines {
                        Lines::Computed(walk) => {
                            computed = walk.advance(&self.twist, step);
                            &computed
                        }
                        Lines::Stored(lines) => lines.next().expect("lines were stored for the same steps"),
                    };
                    let _phase = context.phase(step.phase_names()[1], 1);
                    let value = pair.argument.evaluate(line, self.data.loops.multiplicative_twist);
                    match (waiting.take(), &mut f) {
                        (None, _) => waiting = Some(value),
                        (Some(first), Some(f)) => *f = f.mul(&first.times_sparse(&value)),
                        (Some(first), None) => f = Some(first.times_sparse(&value)),
                    }
                }
            }
            let _phase = steps.last().map(|step| context.phase(step.phase_names()[1], 0));
            match (&waiting, &mut f) {
                (Some(value), Some(f)) => *f = value.times(f),
                (Some(value), None) => f = Some(value.dense()),
                (None, _) => (),
            }
        });
        f.unwrap_or_else(|| self.target.identity())
    }

    #[cfg(feature = "alloc")]
    pub fn prepare(&self, q: &Affine<F>) -> Prepared<F> {
        let mut count = 0;
        self.for_each_round(&mut |(Round::Loop(steps) | Round::Closing(steps))| count += steps.len());
        let (mut walk, mut lines) = (Walk::new(q), crate::wiped::Wiped(alloc::vec::Vec::with_capacity(count)));
        self.for_each_round(&mut |round| {
            let (Round::Loop(steps) | Round::Closing(steps)) = round;
            if matches!(round, Round::Closing(_)) && self.data.loops.optimal[0].negative {
                walk.point = self.twist.neg(&walk.point);
            }
            lines.extend(steps.iter().map(|&step| walk.advance(&self.twist, step)));
        });
        Prepared { lines, is_identity: q[1].is_zero() }
    }
}

#[derive(Clone, Copy)]
enum Round {
    Loop(&'static [Step]),
    Closing(&'static [Step]),
}

/// Every line of a point of G2.
#[cfg(feature = "alloc")]
pub(crate) struct Prepared<F> {
    lines: crate::wiped::Wiped<Line<F>>,
    is_identity: crate::arch::Mask,
}
