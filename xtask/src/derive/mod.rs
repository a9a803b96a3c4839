//! Every constant of a curve, derived from its declaration and checked.

mod declaration;
mod family;
mod field;
mod group;
mod lattice;
mod layout;
mod models;
mod polynomial;

use anyhow::{Context, Result, ensure};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Pow, Zero};

pub use declaration::{Coefficients, Declaration};
pub use family::Family;
pub use field::{Element, Field, multiplicative_generator};
pub use group::{Endomorphism, Group};
pub use lattice::Lattice;
pub use layout::{LaneLayout, word_count};
pub use polynomial::Polynomial;

/// A curve with everything that the library needs to know about it.
pub struct Curve {
    pub declaration: Declaration,
    pub p: BigInt,
    pub r: BigInt,
    pub g1: Group,
    pub pairing: Option<Pairing>,
}

/// What a pairing-friendly curve has beyond G1.
pub struct Pairing {
    pub family: Family,
    pub seed: BigInt,
    pub g2: Group,
    pub xi: Element,
    pub multiplicative_twist: bool,
    /// w^(i(p−1)) for i = 1…5.
    pub frobenius: Vec<Element>,
    pub gls: Lattice,
    pub gt_membership: Polynomial,
    /// The power of the exact pairing that the final exponentiation returns.
    pub power: BigInt,
}

impl Curve {
    pub fn new(declaration: Declaration) -> Result<Self> {
        match Family::named(&declaration.family) {
            Some(family) => Self::in_family(declaration, family),
            None => Self::without_pairing(declaration),
        }
    }

    fn without_pairing(declaration: Declaration) -> Result<Self> {
        let given = |value: &Option<declaration::Number>, key| {
            value.as_ref().map(|n| n.0.clone()).with_context(|| format!("`{key}` is missing"))
        };
        let (p, r) = (given(&declaration.p, "p")?, given(&declaration.r, "r")?);
        ensure!(given(&declaration.h1, "h1")?.is_one(), "a curve outside the families needs prime order");
        let field = Field::prime(&p);
        let (a, b) = (field.integer(given(&declaration.a, "a")?), field.integer(declaration.b.0.clone()));
        let g1 = Group::new(field, a, b, &declaration.g1, &r, &r)?;
        Ok(Self { declaration, p, r, g1, pairing: None })
    }

    fn in_family(declaration: Declaration, family: Family) -> Result<Self> {
        let seed = declaration.x.as_ref().context("`x` is missing")?.0.clone();
        let (p, r, trace) = family.evaluate(&seed)?;
        let field = Field::prime(&p);
        let (a, b) = (field.integer(0), field.integer(declaration.b.0.clone()));
        let mut g1 = Group::new(field, a, b, &declaration.g1, &r, &(&p + 1 - &trace))?;
        g1.use_cube_root_of_unity(family, &seed, &r)?;
        let pairing = Pairing::new(&declaration, family, seed, &p, &r, &trace)?;
        Ok(Self { declaration, p, r, g1, pairing: Some(pairing) })
    }
}

impl Pairing {
    fn new(
        declaration: &Declaration,
        family: Family,
        seed: BigInt,
        p: &BigInt,
        r: &BigInt,
        trace: &BigInt,
    ) -> Result<Self> {
        let mut field = Field::prime(p);
        for step in &declaration.tower {
            field = field.extend(step.degree, step.nonresidue.flat())?;
        }
        let e = family.embedding_degree() / 6;
        ensure!(field.degree() == e, "the tower must have degree {e}");
        let xi = field.element(declaration.xi.as_ref().context("`xi` is missing")?.flat())?;
        ensure!(!field.is_power(&xi, 2) && !field.is_power(&xi, 3), "ξ must be neither a square nor a cube");
        let multiplicative_twist = match declaration.twist.as_deref() {
            Some("M") => true,
            Some("D") => false,
            _ => anyhow::bail!("`twist` must be \"M\" or \"D\""),
        };
        let toward_twist = |value: &Element, multiply: bool| if multiply { value.clone() } else { field.invert(value) };
        let b = field.mul(&field.integer(declaration.b.0.clone()), &toward_twist(&xi, multiplicative_twist));
        let generator = declaration.g2.as_ref().context("`g2` is missing")?;
        let order = twist_order(p, r, trace, e)?;
        let mut g2 = Group::new(field.clone(), field.integer(0), b, generator, r, &order)?;

        let gamma = field.pow(&xi, &((p - 1) / 6));
        let frobenius: Vec<Element> = (1..6).map(|i| field.pow(&gamma, &i.into())).collect();
        let [x, y] = [1, 2].map(|i| toward_twist(&frobenius[i], !multiplicative_twist));
        g2.endomorphism = Some(Endomorphism::Frobenius { x, y });

        let relation = family.frobenius_relation(&seed);
        let gls = Lattice::new(family.gls_basis(&seed), p, r)?;
        g2.lattice = Some(gls.clone());
        g2.membership = Some(relation.or_order(r, &relation.norm(trace, p), &order));
        g2.clear_with(family.g2_cofactor_multiplier(&seed));

        let q: BigInt = Pow::pow(p, e);
        let cyclotomic_order = &q * &q - &q + 1;
        let gt_membership = relation.or_order(r, &relation.at(p), &cyclotomic_order);
        Ok(Self {
            family,
            power: family.final_power(&seed),
            seed,
            g2,
            xi,
            multiplicative_twist,
            frobenius,
            gls,
            gt_membership,
        })
    }
}

/// The order of the sextic twist over F_(p^e) that has points of order r (Hess–Smart–Vercauteren).
fn twist_order(p: &BigInt, r: &BigInt, trace: &BigInt, e: usize) -> Result<BigInt> {
    let (mut previous, mut t) = (BigInt::from(2), trace.clone());
    for _ in 1..e {
        (previous, t) = (t.clone(), trace * &t - p * previous);
    }
    let q: BigInt = Pow::pow(p, e);
    let f = ((&q * 4u8 - &t * &t) / 3u8).sqrt();
    let orders: [BigInt; 2] = [3, -3].map(|c| &q + 1 - (&t + c * &f) / 2);
    let order = orders.into_iter().find(|n| n.is_multiple_of(r)).context("no sextic twist has a point of order r")?;
    ensure!(!(&order / r % r).is_zero(), "r² divides the order of the twist");
    Ok(order)
}
