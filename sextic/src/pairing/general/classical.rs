//! Miller's loop, with or without its vertical lines, in Jacobian or affine coordinates, for many pairs at once.

use alloc::vec;
use alloc::vec::Vec;

use super::Plan;
use super::frame::{Fraction, Frame, Partial};
use super::steps::{self, Walker};
use crate::field::{Context, Field};
use crate::group::Affine;
use crate::int::LoopDigits;
use crate::pairing::phase_names;
use crate::{PairAlgorithm, Pairing};

/// With `shared`, the first value is the product of all and the others are 1, so that the squarings are shared.
pub(super) fn functions<L: Field, K: Field>(
    frames: &[Frame<'_, L, K>],
    bases: &[Affine<L>],
    n: &[u64],
    plan: &Plan,
    shared: bool,
) -> Vec<Partial<L, K>> {
    run(frames, bases, n, plan, vec![Fraction::ONE; if shared { 1 } else { bases.len() }])
}

/// f′ⁿ·f_(n,S) for each starting value f′, of which there is one for each base or one for all.
#[inline(never)]
pub(super) fn run<L: Field, K: Field>(
    frames: &[Frame<'_, L, K>],
    bases: &[Affine<L>],
    n: &[u64],
    plan: &Plan,
    starts: Vec<Fraction<K>>,
) -> Vec<Partial<L, K>> {
    let Some(a) = frames.first().map(|frame| &frame.curve[0]) else { return Vec::new() };
    // A subtraction would need one more vertical. The loops on G1 stay binary, as the papers that compare them have it.
    let is_signed = !plan.keeps_verticals && matches!(plan.pairing, Pairing::OptimalAte | Pairing::Ate);
    let digits = if is_signed { LoopDigits::sparse(n) } else { LoopDigits::binary(n) };
    let (is_affine, nonzero_a) =
        (plan.algorithm == PairAlgorithm::MillerAffine, Some(a).filter(|a| !a.is_zero().reveal()));
    let negatives: Vec<Affine<L>> = bases.iter().map(|[x, y]| [*x, y.neg()]).collect();
    let (mut points, mut walkers): (Vec<_>, Vec<_>) = bases.iter().map(|base| (Some(*base), Walker::new(base))).unzip();
    let mut values = starts.clone();

    let mut step = |values: &mut [Fraction<K>], others: Option<&[Affine<L>]>| {
        let ([step_name, line_name], count) = (phase_names(others.is_none()), values.len());
        let phase = a.context().phase(step_name, bases.len());
        let walk = |(i, walker): (usize, &mut Walker<L>)| match others {
            Some(others) => walker.add(nonzero_a, &others[i]),
            None => walker.double(nonzero_a),
        };
        let crossings = if is_affine {
            steps::affine(a, &mut points, others)
        } else {
            walkers.iter_mut().enumerate().map(walk).collect()
        };
        drop(phase);
        let _phase = a.context().phase(line_name, bases.len());
        for (i, crossing) in crossings.iter().enumerate() {
            let sum = if is_affine { points[i].as_ref().map(|[x, _]| (x, None)) } else { walkers[i].abscissa() };
            frames[i].apply(&mut values[i % count], crossing, sum, plan);
        }
    };
    for digit in digits.below_top() {
        values.iter_mut().for_each(Fraction::square);
        step(&mut values, None);
        if digit != 0 {
            step(&mut values, Some(if digit > 0 { bases } else { &negatives }));
            values.iter_mut().zip(&starts).for_each(|(value, start)| *value = value.times(start));
        }
    }
    let point = |i: usize| if is_affine { points[i] } else { walkers[i].to_affine() };
    (0..bases.len())
        .map(|i| Partial { value: values.get(i).copied().unwrap_or(Fraction::ONE), point: point(i) })
        .collect()
}
