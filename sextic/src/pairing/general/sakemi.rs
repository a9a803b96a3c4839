//! The twisted ate pairing's Miller function from three loops over the seed (Sakemi–Kato–Nogami–Morikawa, "An
//! Improvement of Twisted Ate Pairing Using Integer Variable with Small Hamming Weight").

use alloc::vec;
use core::slice::from_ref;

use super::frame::{Fraction, Frame, Partial};
use super::{Plan, classical};
use crate::field::Field;
use crate::group::Affine;
use crate::int::Signed;

/// f_s for s = 36x³ + 18x² + 6x + 1 = 6(3(2x³ + x²) + x) + 1.
#[inline(never)]
pub(super) fn function<L: Field, K: Field>(
    frame: &Frame<'_, L, K>,
    base: &Affine<L>,
    seed: Signed<'_>,
    plan: &Plan,
) -> Fraction<K> {
    // f_(mx,S) = f_(m,S)^x·f_(x,[m]S), which is one loop that starts from f_m.
    let times_seed = |partial: &Partial<L, K>| {
        let point = partial.point.expect("r divides no power of the seed");
        let multiple = classical::run(from_ref(frame), &[point], seed.magnitude, plan, vec![partial.value]).remove(0);
        let signed = if seed.negative { frame.negated(multiple, plan) } else { multiple };
        // A denominator would be squared all through the next loop.
        Partial { value: Fraction::whole(signed.value.value(frame.at[0].context(), frame.conjugate)), ..signed }
    };
    let join = |a: &Partial<L, K>, b: &Partial<L, K>| frame.join(a, b, plan);
    let triple = |a: &Partial<L, K>| join(&join(a, a), a);

    let one = Partial::of(base);
    let x = times_seed(&one);
    let x2 = times_seed(&x);
    let x3 = times_seed(&x2);
    let half = triple(&join(&triple(&join(&join(&x3, &x3), &x2)), &x));
    join(&join(&half, &half), &one).value
}
