//! The operations that G1, G2 and GT have in common.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};

use super::host::{Host, Loadable};
#[cfg(feature = "alloc")]
use super::{List, batch};
use crate::arch::Mask;
use crate::error::Listed;
use crate::exponent::{Coordinates, Law};
#[cfg(feature = "alloc")]
use crate::exponent::{buckets, images, regular, sparse};
#[cfg(feature = "alloc")]
use crate::field::{Additive, MAX_PRIME_WORDS, Residues};
use crate::net::multiply::Step;
#[cfg(feature = "alloc")]
use crate::parallel::{Effort, Team};
#[cfg(feature = "alloc")]
use crate::wiped::Wiped;
use crate::{Error, Model, MulAlgorithm, MulOptions};

pub(crate) trait GroupEngine: Send + Sync {
    /// The length of an element that an operation writes.
    fn word_count(&self) -> usize;
    /// The size of an element in the plain field, and in the widest kind of field that it runs on.
    #[cfg(feature = "dynamic")]
    fn element_bytes(&self) -> [usize; 2];
    #[cfg(feature = "dynamic")]
    fn exponents(&self) -> crate::exponent::Exponents<'_>;
    fn identity(&self, output: &mut [u64]);
    fn add(&self, output: &mut [u64], a: &[u64], b: &[u64]);
    fn double(&self, output: &mut [u64], a: &[u64]);
    fn neg(&self, output: &mut [u64], a: &[u64]);
    fn equal(&self, a: &[u64], b: &[u64]) -> Mask;
    /// For a point of the curve, or any element of GT's field.
    fn is_in_subgroup(&self, a: &[u64]) -> Mask;

    fn has_model(&self, model: Model) -> bool;
    fn has_algorithm(&self, algorithm: MulAlgorithm) -> bool;
    /// The options must have passed `check`.
    fn mul(&self, output: &mut [u64], a: &[u64], scalar: &[u64], options: MulOptions);
    /// Σ scalarᵢ·elementᵢ, for lists of one length. These scalars are residues of `order`, still in Montgomery form.
    #[cfg(feature = "alloc")]
    fn msm(&self, output: &mut [u64], elements: &dyn List, scalars: &dyn List, order: &dyn Residues, vartime: bool);
    /// Each multiple in turn, from the same input as `msm`.
    #[cfg(feature = "alloc")]
    fn mul_many(&self, elements: &dyn List, scalars: &dyn List, order: &dyn Residues) -> Wiped<u64>;
    /// `is_in_subgroup` for each element.
    #[cfg(feature = "alloc")]
    fn are_in_subgroup(&self, elements: &dyn List) -> Vec<Mask>;
}

impl dyn GroupEngine + '_ {
    pub fn models(&self) -> impl Iterator<Item = Model> + Clone {
        Model::ALL.iter().copied().filter(|&model| self.has_model(model))
    }

    pub fn algorithms(&self) -> impl Iterator<Item = MulAlgorithm> + Clone {
        MulAlgorithm::ALL.iter().copied().filter(|&algorithm| self.has_algorithm(algorithm))
    }

    pub fn check(&self, options: MulOptions) -> Result<(), Error> {
        if let Some(algorithm) = options.algorithm.filter(|&algorithm| !self.has_algorithm(algorithm)) {
            let choices = Listed(self.algorithms());
            return Err(error!(
                Unsupported,
                "this group lacks the algorithm", "this group has no {algorithm} algorithm; it has {choices}"
            ));
        }
        if options.algorithm.and_then(net_step).is_some()
            && options.model.is_some_and(|model| model != Model::Weierstrass)
        {
            return Err(error!(Unsupported, "a net is made of division polynomials, so its only model is weierstrass"));
        }
        match options.model.filter(|&model| !self.has_model(model)) {
            Some(_) if self.models().next().is_none() => {
                Err(error!(Unsupported, "GT is not a curve, so it has no models"))
            }
            Some(model) => Err(error!(
                Unsupported,
                "this group lacks the model",
                "this group has no {model} model; it has {}",
                Listed(self.models())
            )),
            None => Ok(()),
        }
    }
}

/// The step of a net, and whether it is lazy.
fn net_step(algorithm: MulAlgorithm) -> Option<(Step, bool)> {
    match algorithm {
        MulAlgorithm::Glv | MulAlgorithm::Window | MulAlgorithm::Vartime => None,
        MulAlgorithm::Net => Some((Step::Basic, true)),
        MulAlgorithm::NetBasic { lazy } => Some((Step::Basic, lazy)),
        MulAlgorithm::NetRao { lazy } => Some((Step::Rao, lazy)),
        MulAlgorithm::NetCai { lazy } => Some((Step::Cai, lazy)),
    }
}

/// Constants, with the kinds of field that they run on: `S` always, and when the lane backend is active `L` for one
/// operation and `B` for four at once.
pub(crate) struct Runner<'a, S: Loadable<'a>, L: Loadable<'a, Data = S::Data>, B: Loadable<'a, Data = S::Data>> {
    pub data: &'a S::Data,
    pub plain: S::Context,
    pub lanes: fn() -> Option<L::Context>,
    pub batches: fn() -> Option<B::Context>,
}

impl<'a, S: Loadable<'a>, L: Loadable<'a, Data = S::Data>, B: Loadable<'a, Data = S::Data>> Runner<'a, S, L, B> {
    /// A single addition is too short to pay for a change of form.
    pub(super) fn plain(&self) -> S {
        S::new(self.plain, self.data)
    }

    pub(super) fn lanes(&self) -> Option<L> {
        (self.lanes)().map(|context| L::new(context, self.data))
    }

    /// Present if `count` operations are enough for a batch of four to pay.
    #[cfg(feature = "alloc")]
    pub(super) fn batches(&self, count: usize) -> Option<B> {
        (self.batches)().filter(|_| count >= 4).map(|context| B::new(context, self.data))
    }
}

impl<'a, S: Host<'a>, L: Host<'a, Data = S::Data>, B: Host<'a, Data = S::Data>> GroupEngine for Runner<'a, S, L, B> {
    fn word_count(&self) -> usize {
        S::word_count(self.plain)
    }

    #[cfg(feature = "dynamic")]
    fn element_bytes(&self) -> [usize; 2] {
        let plain = size_of::<S::Element>();
        [plain, plain.max(size_of::<L::Element>()).max(size_of::<B::Element>())]
    }

    #[cfg(feature = "dynamic")]
    fn exponents(&self) -> crate::exponent::Exponents<'_> {
        S::exponents(self.data)
    }

    fn identity(&self, output: &mut [u64]) {
        self.plain().law().identity().write(output);
    }

    fn add(&self, output: &mut [u64], a: &[u64], b: &[u64]) {
        let host = self.plain();
        host.law().add(&host.load(a), &host.load(b)).write(output);
    }

    fn double(&self, output: &mut [u64], a: &[u64]) {
        let host = self.plain();
        host.law().double(&host.load(a)).write(output);
    }

    fn neg(&self, output: &mut [u64], a: &[u64]) {
        let host = self.plain();
        host.law().neg(&host.load(a)).write(output);
    }

    fn equal(&self, a: &[u64], b: &[u64]) -> Mask {
        let host = self.plain();
        S::equal(&host.load(a), &host.load(b))
    }

    fn is_in_subgroup(&self, a: &[u64]) -> Mask {
        on_fastest!(self, |host| host.is_in_subgroup(&host.load(a)))
    }

    fn has_model(&self, model: Model) -> bool {
        S::has_model(self.data, model)
    }

    fn has_algorithm(&self, algorithm: MulAlgorithm) -> bool {
        match algorithm {
            MulAlgorithm::Glv => S::exponents(self.data).lattice.is_some(),
            _ => S::HAS_NETS || net_step(algorithm).is_none(),
        }
    }

    fn mul(&self, output: &mut [u64], a: &[u64], scalar: &[u64], options: MulOptions) {
        match options.algorithm.and_then(|algorithm| Some((algorithm, net_step(algorithm)?))) {
            Some((MulAlgorithm::Net, (step, lazy))) => {
                return on_fastest!(self, |host| host.multiply_by_net(a, scalar, step, lazy).write(output));
            }
            // These differ in their reductions and halvings, which only the plain field shows.
            Some((_, (step, lazy))) => return self.plain().multiply_by_net(a, scalar, step, lazy).write(output),
            None => (),
        }
        let exponents = S::exponents(self.data);
        let parts =
            if options.algorithm == Some(MulAlgorithm::Window) { exponents.whole() } else { exponents }.split(scalar);
        let vartime = options.algorithm == Some(MulAlgorithm::Vartime);
        on_fastest!(self, |host| host.multiply(&host.load(a), &parts, options.model, vartime).write(output));
    }

    #[cfg(feature = "alloc")]
    fn mul_many(&self, elements: &dyn List, scalars: &dyn List, order: &dyn Residues) -> Wiped<u64> {
        let terms = Sum { exponents: S::exponents(self.data), elements, scalars, order };
        let (length, batches) = (self.word_count(), self.batches(elements.len()));
        let team = Team::new(Effort::Multiply, elements.len(), length);
        team.fill(elements.len(), if batches.is_some() { 4 } else { 1 }, length, &|first, output| match &batches {
            Some(host) if output.len() == 4 * length => {
                let (law, parts) = (host.law(), [0, 1, 2, 3].map(|i| terms.parts(first + i)));
                let bases = &mut images(law, &self.load_batch(host, elements, first), terms.exponents.dimension());
                batch::scatter(&regular::multiply(law, bases, &parts), output);
            }
            _ => {
                for (i, output) in (first..).zip(output.chunks_mut(length)) {
                    on_fastest!(self, |host| host
                        .multiply(&host.load(elements.get(i)), &terms.parts(i), None, false)
                        .write(output));
                }
            }
        })
    }

    #[cfg(feature = "alloc")]
    fn are_in_subgroup(&self, elements: &dyn List) -> Vec<Mask> {
        let batches = self.batches(elements.len());
        let team = Team::new(Effort::Decode, elements.len(), self.word_count());
        let verdicts = team.fill(elements.len(), if batches.is_some() { 4 } else { 1 }, 1, &|first, verdicts| {
            let together = batches
                .as_ref()
                .filter(|_| verdicts.len() == 4)
                .map(|host| host.is_in_subgroup(&self.load_batch(host, elements, first)));
            for (i, verdict) in verdicts.iter_mut().enumerate() {
                *verdict = together
                    .map_or_else(|| self.is_in_subgroup(elements.get(first + i)), |mask| mask.quarter(i))
                    .word();
            }
        });
        verdicts.iter().copied().map(Mask::from_low_bit).collect()
    }

    #[cfg(feature = "alloc")]
    fn msm(&self, output: &mut [u64], elements: &dyn List, scalars: &dyn List, order: &dyn Residues, vartime: bool) {
        let sum = Sum { exponents: S::exponents(self.data), elements, scalars, order };
        let by_buckets = vartime && elements.len() * sum.exponents.dimension() >= BUCKETS_FROM;
        let effort = if vartime { Effort::AddToBuckets } else { Effort::Multiply };
        let team = Team::new(effort, elements.len(), output.len());
        on_fastest!(self, |host| if by_buckets {
            sum.by_buckets(&host, team)
        } else {
            sum.by_tables(&host, team, vartime)
        }
        .write(output));
    }
}

#[cfg(feature = "alloc")]
impl<'a, S: Host<'a>, L: Host<'a, Data = S::Data>, B: Host<'a, Data = S::Data>> Runner<'a, S, L, B> {
    /// The four elements from `first` on.
    fn load_batch(&self, host: &B, elements: &dyn List, first: usize) -> B::Element {
        let (plain, length) = (self.plain(), self.word_count());
        let mut words = zeroize::Zeroizing::new(alloc::vec![0; 4 * length]);
        (first..).zip(words.chunks_mut(length)).for_each(|(i, words)| plain.load(elements.get(i)).write(words));
        host.load(&batch::interleave(&words, plain.law().identity().context()))
    }
}

/// The number of scalar parts from which buckets beat tables.
#[cfg(feature = "alloc")]
const BUCKETS_FROM: usize = 160;

#[cfg(feature = "alloc")]
struct Sum<'a> {
    exponents: crate::exponent::Exponents<'a>,
    elements: &'a dyn List,
    scalars: &'a dyn List,
    order: &'a dyn Residues,
}

#[cfg(feature = "alloc")]
impl Sum<'_> {
    fn parts(&self, index: usize) -> crate::exponent::Parts {
        let mut scalar = [0; MAX_PRIME_WORDS];
        let scalar = &mut scalar[..self.order.words()];
        scalar.copy_from_slice(self.scalars.get(index));
        self.order.export(scalar);
        let parts = self.exponents.split(scalar);
        zeroize::Zeroize::zeroize(scalar);
        parts
    }

    fn total<L: Law>(law: &L, sums: &[L::Element]) -> L::Element {
        sums.iter().copied().reduce(|sum, other| law.add(&sum, &other)).unwrap_or_else(|| law.identity())
    }

    /// Straus's method, on few enough elements at a time that their tables stay in cache.
    #[inline(never)]
    fn by_tables<'a, H: Host<'a>>(&self, host: &H, team: Team, vartime: bool) -> H::Element {
        let law = host.law();
        let sums = team.map_ranges(self.elements.len(), [4, 32], &|range| {
            let term = |i| (images(law, &host.load(self.elements.get(i)), self.exponents.dimension()), self.parts(i));
            let terms = &mut range.map(term);
            if vartime { sparse::multiply_many_vartime(law, terms) } else { regular::multiply_many(law, terms) }
        });
        Self::total(law, &sums)
    }

    /// Wider windows gain little past a few hundred megabytes of terms, so longer lists go in several runs.
    #[inline(never)]
    fn by_buckets<'a, H: Host<'a>>(&self, host: &H, team: Team) -> H::Element {
        let term_bytes = self.exponents.dimension() * size_of::<<H::Law as buckets::Bulk>::Item>();
        let run = self.elements.len().div_ceil(self.elements.len().div_ceil(((1 << 28) / term_bytes).max(1)));
        let sums = (0..self.elements.len()).step_by(run).map(|start| {
            let pieces = team.map_ranges(run.min(self.elements.len() - start), [64, 1024], &|range| {
                let range = start + range.start..start + range.end;
                let items = host.load_items(&mut range.clone().map(|i| self.elements.get(i)));
                let pairs = &mut items.into_iter().zip(range).filter_map(|(item, i)| Some((item?, self.parts(i))));
                buckets::Terms::new(host.law(), self.exponents.dimension(), pairs)
            });
            buckets::sum(host.law(), host.law(), team, &pieces)
        });
        Self::total(host.law(), &sums.collect::<Vec<_>>())
    }
}

/// Multiplies one fixed element by a scalar.
#[cfg(feature = "alloc")]
pub(crate) type Table = Box<dyn Fn(&mut [u64], &[u64]) + Send + Sync>;

#[cfg(feature = "alloc")]
pub(crate) trait FixedBaseEngine: Sync {
    fn table(&self, element: &[u64]) -> Table;
}

#[cfg(feature = "alloc")]
impl<S, L, B> FixedBaseEngine for Runner<'static, S, L, B>
where
    S: Host<'static> + Send + 'static,
    L: Host<'static, Data = S::Data> + Send + 'static,
    B: Loadable<'static, Data = S::Data>,
{
    fn table(&self, element: &[u64]) -> Table {
        fn table<H: Host<'static> + Send + 'static>(
            host: H,
            exponents: crate::exponent::Exponents<'static>,
            element: &[u64],
        ) -> Table {
            let table = regular::FixedBase::new(host.law(), host.load(element), exponents);
            // The gaps between these values' fields are copied from the stack, where the element has been.
            let state = Wiped(alloc::vec![(table, host, exponents)]);
            Box::new(move |output, scalar| {
                let (table, host, exponents) = &state[0];
                table.multiply(host.law(), &exponents.split(scalar)).write(output);
            })
        }
        on_fastest!(self, |host| table(host, S::exponents(self.data).whole(), element))
    }
}
