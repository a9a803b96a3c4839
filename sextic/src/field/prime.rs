//! F_p for a modulus fixed at compile time, in Montgomery form on 64-bit words.

use super::{Additive, Context, Field, SquareRoot, quadratic, sqrt_by_exponentiation};
use crate::backend::Mask;
use crate::backend::montgomery::{Modulus, Montgomery, Narrow, Wide, Words};
use crate::int;

/// A zero-sized name for a prime of N words.
pub(crate) trait FixedPrime<const N: usize>: Context + Default + 'static {
    const MODULUS: &'static Modulus<N>;
}

pub(crate) type Fp<P, const N: usize> = Montgomery<P, Narrow<N>>;

macro_rules! additive {
    ($words:ident) => {
        impl<P: FixedPrime<N>, const N: usize> Additive for Montgomery<P, $words<N>> {
            type Context = P;

            #[inline(always)]
            fn context(&self) -> P {
                P::default()
            }

            #[inline(always)]
            fn add(&self, other: &Self) -> Self {
                P::MODULUS.add_one(self, other)
            }

            #[inline(always)]
            fn sub(&self, other: &Self) -> Self {
                P::MODULUS.sub_one(self, other)
            }

            #[inline(always)]
            fn neg(&self) -> Self {
                Self::zeroed().sub(self)
            }

            fn halve(&self) -> Self {
                let mut half = *self;
                int::halve_modulo(half.words_mut(), &P::MODULUS.p);
                half
            }

            #[inline(always)]
            fn zero(_: P) -> Self {
                Self::zeroed()
            }

            #[inline(always)]
            fn assign_if(&mut self, mask: Mask, other: &Self) {
                int::assign_if(mask, self.words_mut(), other.words());
            }

            #[inline(always)]
            fn add_each<const D: usize>(a: &[Self; D], b: &[Self; D]) -> [Self; D] {
                P::MODULUS.add(a, b)
            }

            #[inline(always)]
            fn sub_each<const D: usize>(a: &[Self; D], b: &[Self; D]) -> [Self; D] {
                P::MODULUS.sub(a, b)
            }
        }
    };
}

additive!(Narrow);
additive!(Wide);

impl<P: FixedPrime<N>, const N: usize> Field for Fp<P, N> {
    type Prime = Self;
    type Wide = Montgomery<P, Wide<N>>;

    #[inline(always)]
    fn one(_: P) -> Self {
        Self::new(P::MODULUS.one)
    }

    #[inline(always)]
    fn load(_: P, words: &[u64]) -> Self {
        Self::new(array!(|i| words[i]))
    }

    #[inline(always)]
    fn store(&self, words: &mut [u64]) {
        words.copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn is_zero(&self) -> Mask {
        int::is_zero(&self.0)
    }

    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Self::Wide {
        P::MODULUS.mul_wide(&self.0, &other.0)
    }

    #[inline(always)]
    fn square_wide(&self) -> Self::Wide {
        P::MODULUS.square_wide(&self.0)
    }

    #[inline(always)]
    fn reduce(wide: &Self::Wide) -> Self {
        P::MODULUS.reduce(&wide.0)
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        if const { P::MODULUS.has_spare_bit() } {
            P::MODULUS.mul_fused(&self.0, &other.0)
        } else {
            Self::reduce(&self.mul_wide(other))
        }
    }

    /// On few words, the products that a square saves are worth less than a second call.
    #[inline(always)]
    fn square(&self) -> Self {
        if const { N <= 4 } { self.mul(self) } else { Self::reduce(&self.square_wide()) }
    }

    #[inline(always)]
    fn square_repeatedly(values: &mut [Self], times: usize) {
        P::MODULUS.square_repeatedly(values, times);
    }

    /// Karatsuba on integers, whose middle term cannot go negative and so needs no correction.
    #[inline(always)]
    fn quadratic_product(a: &[Self; 2], b: &[Self; 2]) -> [Self::Wide; 2] {
        if !const { P::MODULUS.has_two_spare_bits() } {
            return quadratic::product(a, b);
        }
        let ([a0, a1], [b0, b1], modulus) = (a, b, P::MODULUS);
        let low = a0.mul_wide(b0);
        let high = a1.mul_wide(b1);
        let cross: Self::Wide = modulus.mul_wide(&modulus.add_exact(&a0.0, &a1.0), &modulus.add_exact(&b0.0, &b1.0));
        [low.add_nonresidue_times(&high), modulus.sub_both_exact(&cross.0, &low.0, &high.0)]
    }

    #[inline(always)]
    fn quadratic_square(a: &Self, b: &Self) -> [Self::Wide; 2] {
        if !(const { P::MODULUS.has_two_spare_bits() } && a.nonresidue_is_minus_one()) {
            return quadratic::square(a, b);
        }
        let modulus = P::MODULUS;
        [
            modulus.mul_wide(&modulus.add_exact(&a.0, &b.0), &a.sub(b).0),
            modulus.mul_wide(&modulus.add_exact(&a.0, &a.0), &b.0),
        ]
    }

    #[inline(always)]
    fn fused_quadratic_product(a: &[Self; 2], b: &[Self; 2], unfused: impl FnOnce() -> [Self; 2]) -> [Self; 2] {
        if const { P::MODULUS.has_complex_kernel() } && a[0].nonresidue_is_minus_one() {
            P::MODULUS.mul_complex(a, b)
        } else {
            unfused()
        }
    }

    #[inline(always)]
    fn fused_quadratic_square([a, b]: &[Self; 2], unfused: impl FnOnce() -> [Self; 2]) -> [Self; 2] {
        if !(const { P::MODULUS.has_two_spare_bits() } && a.nonresidue_is_minus_one()) {
            return unfused();
        }
        let modulus = P::MODULUS;
        let (sum, difference, double) = (modulus.add_exact(&a.0, &b.0), a.sub(b), modulus.add_exact(&a.0, &a.0));
        array!(|i| if i == 0 { modulus.mul_fused(&sum, &difference.0) } else { modulus.mul_fused(&double, &b.0) })
    }

    #[inline(always)]
    fn mul_by_prime(&self, factor: &Self) -> Self {
        self.mul(factor)
    }

    #[inline(never)]
    fn invert(&self) -> Self {
        let mut inverse = *self;
        super::Modular::invert(P::MODULUS, &mut inverse.0);
        inverse
    }
}

impl<P: FixedPrime<N>, const N: usize> SquareRoot for Fp<P, N> {
    #[inline(never)]
    fn sqrt(&self) -> (Self, Mask) {
        sqrt_by_exponentiation(self, &P::MODULUS.p, P::MODULUS.two_adicity, &Self::new(P::MODULUS.root_of_unity))
    }
}
