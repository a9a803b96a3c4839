//! Miller's function without vertical lines (Boxall–El Mrabet–Laguillaumie–Le, "A Variant of Miller's Formula and
//! Algorithm").
//!
//! The loop holds f_n, or f_n times the vertical at [n]S. Multiplying by a line goes from the first form to the second,
//! and dividing by the line through the negated points goes back.

use super::Plan;
use super::frame::{Fraction, Frame, Partial, absorb};
use super::steps::{Crossing, Walker};
use crate::field::{Context, Field};
use crate::group::Affine;
use crate::int::LoopDigits;
use crate::pairing::lines::Line;
use crate::pairing::phase_names;

#[inline(never)]
pub(super) fn function<L: Field, K: Field>(
    frame: &Frame<'_, L, K>,
    base: &Affine<L>,
    n: &[u64],
    plan: &Plan,
) -> Partial<L, K> {
    let (digits, a) = (LoopDigits::binary(n), Some(&frame.curve[0]).filter(|a| !a.is_zero().reveal()));
    let (vertical, mut walker) = (frame.vertical(&base[0], None), Walker::new(base));
    // The line through −T and −S, over the vertical at S, is this plus the slope through T and S.
    let alpha = frame.at[1].add(&(frame.scalars.embed)(&base[1])).mul(&vertical.invert());
    // Each step changes the form, and the last must end in the first.
    let mut has_vertical = digits.below_top().map(|digit| 1 + digit as usize).sum::<usize>() % 2 == 1;
    let mut f = if has_vertical && plan.keeps_verticals { Fraction::whole(vertical) } else { Fraction::ONE };

    let mut step = |f: &mut Fraction<K>, is_doubling: bool| {
        let (context, [step_name, line_name]) = (base[0].context(), phase_names(is_doubling));
        let phase = context.phase(step_name, 1);
        let crossing = if is_doubling { walker.double(a) } else { walker.add(a, base) };
        drop(phase);
        let _phase = context.phase(line_name, 1);
        if !has_vertical {
            frame.apply(f, &crossing, None, plan);
        } else if let Crossing::Line(Line { y, x, constant }) = crossing {
            let divisor = if is_doubling {
                frame.line(&Line { y, x: x.neg(), constant: constant.neg() })
            } else {
                (frame.scalars.scale)(&alpha, &y).add(&(frame.scalars.embed)(&x))
            };
            match frame.conjugate.filter(|_| !plan.keeps_verticals) {
                Some(conjugate) => absorb(&mut f.above, &conjugate(&divisor)),
                None => absorb(&mut f.below, &divisor),
            }
            if !plan.ignores_scale {
                frame.rescale(&mut f.above, &y);
            }
        }
        has_vertical = !has_vertical;
    };
    for digit in digits.below_top() {
        f.square();
        step(&mut f, true);
        if digit == 1 {
            step(&mut f, false);
        }
    }
    Partial { value: f, point: walker.to_affine() }
}
