//! Pairings on words.

#[cfg(feature = "alloc")]
use {
    super::{List, general},
    crate::field::invert_all,
    crate::pairing::prepared::{Prepared, PreparedPair},
    crate::parallel::{Effort, Team},
    crate::tower::Sextic,
    crate::wiped::Wiped,
    alloc::{boxed::Box, vec::Vec},
    core::ops::Range,
};

use super::Backends;
use crate::field::Field;
#[cfg(feature = "dynamic")]
use crate::field::{Operation, repeat};
use crate::group::Weierstrass;
use crate::pairing::OptimalAte;
use crate::{PairAlgorithm, PairOptions, Pairing};

/// The pairs of one Miller loop: few enough to stay in cache, enough that the shared squarings cost little.
#[cfg(feature = "alloc")]
const PAIRS_PER_LOOP: [usize; 2] = [2, 128];

/// Whether the options ask for the optimal ate pairing by the constant-time loop.
fn is_default(options: PairOptions) -> bool {
    matches!(
        (options.pairing, options.algorithm),
        (None | Some(Pairing::OptimalAte), None | Some(PairAlgorithm::Miller))
    )
}

/// Like `on_fastest`. But the twelve nets differ in their reductions, which only integers show.
#[cfg(feature = "alloc")]
macro_rules! in_general {
    ($backends:expr, $options:expr, |$pairing:ident| $body:expr) => {
        if let Some(PairAlgorithm::NetVariant { .. }) = $options.algorithm {
            let $pairing = &$backends.integers;
            $body
        } else {
            on_fastest!($backends, |$pairing| $body)
        }
    };
}

pub(crate) trait PairingEngine: Send + Sync {
    #[cfg(feature = "alloc")]
    fn loops(&self) -> &crate::pairing::Loops<'_>;

    /// Whether the options exist together on this curve. The other methods take only those that do.
    fn check(&self, options: PairOptions) -> Result<(), crate::Error> {
        #[cfg(feature = "alloc")]
        return self.loops().check(options);
        #[cfg(not(feature = "alloc"))]
        if is_default(options) {
            Ok(())
        } else {
            Err(error!(Unsupported, "other pairings and algorithms need the alloc feature"))
        }
    }

    /// W(n), then W(n, 1), of the net of (P, Q) or of (Q, P), for n in two's complement. Neither is the identity.
    #[cfg(feature = "dynamic")]
    fn net_terms(&self, output: &mut [u64], points: [&[u64]; 2], of_g2: bool, n: &[u64]);
    /// The degrees of the fields that `repeat` runs in, lowest first.
    #[cfg(feature = "dynamic")]
    fn field_degrees(&self) -> [usize; 4];
    #[cfg(feature = "dynamic")]
    fn repeat(&self, degree: usize, operation: Operation, operands: &[u64], repetitions: usize);
    /// The value of each pair in turn.
    #[cfg(feature = "alloc")]
    fn pair_many(&self, ps: &dyn List, qs: &dyn List, options: PairOptions) -> Wiped<u64>;
    fn pair(&self, output: &mut [u64], p: &[u64], q: &[u64], options: PairOptions);
    #[cfg(feature = "alloc")]
    fn product(&self, output: &mut [u64], ps: &dyn List, qs: &dyn List, options: PairOptions);
}

impl<F: Field> OptimalAte<'_, F> {
    #[inline(never)]
    fn pair(&self, output: &mut [u64], p: &[u64], q: &[u64], options: PairOptions) {
        let context = self.twist.context;
        let pair = self.new_pair(&Weierstrass::load_affine(context, p), &Weierstrass::load_affine(context, q));
        let value = self.miller_loop(&mut [pair]);
        if options.is_unfinished { value } else { self.finish(&value, options.exact) }.store(output);
    }
}

#[cfg(feature = "alloc")]
impl<F: Field> OptimalAte<'_, F> {
    #[inline(never)]
    fn pair_many(&self, ps: &dyn List, qs: &dyn List, options: PairOptions) -> Wiped<u64> {
        let length = Sextic::<F>::word_count(self.twist.context);
        let team = Team::new(Effort::Pair, ps.len(), length);
        team.fill(ps.len(), length, &|i, output| self.pair(output, ps.get(i), qs.get(i), options))
    }

    /// The product of that many pairs' Miller values, from the value of any range of them.
    fn miller_product(&self, count: usize, of_range: &(dyn Fn(Range<usize>) -> Sextic<F> + Sync)) -> Sextic<F> {
        let team = Team::new(Effort::MillerLoop, count, Sextic::<F>::word_count(self.twist.context));
        let values = team.map_ranges(count, PAIRS_PER_LOOP, of_range);
        let product = values.iter().copied().reduce(|product, value| product.mul(&value));
        product.unwrap_or_else(|| Field::one(self.twist.context))
    }

    #[inline(never)]
    fn product(&self, output: &mut [u64], ps: &dyn List, qs: &dyn List, options: PairOptions) {
        let value = self.miller_product(ps.len(), &|range| {
            let ps = Weierstrass::load_all_affine(self.twist.context, &mut range.clone().map(|i| ps.get(i)));
            let qs = Weierstrass::load_all_affine(self.twist.context, &mut range.map(|i| qs.get(i)));
            self.miller_loop(&mut Wiped(ps.iter().zip(qs.iter()).map(|(p, q)| self.new_pair(p, q)).collect()))
        });
        self.finish(&value, options.exact).store(output);
    }
}

impl<F: Field, R: Field> PairingEngine for Backends<OptimalAte<'_, F>, OptimalAte<'_, R>> {
    #[cfg(feature = "alloc")]
    fn loops(&self) -> &crate::pairing::Loops<'_> {
        &self.integers.data.loops
    }

    #[cfg(feature = "dynamic")]
    fn net_terms(&self, output: &mut [u64], points: [&[u64]; 2], of_g2: bool, n: &[u64]) {
        general::net_terms(&self.integers, output, points, of_g2, n);
    }

    #[cfg(feature = "dynamic")]
    fn field_degrees(&self) -> [usize; 4] {
        [1, F::DEGREE, 3 * F::DEGREE, 6 * F::DEGREE]
    }

    #[cfg(feature = "dynamic")]
    fn repeat(&self, degree: usize, operation: Operation, operands: &[u64], repetitions: usize) {
        let in_field = match degree / F::DEGREE {
            0 => repeat::<F::Prime>,
            1 => repeat::<F>,
            3 => repeat::<[F; 3]>,
            _ => repeat::<Sextic<F>>,
        };
        in_field(self.integers.twist.context, operation, operands, repetitions);
    }

    #[cfg(feature = "alloc")]
    fn pair_many(&self, ps: &dyn List, qs: &dyn List, options: PairOptions) -> Wiped<u64> {
        if !is_default(options) {
            return in_general!(self, options, |pairing| general::pair_many(pairing, ps, qs, options));
        }
        on_fastest!(self, |pairing| pairing.pair_many(ps, qs, options))
    }

    fn pair(&self, output: &mut [u64], p: &[u64], q: &[u64], options: PairOptions) {
        #[cfg(feature = "alloc")]
        if !is_default(options) {
            return in_general!(self, options, |pairing| general::pair(pairing, output, p, q, options));
        }
        on_fastest!(self, |pairing| pairing.pair(output, p, q, options));
    }

    #[cfg(feature = "alloc")]
    fn product(&self, output: &mut [u64], ps: &dyn List, qs: &dyn List, options: PairOptions) {
        if !is_default(options) {
            return in_general!(self, options, |pairing| general::product(pairing, output, ps, qs, options));
        }
        on_fastest!(self, |pairing| pairing.product(output, ps, qs, options));
    }
}

/// A point of G2, and its lines in the kind of field that was active when they were computed.
#[cfg(feature = "alloc")]
pub(crate) struct PreparedLines {
    point: Wiped<u64>,
    lines: Box<dyn core::any::Any + Send + Sync>,
}

#[cfg(feature = "alloc")]
pub(crate) trait PreparedEngine: Sync {
    fn prepare(&self, q: &[u64]) -> PreparedLines;
    fn miller_loop(&self, output: &mut [u64], ps: &dyn List, qs: &[&PreparedLines]);
    fn final_exponentiation(&self, output: &mut [u64], miller_value: &[u64]);
}

#[cfg(feature = "alloc")]
impl<F: Field + 'static> PreparedEngine for OptimalAte<'static, F> {
    #[inline(never)]
    fn prepare(&self, q: &[u64]) -> PreparedLines {
        let lines = self.lines_of(&Weierstrass::load_affine(self.twist.context, q));
        PreparedLines { point: Wiped(q.to_vec()), lines: Box::new(lines) }
    }

    #[inline(never)]
    fn miller_loop(&self, output: &mut [u64], ps: &dyn List, qs: &[&PreparedLines]) {
        let g1 = Weierstrass::<F::Prime> { context: self.twist.context, data: self.data.loops.g1 };
        let value = self.miller_product(ps.len(), &|range| {
            let (ps, qs) = (Wiped(range.clone().map(|i| g1.load(ps.get(i))).collect()), &qs[range]);
            let mut inverses = Wiped(ps.iter().map(|[_, y, _]| *y).collect());
            invert_all(&mut inverses);
            // The backend may have changed since a point was prepared.
            let again = |q: &&PreparedLines| (!q.lines.is::<Prepared<F>>()).then(|| self.prepare(&q.point));
            let renewed: Vec<_> = qs.iter().map(again).collect();
            let pair = |i: usize| {
                let lines = renewed[i].as_ref().unwrap_or(qs[i]).lines.downcast_ref();
                PreparedPair::new(&ps[i], &inverses[i], lines.expect("the lines are in this field"))
            };
            self.miller_loop(&mut Wiped((0..qs.len()).map(pair).collect()))
        });
        value.store(output);
    }

    #[inline(never)]
    fn final_exponentiation(&self, output: &mut [u64], miller_value: &[u64]) {
        self.finish(&Field::load(self.twist.context, miller_value), false).store(output);
    }
}

#[cfg(feature = "alloc")]
impl<I: PreparedEngine, R: PreparedEngine> PreparedEngine for Backends<I, R> {
    fn prepare(&self, q: &[u64]) -> PreparedLines {
        on_fastest!(self, |pairing| pairing.prepare(q))
    }

    fn miller_loop(&self, output: &mut [u64], ps: &dyn List, qs: &[&PreparedLines]) {
        on_fastest!(self, |pairing| pairing.miller_loop(output, ps, qs));
    }

    fn final_exponentiation(&self, output: &mut [u64], miller_value: &[u64]) {
        on_fastest!(self, |pairing| pairing.final_exponentiation(output, miller_value));
    }
}
