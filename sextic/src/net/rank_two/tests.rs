//! Theorem 3.1, on rescaling. Every step is homogeneous, so it holds on any block, of a net or not.

use super::*;
use crate::api::sealed::BuiltIn;
use crate::group::Weierstrass;

type Fp = <crate::Bn254 as BuiltIn>::Scalar;

const SCALARS: Scalars<Fp, Fp> = Scalars {
    embed: |value| *value,
    scale: |k, l| k.mul(l),
    cross: |[k0, k1], [l0, l1], _| k0.mul(l0).sub(&k1.mul(l1)),
};

fn are_multiples(terms: &[Fp], factor: &Fp, scaled: &[Fp]) -> bool {
    terms.iter().zip(scaled).all(|(term, scaled)| term.mul(factor).equals(scaled).reveal() && !term.is_zero().reveal())
}

#[test]
fn scaling_the_vectors_scales_the_next_ones_and_keeps_the_point() {
    let one = Fp::one(Default::default());
    let mut state = one.scale(5);
    let mut random = || {
        state = state.square().mul(&state).add(&one).invert();
        state
    };
    let steps = [(Shape::Eight, 0), (Shape::Eight, 1), (Shape::Seven, 0), (Shape::Seven, 1), (Shape::Seven, -1)];
    for ((shape, digit), lazy) in steps.into_iter().cycle().zip([false, true].repeat(10)) {
        let [a, b, x1, y1, x2, y2, alpha, beta] = core::array::from_fn(|_| random());
        let (first, second): ([Fp; 8], [Fp; 3]) =
            (core::array::from_fn(|_| random()), core::array::from_fn(|_| random()));
        let [net, scaled] = [[one, one], [alpha, beta]].map(|[alpha, beta]| {
            let mut net = Net::new(&SCALARS, [&a, &b], &[x1, y1], &[x2, y2], 1, shape, lazy);
            (net.first, net.second) = (Block(first.map(|term| term.mul(&alpha))), second.map(|term| term.mul(&beta)));
            net.step(digit);
            net
        });
        assert!(are_multiples(&net.first.0[..7], &alpha.square().square(), &scaled.first.0));
        assert!(are_multiples(&net.second, &alpha.mul(&beta).square(), &scaled.second));
        assert!(Weierstrass::equal(&net.multiple(), &scaled.multiple()).reveal());
    }
}
