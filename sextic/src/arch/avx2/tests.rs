//! Limbs at the very bounds of their weights: each result must be right, and within the bounds of its own weight.

use std::vec::Vec;

use num_bigint::BigInt;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::layout::Slots;
use super::{HasLayout, Spread};
use crate::arch::Backend;
use crate::arch::tests::{residue, value};

struct Checker {
    p: BigInt,
    rng: StdRng,
}

fn limb_bound(weight: u32, radix: u32) -> i64 {
    (i64::from(weight) << (radix - 1)) * 1001 / 1000
}

fn integers<P: HasLayout<V>, const V: usize>(spread: &Spread<P, V>) -> Vec<BigInt> {
    let integer = |element| {
        (0..P::LAYOUT.limbs)
            .map(|limb| BigInt::from(spread.limb(element, limb)) << (limb as u32 * P::LAYOUT.radix))
            .sum()
    };
    (0..Spread::<P, V>::ELEMENTS).map(integer).collect()
}

impl Checker {
    /// Each limb at its bound, all of one sign or of random signs, and the value near its own.
    fn extreme<P: HasLayout<V>, const V: usize>(&mut self, weight: u32) -> Spread<P, V> {
        let (layout, mut slots) = (P::LAYOUT, Slots::<V>::ZERO);
        let top = i64::try_from((&self.p * weight) >> ((layout.limbs as u32 - 1) * layout.radix)).unwrap()
            - i64::from(weight);
        for element in 0..Spread::<P, V>::ELEMENTS {
            let odds = [0.0, 1.0, 0.5][self.rng.random_range(0..3)];
            for limb in 0..layout.limbs {
                let size = if limb + 1 == layout.limbs { top.max(0) } else { limb_bound(weight, layout.radix) };
                slots.set(
                    Slots::<V>::place(layout.is_batch, element, limb),
                    if self.rng.random_bool(odds) { size } else { -size } as i32,
                );
            }
            slots.set(if layout.is_batch { 8 * V - 7 + 2 * element } else { 8 * V - 1 }, weight as i32);
        }
        Spread::from_vectors(|v| slots.vector(v))
    }

    fn assert_is<P: HasLayout<V>, const V: usize>(&self, result: &Spread<P, V>, expected: impl Fn(usize) -> BigInt) {
        let (layout, weight) = (P::LAYOUT, result.weight());
        assert!(weight <= layout.max_weight);
        for (element, integer) in integers(result).into_iter().enumerate() {
            assert!(integer.magnitude() <= (&self.p * weight).magnitude());
            assert!(
                (0..layout.limbs)
                    .all(|limb| i64::from(result.limb(element, limb)).abs() <= limb_bound(weight, layout.radix))
            );
            assert_eq!(residue(integer, &self.p), residue(expected(element), &self.p));
        }
    }

    fn inverse_factor<P: HasLayout<V>, const V: usize>(&self) -> BigInt {
        (BigInt::from(1) << (P::LAYOUT.limbs as u32 * P::LAYOUT.radix)).modinv(&self.p).unwrap()
    }

    fn extension<P: HasLayout<V>, const V: usize, const D: usize, const L: usize>(
        &mut self,
        weights: [u32; 2],
        scale: &BigInt,
    ) {
        let [a, b]: [[[Spread<P, V>; D]; L]; 2] =
            weights.map(|weight| [(); L].map(|()| [(); D].map(|()| self.extreme(weight))));
        for (lane, product) in Spread::extension_products(&[a.each_ref(), b.each_ref()]).iter().enumerate() {
            let [a, b] = [a[lane], b[lane]].map(|coefficients| coefficients.each_ref().map(integers));
            for (k, coefficient) in product.iter().enumerate() {
                let term = |i: usize, element: usize| {
                    &a[i][element] * &b[(k + D - i) % D][element] * if i > k { P::LAYOUT.nonresidue[0] } else { 1 }
                };
                self.assert_is(coefficient, |element| (0..D).map(|i| term(i, element)).sum::<BigInt>() * scale);
            }
        }
    }

    fn sums<P: HasLayout<V>, const V: usize, const T: usize>(&mut self, weights: [u32; 2], scale: &BigInt) {
        let terms: [[[Spread<P, V>; 4]; 2]; T] =
            [(); T].map(|()| weights.map(|weight| [(); 4].map(|()| self.extreme(weight))));
        let sums = Spread::sums_of_products(&terms.each_ref().map(|term| term.each_ref().map(|side| side.each_ref())));
        for (lane, sum) in sums.iter().enumerate() {
            self.assert_is(sum, |_| {
                terms.iter().map(|[a, b]| &integers(&a[lane])[0] * &integers(&b[lane])[0]).sum::<BigInt>() * scale
            });
        }
    }
}

/// `degree` is that of the prime's first extension, or 0.
pub(in crate::arch) fn check<P: HasLayout<V>, const V: usize, const N: usize>(p: [u64; N], degree: usize) {
    if !crate::testing::can_run(Backend::Avx2) {
        return;
    }
    let mut checker = Checker { p: value(&p), rng: StdRng::seed_from_u64(2) };
    let (scale, heaviest) = (checker.inverse_factor::<P, V>(), P::LAYOUT.max_weight);
    for weights in (1..=heaviest).flat_map(|a| (1..=heaviest).map(move |b| [a, b])) {
        let [a, b] = weights.map(|weight| checker.extreme::<P, V>(weight));
        let (x, y, factor) = (integers(&a), integers(&b), checker.rng.random_range(-255..=255) >> (weights[1] % 7));
        checker.assert_is(&Spread::add_or_sub::<false, 1>(&[a], &[b])[0], |i| &x[i] + &y[i]);
        checker.assert_is(&Spread::add_or_sub::<true, 1>(&[a], &[b])[0], |i| &x[i] - &y[i]);
        checker.assert_is(&a.times(factor, weights[1] % 2 == 0), |i| &x[i] * factor);
        for (element, integer) in x.iter().enumerate() {
            assert_eq!(value(&a.shrunk().to_words(element, &p)), residue(integer.clone(), &checker.p));
        }
        assert!(
            !a.vanishes().reveal()
                && Spread::add_or_sub::<true, 1>(&[a], &[a.shrunk()])[0].vanishes().word() == u64::MAX
        );
        match (P::LAYOUT.is_batch, degree) {
            (true, 2) => checker.extension::<P, V, 2, 1>(weights, &scale),
            (false, 2) => checker.extension::<P, V, 2, 4>(weights, &scale),
            (false, 3) => checker.extension::<P, V, 3, 4>(weights, &scale),
            _ => (),
        }
        if P::LAYOUT.is_batch {
            checker.extension::<P, V, 1, 1>(weights, &scale);
        } else {
            checker.sums::<P, V, 1>(weights, &scale);
            checker.sums::<P, V, 2>(weights, &scale);
        }
    }
}
