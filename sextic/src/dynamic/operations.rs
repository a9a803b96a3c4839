//! Pairings and sums of multiples. Long lists are shared with the caller's rayon pool.

use alloc::vec::Vec;

use super::{Curve, Depth, Element, Group, Scalar};
use crate::engine::{Each, Paired, require_same_length};
use crate::{Error, PairOptions};

impl Curve {
    fn check_pairs(&self, pairs: &[(&Element, &Element)], options: PairOptions) -> Result<Paired<'_>, Error> {
        let paired = self.paired()?;
        paired.pairing.check(options)?;
        for (p, q) in pairs {
            if (p.group(), q.group()) == (Group::G2, Group::G1) {
                return Err(error!(Mismatch, "the points are swapped: a pairing takes G1 first, then G2"));
            }
            p.require(self, Group::G1)?;
            q.require(self, Group::G2)?;
        }
        Ok(paired)
    }

    /// The pairing of a point of G1 and one of G2.
    pub fn pair(&self, p: &Element, q: &Element, options: PairOptions) -> Result<Element, Error> {
        let paired = self.check_pairs(&[(p, q)], options)?;
        self.written(Group::Gt, Depth::Long, |_, output| paired.pairing.pair(output, p.words(), q.words(), options))
    }

    /// The product of the pairs' pairings, with one final exponentiation. The empty product is the identity.
    pub fn pair_product(&self, pairs: &[(&Element, &Element)], options: PairOptions) -> Result<Element, Error> {
        let paired = self.check_pairs(pairs, options)?;
        let (ps, qs) = (Each(pairs, |pair| pair.0.words()), Each(pairs, |pair| pair.1.words()));
        self.written(Group::Gt, Depth::Long, |_, output| paired.pairing.product(output, &ps, &qs, options))
    }

    /// Whether the product of the pairs' pairings is the identity.
    pub fn pairing_check(&self, pairs: &[(&Element, &Element)], options: PairOptions) -> Result<bool, Error> {
        Ok(self.pair_product(pairs, options)?.is_identity())
    }

    /// The pairing of each pair.
    pub fn pair_many(&self, pairs: &[(&Element, &Element)], options: PairOptions) -> Result<Vec<Element>, Error> {
        let paired = self.check_pairs(pairs, options)?;
        let (ps, qs) = (Each(pairs, |pair| pair.0.words()), Each(pairs, |pair| pair.1.words()));
        let values = self.with_room(Depth::Long, || paired.pairing.pair_many(&ps, &qs, options));
        Ok(values.chunks(paired.gt.word_count()).map(|words| Element::new(self, Group::Gt, words.to_vec())).collect())
    }

    fn check_terms(&self, group: Group, elements: &[&Element], scalars: &[&Scalar]) -> Result<(), Error> {
        require_same_length(elements.len(), scalars.len())?;
        elements.iter().try_for_each(|element| element.require(self, group))?;
        scalars.iter().try_for_each(|scalar| self.require_same(scalar.curve()))
    }

    fn sum_of_multiples(
        &self,
        group: Group,
        elements: &[&Element],
        scalars: &[&Scalar],
        vartime: bool,
    ) -> Result<Element, Error> {
        self.check_terms(group, elements, scalars)?;
        let (elements, scalars) = (Each(elements, |element| element.words()), Each(scalars, |scalar| scalar.words()));
        self.written(group, Depth::Long, |codec, output| {
            codec.group.msm(output, &elements, &scalars, self.engine().scalars, vartime)
        })
    }

    /// Σ scalarᵢ·elementᵢ, in constant time [if the curve allows](Self::constant_time). Lists of unequal length are an
    /// error; the empty sum is the identity.
    pub fn msm(&self, group: Group, elements: &[&Element], scalars: &[&Scalar]) -> Result<Element, Error> {
        self.sum_of_multiples(group, elements, scalars, false)
    }

    /// The same sum as [`msm`](Self::msm), many times faster on long lists, in a time that depends on all its input.
    pub fn msm_vartime(&self, group: Group, elements: &[&Element], scalars: &[&Scalar]) -> Result<Element, Error> {
        self.sum_of_multiples(group, elements, scalars, true)
    }

    /// Each element times its own scalar, in constant time [if the curve allows](Self::constant_time). Lists of unequal
    /// length are an error.
    pub fn mul_many(&self, group: Group, elements: &[&Element], scalars: &[&Scalar]) -> Result<Vec<Element>, Error> {
        self.check_terms(group, elements, scalars)?;
        let engine = self.codec(group)?.group;
        let multiples = self.with_room(Depth::Long, || {
            engine.mul_many(
                &Each(elements, |element| element.words()),
                &Each(scalars, |scalar| scalar.words()),
                self.engine().scalars,
            )
        });
        Ok(multiples.chunks(engine.word_count()).map(|words| Element::new(self, group, words.to_vec())).collect())
    }
}
