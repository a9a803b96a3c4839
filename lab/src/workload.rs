//! Operations on seeded random input, ready to be timed.

use rand::SeedableRng;
use rand::rngs::StdRng;
use sextic::dynamic::{Curve, Element, Group};
use sextic::{Error, MulOptions, PairOptions};

use crate::timing::{Task, task};

/// Random elements as a decoder gives them, so that no operation starts with an inversion.
pub fn elements(curve: &Curve, group: Group, count: usize) -> Result<Vec<Element>, Error> {
    let (rng, generator) = (&mut StdRng::seed_from_u64(group as u64), curve.generator(group)?);
    (0..count)
        .map(|_| {
            curve.element_from_bytes(
                group,
                &generator.mul(&curve.random_scalar(rng), MulOptions::new())?.to_uncompressed_bytes(),
            )
        })
        .collect()
}

/// One multiplication by a full-size scalar.
pub fn multiplication(curve: &Curve, group: Group, options: MulOptions) -> Result<Task<'static>, Error> {
    let (element, scalar) = (elements(curve, group, 1)?.remove(0), curve.random_scalar(&mut StdRng::seed_from_u64(3)));
    element.mul(&scalar, options)?;
    Ok(task(move || element.mul(&scalar, options)))
}

/// What to do with a list of pairs.
#[derive(Clone, Copy)]
pub enum Pairs {
    /// One pairing.
    One,
    /// That many pairings at once.
    Many(usize),
    /// The product of that many.
    Product(usize),
}

/// One pairing, or several.
pub fn pairing(curve: &Curve, pairs: Pairs, options: PairOptions) -> Result<Task<'static>, Error> {
    let count = if let Pairs::Many(count) | Pairs::Product(count) = pairs { count } else { 1 };
    let (curve, ps, qs) = (curve.clone(), elements(curve, Group::G1, count)?, elements(curve, Group::G2, count)?);
    curve.pair_product(&[], options)?;
    Ok(task(move || {
        let list = || ps.iter().zip(&qs).collect::<Vec<_>>();
        match pairs {
            Pairs::One => curve.pair(&ps[0], &qs[0], options).map(|value| vec![value]),
            Pairs::Many(_) => curve.pair_many(&list(), options),
            Pairs::Product(_) => curve.pair_product(&list(), options).map(|value| vec![value]),
        }
    }))
}
