//! The general pairing algorithms on words.

use alloc::vec::Vec;
use core::ops::Range;

use super::List;
use crate::PairOptions;
use crate::field::Field;
use crate::group::Weierstrass;
use crate::pairing::general::{self, Ambient, Points};
use crate::parallel::{Effort, Team};
use crate::wiped::Wiped;

/// The pairs that share their inversions: enough to make those cheap, few enough to stay in cache.
const PAIRS_AT_ONCE: [usize; 2] = [4, 64];

fn load<A: Ambient>(ambient: &A, ps: &dyn List, qs: &dyn List, range: Range<usize>) -> Vec<Points<A>> {
    let context = ambient.twist().context;
    let ps = Weierstrass::load_all_affine(context, &mut range.clone().map(|i| ps.get(i)));
    let qs = Weierstrass::load_all_affine(context, &mut range.map(|i| qs.get(i)));
    ps.iter().copied().zip(qs.iter().copied()).collect()
}

#[inline(never)]
pub(super) fn pair_many<A: Ambient>(ambient: &A, ps: &dyn List, qs: &dyn List, options: PairOptions) -> Wiped<u64> {
    let length = A::Target::word_count(ambient.twist().context);
    Team::new(Effort::Pair, ps.len(), length).fill_ranges(ps.len(), PAIRS_AT_ONCE, length, &|range, words| {
        let plan = ambient.loops().plan(options, range.len());
        let values = general::miller_values(ambient, &load(ambient, ps, qs, range), &plan);
        values
            .iter()
            .zip(words.chunks_mut(length))
            .for_each(|(value, words)| general::finish(ambient, value, &plan).store(words));
    })
}

#[inline(never)]
pub(super) fn product<A: Ambient>(ambient: &A, output: &mut [u64], ps: &dyn List, qs: &dyn List, options: PairOptions) {
    let plan = ambient.loops().plan(options, ps.len());
    let values = Team::new(Effort::Pair, ps.len(), output.len()).map_ranges(ps.len(), PAIRS_AT_ONCE, &|range| {
        general::miller_product(ambient, &load(ambient, ps, qs, range), &plan)
    });
    let product = values.iter().copied().reduce(|product, value| product.mul(&value));
    general::finish(ambient, &product.unwrap_or_else(|| Field::one(ambient.twist().context)), &plan).store(output);
}

pub(super) fn pair<A: Ambient>(ambient: &A, output: &mut [u64], p: &[u64], q: &[u64], options: PairOptions) {
    product(ambient, output, &super::Each(&[p], |p| p), &super::Each(&[q], |q| q), options);
}

#[cfg(feature = "dynamic")]
pub(super) fn net_terms<A: Ambient>(ambient: &A, output: &mut [u64], [p, q]: [&[u64]; 2], of_g2: bool, n: &[u64]) {
    let context = ambient.twist().context;
    let points = (Weierstrass::load_affine(context, p), Weierstrass::load_affine(context, q));
    crate::field::store_each(&general::net_terms(ambient, &points, of_g2, n), output);
}

#[cfg(feature = "dynamic")]
impl<const P: usize, const K: usize> super::PairingEngine for crate::pairing::plain_field::PlainSetting<'_, P, K> {
    fn loops(&self) -> &crate::pairing::Loops<'_> {
        Ambient::loops(self)
    }

    fn pair(&self, output: &mut [u64], p: &[u64], q: &[u64], options: PairOptions) {
        pair(self, output, p, q, options);
    }

    fn pair_many(&self, ps: &dyn List, qs: &dyn List, options: PairOptions) -> Wiped<u64> {
        pair_many(self, ps, qs, options)
    }

    fn product(&self, output: &mut [u64], ps: &dyn List, qs: &dyn List, options: PairOptions) {
        product(self, output, ps, qs, options);
    }

    fn net_terms(&self, output: &mut [u64], points: [&[u64]; 2], of_g2: bool, n: &[u64]) {
        net_terms(self, output, points, of_g2, n);
    }

    fn field_degrees(&self) -> [usize; 4] {
        let loops = Ambient::loops(self);
        [1, loops.k / loops.twist_degree, loops.k, loops.k]
    }

    fn repeat(&self, degree: usize, operation: crate::field::Operation, operands: &[u64], repetitions: usize) {
        use crate::field::repeat;
        let in_field = match degree {
            1 => repeat::<crate::field::runtime::Base<P>>,
            _ if degree < Ambient::loops(self).k => repeat::<<Self as Ambient>::Twist>,
            _ => repeat::<<Self as Ambient>::Target>,
        };
        in_field(self.twist().context, operation, operands, repetitions);
    }
}
