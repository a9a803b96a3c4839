//! Pairings on words.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};
#[cfg(feature = "alloc")]
use core::ops::Range;

use super::Runner;
use super::host::Loadable;
#[cfg(feature = "alloc")]
use super::{List, batch, general};
#[cfg(feature = "alloc")]
use crate::curve::Affine;
use crate::curve::Weierstrass;
use crate::field::Field;
#[cfg(feature = "dynamic")]
use crate::field::{Operation, repeat};
#[cfg(feature = "alloc")]
use crate::field::{load_each, store_each};
use crate::pairing::optimal::Pair;
#[cfg(feature = "alloc")]
use crate::pairing::optimal::Prepared;
use crate::pairing::{PairingData, Setting};
#[cfg(feature = "alloc")]
use crate::parallel::{Effort, Team};
use crate::tower::Sextic;
#[cfg(feature = "alloc")]
use crate::wiped::Wiped;
use crate::{PairAlgorithm, PairOptions, Pairing};

/// The pairs of one Miller loop: few enough to stay in cache, enough that the shared squarings cost little.
#[cfg(feature = "alloc")]
const PAIRS_PER_LOOP: [usize; 2] = [2, 128];
/// Each lane of a batch squares its own product, which takes this many pairs to pay for.
#[cfg(feature = "alloc")]
const BATCHES_IN_PRODUCTS_FROM: usize = 12;

/// Makes the pairs of a range from their points of G1.
#[cfg(feature = "alloc")]
type MakePairs<'a, 'b, F> = dyn Fn(Range<usize>, &[Affine<<F as Field>::Prime>]) -> Vec<Pair<'b, F>> + Sync + 'a;

/// Whether the options ask for the optimal ate pairing by the constant-time loop.
fn is_default(options: PairOptions) -> bool {
    matches!(
        (options.pairing, options.algorithm),
        (None | Some(Pairing::OptimalAte), None | Some(PairAlgorithm::Miller))
    )
}

/// Like `on_fastest`. But the twelve nets differ in their reductions, which only the plain field shows.
#[cfg(feature = "alloc")]
macro_rules! in_general {
    ($runner:expr, $options:expr, |$setting:ident| $body:expr) => {
        if let Some(PairAlgorithm::NetVariant { .. }) = $options.algorithm {
            let $setting = $runner.plain();
            $body
        } else {
            on_fastest!($runner, |$setting| $body)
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

impl<'a, F: Field> Loadable<'a> for Setting<'a, F> {
    type Data = PairingData<'a>;
    type Context = F::Context;

    fn new(context: F::Context, data: &'a PairingData<'a>) -> Self {
        Self::new(context, data)
    }
}

impl<F: Field> Setting<'_, F> {
    #[cfg(feature = "alloc")]
    fn multiply_all(&self, values: impl IntoIterator<Item = Sextic<F>>) -> Sextic<F> {
        values
            .into_iter()
            .reduce(|product, value| product.mul(&value))
            .unwrap_or_else(|| Field::one(self.twist.context))
    }

    #[inline(never)]
    fn pair(&self, output: &mut [u64], p: &[u64], q: &[u64], options: PairOptions) {
        let context = self.twist.context;
        let pair = Pair::new(&Weierstrass::load_affine(context, p), &Weierstrass::load_affine(context, q));
        let value = self.miller_loop(&mut [pair]);
        if options.is_unfinished { value } else { self.finish(&value, options.exact) }.store(output);
    }

    /// The product of all Miller values.
    #[cfg(feature = "alloc")]
    fn miller_product<'b>(&self, ps: &dyn List, pairs: &MakePairs<'_, 'b, F>) -> Sextic<F>
    where
        F: 'b,
    {
        let team = Team::new(Effort::MillerLoop, ps.len(), Sextic::<F>::word_count(self.twist.context));
        let values = team.map_ranges(ps.len(), PAIRS_PER_LOOP, &|range| {
            let ps = Weierstrass::load_all_affine(self.twist.context, &mut range.clone().map(|i| ps.get(i)));
            self.miller_loop(&mut Wiped(pairs(range, &ps)))
        });
        self.multiply_all(values.iter().copied())
    }

    #[cfg(feature = "alloc")]
    fn product(&self, output: &mut [u64], ps: &dyn List, qs: &dyn List, options: PairOptions) {
        let value = self.miller_product(ps, &|range, ps| {
            let qs = Weierstrass::load_all_affine(self.twist.context, &mut range.map(|i| qs.get(i)));
            ps.iter().zip(qs.iter()).map(|(p, q)| Pair::new(p, q)).collect()
        });
        self.finish(&value, options.exact).store(output);
    }
}

impl<'a, F: Field, G: Field, H: Field> PairingEngine for Runner<'a, Setting<'a, F>, Setting<'a, G>, Setting<'a, H>> {
    #[cfg(feature = "alloc")]
    fn loops(&self) -> &crate::pairing::Loops<'_> {
        &self.data.loops
    }

    #[cfg(feature = "dynamic")]
    fn net_terms(&self, output: &mut [u64], points: [&[u64]; 2], of_g2: bool, n: &[u64]) {
        general::net_terms(&self.plain(), output, points, of_g2, n);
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
        in_field(self.plain, operation, operands, repetitions);
    }

    #[cfg(feature = "alloc")]
    fn pair_many(&self, ps: &dyn List, qs: &dyn List, options: PairOptions) -> Wiped<u64> {
        if !is_default(options) {
            return in_general!(self, options, |setting| general::pair_many(&setting, ps, qs, options));
        }
        let (length, batches) = (Sextic::<F>::word_count(self.plain), self.batches(ps.len()));
        let team = Team::new(Effort::Pair, ps.len(), length);
        team.fill(ps.len(), if batches.is_some() { 4 } else { 1 }, length, &|first, output| match &batches {
            Some(setting) if output.len() == 4 * length => {
                let pairs = &mut self.batch_pairs(setting, ps, qs, first..first + 4);
                batch::scatter(&setting.finish(&setting.miller_loop(pairs), options.exact), output);
            }
            _ => (first..)
                .zip(output.chunks_mut(length))
                .for_each(|(i, output)| self.pair(output, ps.get(i), qs.get(i), options)),
        })
    }

    fn pair(&self, output: &mut [u64], p: &[u64], q: &[u64], options: PairOptions) {
        #[cfg(feature = "alloc")]
        if !is_default(options) {
            return in_general!(self, options, |setting| general::pair(&setting, output, p, q, options));
        }
        on_fastest!(self, |setting| setting.pair(output, p, q, options));
    }

    #[cfg(feature = "alloc")]
    fn product(&self, output: &mut [u64], ps: &dyn List, qs: &dyn List, options: PairOptions) {
        if !is_default(options) {
            return in_general!(self, options, |setting| general::product(&setting, output, ps, qs, options));
        }
        let Some(setting) = self.batches(ps.len()).filter(|_| ps.len() >= BATCHES_IN_PRODUCTS_FROM) else {
            return on_fastest!(self, |setting| setting.product(output, ps, qs, options));
        };
        let team = Team::new(Effort::MillerLoop, ps.len(), output.len());
        let values = team.map_ranges(ps.len().div_ceil(4), PAIRS_PER_LOOP.map(|count| count / 2), &|range| {
            setting.miller_loop(&mut self.batch_pairs(&setting, ps, qs, 4 * range.start..ps.len().min(4 * range.end)))
        });
        let mut four = zeroize::Zeroizing::new(alloc::vec![0; 4 * output.len()]);
        batch::scatter(&setting.multiply_all(values.iter().copied()), &mut four);
        on_fastest!(self, |setting| {
            let values = four.chunks(output.len()).map(|words| Field::load(setting.twist.context, words));
            setting.finish(&setting.multiply_all(values), options.exact).store(output);
        });
    }
}

#[cfg(feature = "alloc")]
impl<'a, F: Field, G: Field, H: Field> Runner<'a, Setting<'a, F>, Setting<'a, G>, Setting<'a, H>> {
    /// The pairs in batches of four, the last filled up with identities.
    fn batch_pairs<'b>(
        &self,
        setting: &Setting<'a, H>,
        ps: &dyn List,
        qs: &dyn List,
        range: Range<usize>,
    ) -> Wiped<Pair<'b, H>> {
        fn batches<F: Field, H: Field>(
            plain: F::Context,
            context: H::Context,
            points: &dyn List,
            range: Range<usize>,
        ) -> Wiped<Affine<H>> {
            let affine = Weierstrass::<F>::load_all_affine(plain, &mut range.map(|i| points.get(i)));
            let length = 2 * F::word_count(plain);
            let load = |four: &[Affine<F>]| {
                let mut words = zeroize::Zeroizing::new(alloc::vec![0; 4 * length]);
                four.iter().zip(words.chunks_mut(length)).for_each(|(point, words)| store_each(point, words));
                load_each(context, &batch::interleave(&words, plain))
            };
            Wiped(affine.chunks(4).map(load).collect())
        }
        let ps = batches::<F::Prime, H::Prime>(self.plain, setting.twist.context, ps, range.clone());
        let qs = batches::<F, H>(self.plain, setting.twist.context, qs, range);
        Wiped(ps.iter().zip(qs.iter()).map(|(p, q)| Pair::new(p, q)).collect())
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
impl<F: Field + 'static, G: Field + 'static, H: Field> PreparedEngine
    for Runner<'static, Setting<'static, F>, Setting<'static, G>, Setting<'static, H>>
{
    fn prepare(&self, q: &[u64]) -> PreparedLines {
        on_fastest!(self, |setting| {
            let lines = setting.prepare(&Weierstrass::load_affine(setting.twist.context, q));
            PreparedLines { point: Wiped(q.to_vec()), lines: Box::new(lines) }
        })
    }

    fn miller_loop(&self, output: &mut [u64], ps: &dyn List, qs: &[&PreparedLines]) {
        fn pair<'b, F: Field + 'static>(
            context: F::Context,
            p: &[F::Prime; 2],
            prepared: &'b PreparedLines,
        ) -> Pair<'b, F> {
            match prepared.lines.downcast_ref::<Prepared<F>>() {
                Some(lines) => Pair::prepared(p, lines),
                None => Pair::new(p, &Weierstrass::load_affine(context, &prepared.point)),
            }
        }
        on_fastest!(self, |setting| {
            let context = setting.twist.context;
            setting
                .miller_product(ps, &|range, ps| range.zip(ps).map(|(i, p)| pair(context, p, qs[i])).collect())
                .store(output);
        });
    }

    fn final_exponentiation(&self, output: &mut [u64], miller_value: &[u64]) {
        on_fastest!(self, |setting| setting
            .finish(&Field::load(setting.twist.context, miller_value), false)
            .store(output));
    }
}
