//! Miller's function from an elliptic net: in the net of (S, −X), f_(n,S)(X) = ±W(n)/W(n, 1).

use super::Plan;
use super::frame::{Fraction, Frame, Partial};
use crate::field::Field;
use crate::group::{Affine, Weierstrass};
use crate::int::LoopDigits;
use crate::net::rank_two::{Net, Shape};

#[inline(never)]
pub(super) fn function<L: Field, K: Field>(
    frame: &Frame<'_, L, K>,
    base: &Affine<L>,
    n: &[u64],
    plan: &Plan,
) -> Partial<L, K> {
    let options = plan.net.expect("the algorithm is a net");
    let mut net = Net::new(
        &frame.scalars,
        frame.curve.each_ref(),
        base,
        &[frame.at[0], frame.at[1].neg()],
        1,
        options.shape,
        options.lazy,
    );
    // W(−1, 1) = x_S − x_X, which is cheap to multiply by where x_X is.
    let times_difference;
    if let Some(times_abscissa) = frame.times_abscissa.as_ref().filter(|_| options.defers) {
        times_difference = |term: &K| (frame.scalars.scale)(term, &base[0]).sub(&times_abscissa(term));
        net.defer_difference(&times_difference);
    }
    let digits = if options.shape == Shape::Eight { LoopDigits::binary(n) } else { LoopDigits::sparse(n) };
    digits.below_top().for_each(|digit| net.step(digit));

    let ((first, second), multiple) = (net.centre(), net.multiple());
    let above = (!plan.ignores_scale).then(|| (frame.scalars.embed)(first));
    let point = (!first.is_zero().reveal()).then(|| Weierstrass::to_affine(&multiple));
    Partial { value: Fraction { above, below: Some(*second) }, point }
}
