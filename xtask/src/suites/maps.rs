//! The constants of the two maps to a curve.

use anyhow::{Context, Result, ensure};
use num_traits::Zero;
use serde::Deserialize;

use super::isogeny::Isogeny;
use super::{cubic, entries};
use crate::derive::{Coefficients, Element, Field, Group};

/// A declared use of the simplified SWU map.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sswu {
    z: Coefficients,
    isogeny: Option<Isogeny>,
}

impl Sswu {
    pub fn constants(&self, group: &Group) -> Result<String> {
        let field = &group.field;
        let z = field.element(self.z.flat())?;
        let (a, b, isogeny) = match &self.isogeny {
            Some(isogeny) => {
                let [a, b] = isogeny.domain(field)?;
                let [kernel, x, y] = isogeny.polynomials(group)?.map(|polynomial| polynomial.concat());
                (a, b, format!("Some(Isogeny {{ {} }})", entries(field, &[("kernel", &kernel), ("x", &x), ("y", &y)])))
            }
            None => (group.a.clone(), group.b.clone(), "None".into()),
        };
        ensure!(field.degree() <= 2, "the library has this map over F_p and F_p² only");
        ensure!(a != field.integer(0) && b != field.integer(0), "the map needs a curve with ab ≠ 0");
        ensure!(!field.is_power(&z, 2), "Z is a square");
        let exceptional = field.mul(&b, &field.invert(&field.mul(&z, &a)));
        ensure!(field.is_power(&cubic(field, &a, &b, &exceptional), 2), "the map fails at 0");
        let constants = [("a", &a), ("b", &b), ("b3", &field.scale(&b, 3)), ("z", &z)];
        Ok(format!("{}, roots: Roots {{ {} }}, isogeny: {isogeny}", entries(field, &constants), roots(field, &z)?))
    }
}

fn roots(field: &Field, z: &Element) -> Result<String> {
    let (prime, p) = (field.level(0), &field.p);
    if !p.bit(1) {
        return Ok("norm_root: &[], chain: &[]".into());
    }
    let norm = field.pow(z, &((field.size() - 1) / (p - 1)));
    let root = prime.root(&prime.scale(&norm[..1], -1), 2).context("−N(Z) has no root")?;
    // Windows of five bits from the bottom up, each with the doublings that follow it.
    let (mut rest, mut gap, mut chain) = (p >> 2u8, 0, Vec::new());
    while let Some(zeros) = rest.trailing_zeros() {
        rest >>= zeros;
        chain.insert(0, (&rest % 32, gap + zeros));
        (rest, gap) = (rest >> 5u8, 5);
    }
    Ok(format!("{}, chain: &{chain:?}", entries(field, &[("norm_root", &root)])))
}

/// Z is the first of 1, −1, 2, −2, … that meets the conditions of RFC 9380, §6.6.1.
pub fn svdw_constants(group: &Group) -> Result<String> {
    let (field, zero) = (&group.field, group.field.integer(0));
    let g = |x: &_| cubic(field, &group.a, &group.b, x);
    let is_square = |x: &_| *x == zero || field.is_power(x, 2);
    for z in (1..256).flat_map(|n| [n, -n]).map(|n| field.integer(n)) {
        let (gz, slope) = (g(&z), field.add(&field.scale(&field.mul(&z, &z), 3), &field.scale(&group.a, 4)));
        let middle = field.mul(&z, &field.integer((&field.p - 1) / 2));
        let radicand = field.scale(&field.mul(&gz, &slope), -1);
        if radicand == zero || !is_square(&radicand) || !(is_square(&gz) || is_square(&g(&middle))) {
            continue;
        }
        let root = field.root(&radicand, 2).context("a square has no root")?;
        let is_odd = root.iter().find(|c| !c.is_zero()).is_some_and(|c| c.bit(0));
        let root = field.scale(&root, if is_odd { -1 } else { 1 });
        let ratio = field.mul(&field.scale(&gz, -4), &field.invert(&slope));
        return Ok(entries(field, &[("z", &z), ("gz", &gz), ("middle", &middle), ("root", &root), ("ratio", &ratio)]));
    }
    anyhow::bail!("no small Z suits the Shallue–van de Woestijne map")
}
