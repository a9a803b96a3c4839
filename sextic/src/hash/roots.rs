//! Squares, signs and square roots of fractions, all in constant time.

use super::suite::MAX_WORDS;
use crate::arch::Mask;
use crate::field::{Additive, Context, Field, FixedPrime, Fp, Residues, pow_vartime};
use crate::int;
use crate::tower::{conjugate, mul_by_base};

/// By Euler's criterion on the norm, so that any tower needs one power in F_p. Zero is a square.
pub(super) fn is_square<F: Field>(a: &F) -> Mask {
    let context = a.context();
    let norm = (1..F::degree(context)).fold(*a, |norm, _| norm.frobenius().mul(a));
    let words = &mut [0; MAX_WORDS][..F::word_count(context)];
    norm.store(words);
    let character = pow_vartime(&F::Prime::load(context, words), context.prime(), 1);
    !character.add(&F::Prime::one(context)).is_zero()
}

/// The RFC's `sgn0`: the parity of the first coefficient that is not zero.
fn sign<F: Field>(base: &dyn Residues, a: &F) -> Mask {
    let words = &mut [0; MAX_WORDS][..F::word_count(a.context())];
    a.store(words);
    base.export(words);
    words.rchunks(base.words()).fold(Mask::FALSE, |higher, c| Mask::from_low_bit(c[0]) | (int::is_zero(c) & higher))
}

/// Whichever of ±y has the sign of u.
pub(super) fn with_sign_of<F: Field>(base: &dyn Residues, u: &F, y: &F) -> F {
    F::select(sign(base, u) ^ sign(base, y), &y.neg(), y)
}

pub(super) trait RatioRoot: Field {
    /// A root of u/v if that is a square and else of Zu/v, and which it was. Z is no square, and v is not zero. If
    /// p ≡ 3 mod 4, `norm_root` is a root of −N(Z).
    fn ratio_root(u: &Self, v: &Self, z: &Self, norm_root: &[u64]) -> (Self, Mask);
}

fn ratio_root_by_inversion<F: Field>(u: &F, v: &F, z: &F) -> (F, Mask) {
    let ratio = u.mul(&v.invert());
    let is_square = is_square(&ratio);
    (F::select(is_square, &ratio, &ratio.mul(z)).sqrt().0, is_square)
}

/// t = v·(uv³)^((p−3)/4) for p ≡ 3 mod 4. Then x = tu is a root of ±u/v, and t is ±1/(xv), with the sign + for a square.
fn inverse_root<F: Field>(u: &F, v: &F) -> F {
    pow_vartime(&v.square().mul(v).mul(u), u.context().prime(), 2).mul(v)
}

impl<P: FixedPrime<N>, const N: usize> RatioRoot for Fp<P, N> {
    fn ratio_root(u: &Self, v: &Self, z: &Self, norm_root: &[u64]) -> (Self, Mask) {
        if P::MODULUS.two_adicity > 1 {
            return ratio_root_by_inversion(u, v, z);
        }
        let root = inverse_root(u, v).mul(u);
        let is_square = root.square().mul(v).equals(u);
        (Self::select(is_square, &root, &root.mul(&Self::load(u.context(), norm_root))), is_square)
    }
}

impl<P: FixedPrime<N>, const N: usize> RatioRoot for [Fp<P, N>; 2] {
    /// With u/v = (a + bi)/n and s² = a² + b², a root x + yi has 2nxy = b, and (a + s)/2n is x² or −y².
    /// Two powers in F_p, and no inversion.
    fn ratio_root(u: &Self, v: &Self, z: &Self, norm_root: &[u64]) -> (Self, Mask) {
        if !u[0].nonresidue_is_minus_one() {
            return ratio_root_by_inversion(u, v, z);
        }
        let norm = |[a, b]: &Self| a.square().add(&b.square());
        let (mut w, denominator) = (u.mul(&conjugate(v)), norm(v).double());
        let (mut s, is_square) = norm(&w).sqrt();
        w.assign_if(!is_square, &w.mul(z));
        s.assign_if(!is_square, &s.mul(&Fp::load(u.context(), norm_root)));
        let [a, b] = w;
        // If a + s vanishes then b = 0, and the other sign of s serves.
        let mut delta = a.add(&s);
        delta.assign_if(delta.is_zero(), &a.double());
        let [large, small] = mul_by_base(&[delta, b], &inverse_root(&delta, &denominator));
        let is_real = large.square().mul(&denominator).equals(&delta);
        (Self::select(is_real, &[large, small], &[small.neg(), large]), is_square)
    }
}
