//! Scalar multiplication by a net of rank 1. Every step is the same, so it takes constant time.

use super::block::{Block, CROSSES, Constants, Moments, operands};
use crate::backend::Mask;
use crate::backend::inlined::each_ref;
use crate::exponent::Law;
use crate::field::{Additive, Context, Field, MAX_PRIME_WORDS, pow_vartime, reduce_each};
use crate::group::{Affine, Projective, Weierstrass};
use crate::int;

/// How a step forms its eight differences of products.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    /// 16M.
    Basic,
    /// 13M and five halvings.
    Rao,
    /// 13M and three doublings. Every term comes out doubled, which changes no point.
    Cai,
}

/// The pairs (a, b) whose products A = (S_a − S_b)(P_a + P_b) and B = (S_a + S_b)(P_a − P_b) are both needed.
const BOTH: [[usize; 2]; 5] = [[0, 2], [1, 2], [2, 3], [3, 4], [3, 5]];

/// With D = S_a·P_b − S_b·P_a and G = S_a·P_a − S_b·P_b, A is G + D and B is G − D. The Gs telescope, so the three
/// remaining Ds need only their A. The products are five As, five Bs, and those three; the last result is the edge.
#[inline(always)]
fn combine<A: Additive>(products: &[A; 13], halve: bool, bit: Mask) -> [A; 8] {
    let d: [A; 5] =
        array!(|i| if halve { products[i].sub(&products[i + 5]).halve() } else { products[i].sub(&products[i + 5]) });
    let g: [A; 5] = array!(|i| if halve { products[i].sub(&d[i]) } else { products[i].add(&products[i + 5]) });
    let rest = |i: usize, sum: &A| if halve { products[i].sub(sum) } else { products[i].double().sub(sum) };
    let edge = A::select(bit, &g[4].sub(&g[3]), &g[0].sub(&g[1]));
    [d[0], d[1], rest(10, &g[1].add(&g[2])), d[2], rest(11, &g[2].add(&g[3])), d[3], d[4], rest(12, &edge)]
}

/// W(2i − 2), …, W(2i + 4) times W(2) where the index is even, then W(2i + 5) if the bit is set and W(2i − 3) if not.
#[inline(never)]
fn differences<F: Field>(constants: &Constants<F>, moments: &Moments<F>, bit: Mask, step: Step) -> [F; 8] {
    let (high, low) = (operands(moments, CROSSES[8]), operands(moments, CROSSES[0]));
    let edge: [F; 4] = array!(|i| F::select(bit, high[i], low[i]));
    // The other steps save products, which residues hardly pay for.
    if const { F::IN_RESIDUES } || step == Step::Basic {
        let mut terms = [edge[0]; 8];
        constants.crosses(&mut terms, &|i| if i < 7 { operands(moments, CROSSES[i + 1]) } else { each_ref(&edge) });
        return terms;
    }
    let wide = core::array::from_fn(|i| {
        let [sa, pb, sb, pa] = match i {
            0..10 => operands(moments, BOTH[i % 5]),
            10 | 11 => operands(moments, [i - 9, i - 7]),
            _ => each_ref(&edge),
        };
        if (5..10).contains(&i) { sa.add(sb).mul_wide(&pa.sub(pb)) } else { sa.sub(sb).mul_wide(&pa.add(pb)) }
    });
    if constants.lazy {
        reduce_each(&combine(&wide, step == Step::Rao, bit))
    } else {
        combine(&reduce_each(&wide), step == Step::Rao, bit)
    }
}

/// If p ≡ 2 mod 3, the cube root of an element: its power (2p − 1)/3.
fn cube_root<F: Field>(value: &F) -> Option<F> {
    let (context, mut exponent, mut remainder) = (value.context(), [0; MAX_PRIME_WORDS], 0);
    for (third, &word) in exponent.iter_mut().zip(context.prime()).rev() {
        let dividend = remainder << 64 | u128::from(word);
        (*third, remainder) = ((dividend / 3) as u64, dividend % 3);
    }
    (remainder == 2).then(|| pow_vartime(value, &exponent, 0).square().mul(value))
}

/// `point` times the scalar, in as many steps as r has bits.
#[inline(never)]
pub(crate) fn multiply<F: Field>(
    curve: &Weierstrass<'_, F>,
    point: &Affine<F>,
    scalar: &[u64],
    step: Step,
    lazy: bool,
) -> Projective<F> {
    let (context, [x, y]) = (curve.context, point);
    let mut constants = Constants::new(point, [&curve.data.a.value(context), &curve.data.b.value(context)], lazy);
    let (one, inverse) = (F::one(context), constants.first[0].invert());
    let (scale, ordinate) = match cube_root(&inverse) {
        // The net α^(n² − 1)·W(n) has W(2) = 1.
        Some(alpha) => {
            let (alpha2, [_, w3, w4, _]) = (alpha.square(), constants.first);
            let (alpha8, alpha15) = (alpha2.square().square(), inverse.square().square().mul(&inverse));
            constants.first[..3].copy_from_slice(&[one, w3.mul(&alpha8), w4.mul(&alpha15)]);
            (alpha2, [*y, one])
        }
        None => {
            constants.inverse = Some(inverse);
            (one, [one, y.scale(4)])
        }
    };
    let mut block = constants.start(0);
    for position in (0..curve.data.exponents.bits).rev() {
        let _phase = context.phase("net step", 1);
        let bit = Mask::from_low_bit(int::window(scalar, position, 1));
        let mut terms = differences(&constants, &block.moments(true), bit, step);
        constants.divide_even(&mut terms[..7]);
        block.0 = array!(|i| terms[(i + 7) % 8]);
        block.0.assign_if(bit, &terms);
    }
    Additive::select(y.is_zero(), &curve.identity(), &block.point(x, &scale, each_ref(&ordinate)))
}

/// W(n) itself, for n in two's complement.
#[cfg(feature = "dynamic")]
pub(crate) fn term<F: Field>(curve: &Weierstrass<'_, F>, point: &Affine<F>, n: &[u64]) -> F {
    let context = curve.context;
    let mut constants = Constants::new(point, [&curve.data.a.value(context), &curve.data.b.value(context)], true);
    constants.inverse = Some(constants.first[0].invert());
    let bit = |position| int::window(n, position, 1);
    let start = constants.start(-(bit(64 * n.len() - 1) as isize));
    let step = |block: Block<F>, position| constants.step_eight(&block.moments(true), bit(position) as usize);
    (0..64 * n.len()).rev().fold(start, step).0[3]
}
