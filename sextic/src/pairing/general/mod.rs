//! Every pairing by every algorithm, on any curve. These are for research: their time may depend on the points.
//!
//! A pairing is a product of Miller functions f_(n,S)(X). A `Frame` fixes the field of S and the point X, and each
//! algorithm computes such a function in any frame.

mod boxall;
mod by_net;
mod classical;
mod frame;
mod plan;
mod sakemi;
pub(crate) mod steps;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use frame::{Fraction, Frame, Partial};
pub(crate) use plan::Plan;

use super::Loops;
use super::lines::Line;
use crate::field::{Additive, Field, pow_vartime};
use crate::group::{Affine, Weierstrass};
use crate::int::Signed;
use crate::net::difference;
use crate::net::rank_two::Scalars;
use crate::{PairAlgorithm, Pairing};

type Prime<A> = <<A as Ambient>::Twist as Field>::Prime;
pub(crate) type Points<A> = (Affine<Prime<A>>, Affine<<A as Ambient>::Twist>);

/// The fields of a pairing: F_(p^k) is that of G2 with a root w adjoined, or the same field if there is no twist.
pub(crate) trait Ambient: Sync + Sized {
    type Twist: Field;
    type Target: Field<Prime = Prime<Self>, Context = <Self::Twist as Additive>::Context>;
    const OVER_TWIST: Scalars<Self::Twist, Self::Target>;

    fn loops(&self) -> &Loops<'_>;
    fn twist(&self) -> &Weierstrass<'_, Self::Twist>;
    /// w, or 1.
    fn root(&self) -> Self::Target;
    /// The power p^(k/2), for even k.
    fn conjugate(f: &Self::Target) -> Self::Target;
    /// f times a line on a twist of that kind at a point of G1, up to what the final exponentiation removes, if there is a faster
    /// way than a full product.
    fn times_line(
        &self,
        f: &Self::Target,
        line: &Line<Self::Twist>,
        point: &Affine<Prime<Self>>,
        multiplicative: bool,
    ) -> Option<Self::Target>;
    /// f times the abscissa of a point of G1 on the twist, which is a multiple of one power of w.
    fn times_abscissa(&self, f: &Self::Target, abscissa: &Self::Target) -> Self::Target;
    fn final_exponentiation(&self, f: &Self::Target, exact: bool) -> Self::Target;
}

fn over_prime<K: Field>() -> Scalars<K::Prime, K> {
    Scalars {
        embed: |value| K::one(value.context()).mul_by_prime(value),
        scale: K::mul_by_prime,
        cross: |[k0, k1], [l0, l1], _| k0.mul_by_prime(l0).sub(&k1.mul_by_prime(l1)),
    }
}

fn over_itself<K: Field>() -> Scalars<K, K> {
    Scalars {
        embed: |value| *value,
        scale: |k, l| k.mul(l),
        cross: |[k0, k1], [l0, l1], lazy| difference(&k0.mul_wide(l0), &k1.mul_wide(l1), lazy),
    }
}

/// The isomorphism (x, y) ↦ (c²x, c³y) from the twist to the curve.
struct Untwist<'a, A: Ambient> {
    ambient: &'a A,
    c: A::Target,
    forward: [A::Target; 2],
    backward: [A::Target; 2],
}

impl<'a, A: Ambient> Untwist<'a, A> {
    #[inline(never)]
    fn new(ambient: &'a A) -> Self {
        let (root, powers) = (ambient.root(), |c: &A::Target| [c.square(), c.square().mul(c)]);
        let [c, inverse] =
            if ambient.loops().multiplicative_twist { [root.invert(), root] } else { [root, root.invert()] };
        Self { ambient, c, forward: powers(&c), backward: powers(&inverse) }
    }

    fn onto_curve(&self, q: &Affine<A::Twist>) -> Affine<A::Target> {
        [0, 1].map(|i| (A::OVER_TWIST.scale)(&self.forward[i], &q[i]))
    }

    fn frame<L: Field>(
        &self,
        scalars: Scalars<L, A::Target>,
        curve: [L; 2],
        at: Affine<A::Target>,
        plan: &Plan,
    ) -> Frame<'a, L, A::Target> {
        let conjugate = plan.can_eliminate.then_some(A::conjugate as fn(&_) -> _);
        Frame { scalars, curve, at, conjugate, times_line: None, times_abscissa: None }
    }

    fn g1_curve(&self) -> [Prime<A>; 2] {
        let g1 = self.ambient.loops().g1;
        [g1.a, g1.b].map(|constant| constant.value(self.c.context()))
    }

    /// For functions of a point of G1, at q.
    fn g1_frame(&self, q: &Affine<A::Twist>, plan: &Plan) -> Frame<'a, Prime<A>, A::Target> {
        let (ambient, q) = (self.ambient, *q);
        // The line's three terms are those of a line on the other kind of twist, with the two points' roles swapped.
        let times_line = move |f: &_, line: &Line<Prime<A>>| {
            let constant = A::Twist::one(q.context()).mul_by_prime(&line.constant);
            let swapped = Line { y: q[1], x: q[0], constant };
            ambient.times_line(f, &swapped, &[line.x, line.y], !ambient.loops().multiplicative_twist)
        };
        Frame {
            times_line: if ambient.loops().twist_degree == 6 { Some(Box::new(times_line)) } else { None },
            ..self.frame(over_prime(), self.g1_curve(), self.onto_curve(&q), plan)
        }
    }

    /// For functions on the twist, at p.
    fn twist_frame(&self, p: &Affine<Prime<A>>, plan: &Plan) -> Frame<'a, A::Twist, A::Target> {
        let (ambient, p) = (self.ambient, *p);
        let curve = [ambient.twist().data.a, ambient.twist().data.b].map(|constant| constant.value(p.context()));
        let frame = self.frame(A::OVER_TWIST, curve, [0, 1].map(|i| self.backward[i].mul_by_prime(&p[i])), plan);
        let abscissa = frame.at[0];
        Frame {
            times_line: Some(Box::new(move |f, line| {
                ambient.times_line(f, line, &p, ambient.loops().multiplicative_twist)
            })),
            times_abscissa: Some(Box::new(move |f| ambient.times_abscissa(f, &abscissa))),
            ..frame
        }
    }

    /// For functions of a point of G2 on the curve itself, at p.
    fn untwisted_frame(&self, p: &Affine<Prime<A>>, plan: &Plan) -> Frame<'a, A::Target, A::Target> {
        let embed = over_prime::<A::Target>().embed;
        self.frame(over_itself(), self.g1_curve().each_ref().map(embed), p.each_ref().map(embed), plan)
    }
}

/// f_(n,S)(X) and [n]S for each frame and its base S. With `shared`, one function may stand for the product of all.
/// With `NETS_ONLY`, no other algorithm is compiled for these fields.
#[inline(never)]
fn functions<L: Field, K: Field, const NETS_ONLY: bool>(
    frames: &[Frame<'_, L, K>],
    bases: &[Affine<L>],
    n: Signed<'_>,
    plan: &Plan,
    shared: bool,
) -> Vec<Partial<L, K>> {
    let each = |function: &dyn Fn(usize) -> Partial<L, K>| (0..bases.len()).map(function).collect();
    let magnitude = n.magnitude;
    let mut partials: Vec<_> = if crate::int::bit_length_vartime(magnitude) == 1 {
        each(&|i| Partial::of(&bases[i]))
    } else if NETS_ONLY || plan.net.is_some() {
        each(&|i| by_net::function(&frames[i], &bases[i], magnitude, plan))
    } else if let PairAlgorithm::Boxall | PairAlgorithm::BoxallGeneric = plan.algorithm {
        each(&|i| boxall::function(&frames[i], &bases[i], magnitude, plan))
    } else {
        classical::functions(frames, bases, magnitude, plan, shared)
    };
    if n.negative {
        partials.iter_mut().zip(frames).for_each(|(partial, frame)| *partial = frame.negated(*partial, plan));
    }
    partials
}

/// The function with divisor Σ cᵢ·(ψⁱQ) − (Σ cᵢψⁱQ), up to infinity, at P (Cai–Hu–Yao–Zhao, Theorems 2.1 and 4.2).
fn ate_functions<A: Ambient, L: Field, const NETS_ONLY: bool>(
    untwist: &Untwist<'_, A>,
    pairs: &[Points<A>],
    frames: &[Frame<'_, L, A::Target>],
    place: &dyn Fn(&Affine<A::Twist>) -> Affine<L>,
    (plan, shared): (&Plan, bool),
) -> Vec<Fraction<A::Target>> {
    let (loops, twist) = (untwist.ambient.loops(), untwist.ambient.twist());
    let coefficients = if plan.pairing == Pairing::Ate { core::slice::from_ref(&loops.ate) } else { loops.optimal };
    let mut images: Vec<_> = pairs.iter().map(|pair| pair.1).collect();
    let mut totals: Vec<Partial<L, A::Target>> = vec![Partial::NOTHING; pairs.len()];
    for (i, &coefficient) in coefficients.iter().enumerate() {
        if i > 0 {
            images.iter_mut().for_each(|image| *image = twist.image(image).unwrap_or(*image));
        }
        if coefficient.magnitude.iter().any(|&word| word != 0) {
            let parts = functions::<_, _, NETS_ONLY>(
                frames,
                &images.iter().map(place).collect::<Vec<_>>(),
                coefficient,
                plan,
                shared,
            );
            for ((total, part), frame) in totals.iter_mut().zip(&parts).zip(frames) {
                *total = frame.join(total, part, plan);
            }
        }
    }
    totals.into_iter().map(|total| total.value).collect()
}

/// One fraction for each pair, none of whose points is the identity.
fn fractions<A: Ambient>(ambient: &A, pairs: &[Points<A>], plan: &Plan, shared: bool) -> Vec<Fraction<A::Target>> {
    let (untwist, loops) = (Untwist::new(ambient), ambient.loops());
    let (ps, qs): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
    let g1_frames = || qs.iter().map(|q| untwist.g1_frame(q, plan)).collect::<Vec<_>>();
    let twist_frames = || ps.iter().map(|p| untwist.twist_frame(p, plan)).collect::<Vec<_>>();
    let of_g1 =
        |n| functions::<_, _, false>(&g1_frames(), &ps, n, plan, shared).into_iter().map(|partial| partial.value);
    match (plan.pairing, loops.twisted) {
        (Pairing::TwistedAte, Some([_, seed])) if plan.algorithm == PairAlgorithm::Sakemi => {
            g1_frames().iter().zip(&ps).map(|(frame, p)| sakemi::function(frame, p, seed, plan)).collect()
        }
        (Pairing::TwistedAte, Some([length, _])) => of_g1(length).collect(),
        (Pairing::Tate, _) => of_g1(loops.r).collect(),
        (Pairing::Weil, _) => {
            // (−1)^r·f_(r,P)(Q)/f_(r,Q)(P). A function with a pole of order r is c^r times its twin on the twist.
            let factor = Fraction::whole(pow_vartime(&untwist.c, loops.r.magnitude, 0).neg());
            let of_g2 = functions::<_, _, false>(&twist_frames(), &qs, loops.r, plan, shared);
            of_g1(loops.r).zip(of_g2).map(|(above, below)| above.times(&below.value.times(&factor).inverse())).collect()
        }
        // Only the named nets leave the twist, and they never run on residues.
        _ if const { !A::Twist::IN_RESIDUES } && plan.net.is_some_and(|net| !net.on_twist) => {
            let frames: Vec<_> = ps.iter().map(|p| untwist.untwisted_frame(p, plan)).collect();
            ate_functions::<_, _, true>(&untwist, pairs, &frames, &|q| untwist.onto_curve(q), (plan, shared))
        }
        _ => ate_functions::<_, _, false>(&untwist, pairs, &twist_frames(), &|q| *q, (plan, shared)),
    }
}

fn is_trivial<A: Ambient>((p, q): &Points<A>) -> bool {
    (p[1].is_zero() | q[1].is_zero()).reveal()
}

/// Each pair's value before the final exponentiation.
#[inline(never)]
pub(crate) fn miller_values<A: Ambient>(ambient: &A, pairs: &[Points<A>], plan: &Plan) -> Vec<A::Target> {
    let proper: Vec<_> = pairs.iter().copied().filter(|pair| !is_trivial::<A>(pair)).collect();
    let (mut fractions, context) = (fractions(ambient, &proper, plan, false).into_iter(), ambient.twist().context);
    let conjugate = plan.can_eliminate.then_some(A::conjugate as fn(&_) -> _);
    pairs
        .iter()
        .map(|pair| {
            if is_trivial::<A>(pair) { None } else { fractions.next() }
                .unwrap_or(Fraction::ONE)
                .value(context, conjugate)
        })
        .collect()
}

/// The product of those values.
#[inline(never)]
pub(crate) fn miller_product<A: Ambient>(ambient: &A, pairs: &[Points<A>], plan: &Plan) -> A::Target {
    let proper: Vec<_> = pairs.iter().copied().filter(|pair| !is_trivial::<A>(pair)).collect();
    let product =
        fractions(ambient, &proper, plan, true).iter().fold(Fraction::ONE, |product, fraction| product.times(fraction));
    product.value(ambient.twist().context, plan.can_eliminate.then_some(A::conjugate))
}

/// The pairing from such a value.
pub(crate) fn finish<A: Ambient>(ambient: &A, value: &A::Target, plan: &Plan) -> A::Target {
    if plan.has_final_exponentiation { ambient.final_exponentiation(value, plan.exact) } else { *value }
}

/// W(n) and W(n, 1) of the net of (P, Q), or of (Q, P), on the curve itself, for n in two's complement.
#[cfg(feature = "dynamic")]
pub(crate) fn net_terms<A: Ambient>(ambient: &A, (p, q): &Points<A>, of_g2: bool, n: &[u64]) -> [A::Target; 2] {
    use crate::net::rank_two::{Net, Shape};
    let (untwist, embed, scalars) = (Untwist::new(ambient), over_prime::<A::Target>().embed, over_itself());
    let (p, q, curve) = (p.each_ref().map(embed), untwist.onto_curve(q), untwist.g1_curve().each_ref().map(embed));
    let ([s, x], bit) = (if of_g2 { [q, p] } else { [p, q] }, |position| crate::int::window(n, position, 1) as i8);
    let mut net = Net::new(&scalars, curve.each_ref(), &s, &x, -isize::from(bit(64 * n.len() - 1)), Shape::Eight, true);
    (0..64 * n.len()).rev().for_each(|position| net.step(bit(position)));
    [*net.centre().0, *net.centre().1]
}
