//! Writes a derived curve as Rust constants.

use anyhow::{Context, Result};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Pow, Signed};

use crate::derive::{
    Curve, Element, Endomorphism, Family, Field, Group, LaneLayout, Lattice, Pairing, Polynomial, word_count,
};

const FEATURES_BEGIN: &str = "# Curves: `cargo xtask gen` writes from here to the next blank line.\n";

pub fn files(curves: &[Curve]) -> Vec<(String, String)> {
    let mut files = Vec::new();
    let (mut index, mut list) = (String::new(), String::new());
    for curve in curves {
        let (name, marker) = (&curve.declaration.name, marker(curve));
        let module = name.replace('-', "_");
        let gate = format!("#[cfg(feature = \"{name}\")]");
        index += &format!("{gate} mod {module};\n{gate} pub use {module}::{marker};\n");
        list += &format!("{gate} &{module}::ENGINE,\n");
        files.push((format!("{module}.rs"), Writer { curve }.module()));
    }
    index += &format!(
        "\n/// Every curve in this build.\n#[cfg(feature = \"dynamic\")]\npub(crate) static BUILT_IN: &[&crate::engine::Engine<'static>] = &[{list}];"
    );
    files.push(("mod.rs".into(), index));
    files
}

/// The manifest with one feature for each curve.
pub fn with_features(manifest: &str, curves: &[Curve]) -> Result<String> {
    let (before, rest) = manifest.split_once(FEATURES_BEGIN).context("the manifest has no list of curves")?;
    let after = &rest[rest.find("\n\n").context("the list of curves has no end")?..];
    let names = || curves.iter().map(|curve| &curve.declaration.name);
    let all: String = names().map(|name| format!("    \"{name}\",\n")).collect();
    let each: String = names().map(|name| format!("\n{name} = []")).collect();
    Ok(format!("{before}{FEATURES_BEGIN}all-curves = [\n{all}]{each}{after}"))
}

/// `bls12-381` is `Bls12_381`, `bn254-nogami` is `Bn254Nogami` and `p-384` is `P384`.
pub fn marker(curve: &Curve) -> String {
    curve.declaration.name.split('-').fold(String::new(), |mut marker, part| {
        let is_digit = |c: char| c.is_ascii_digit();
        if marker.ends_with(is_digit) && part.starts_with(is_digit) {
            marker.push('_');
        }
        marker + &part[..1].to_uppercase() + &part[1..]
    })
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

fn optional<T>(value: &Option<T>, write: impl FnOnce(&T) -> String) -> String {
    value.as_ref().map_or("None".into(), |value| format!("Some({})", write(value)))
}

/// Each value in two's complement, `count` words long.
pub fn words<'a>(values: impl IntoIterator<Item = &'a BigInt>, count: usize) -> String {
    let modulus = BigInt::one() << 64;
    let word = |value: &BigInt, i: usize| format!("{:#x}", (value >> (64 * i)).mod_floor(&modulus));
    list(values.into_iter().flat_map(|value| (0..count).map(move |i| word(value, i))))
}

fn signed(value: &BigInt) -> String {
    format!("Signed {{ negative: {}, magnitude: &{} }}", value.is_negative(), words([&value.abs()], word_count(value)))
}

pub fn montgomery(coefficients: &[BigInt], p: &BigInt) -> String {
    let count = word_count(p);
    words(&coefficients.iter().map(|c| (c << (64 * count)).mod_floor(p)).collect::<Vec<_>>(), count)
}

/// The least non-residue, and its power of order 2^s.
fn two_adic_root(p: &BigInt) -> (Element, u64, Element) {
    let (field, units): (_, BigInt) = (Field::prime(p), p - 1);
    let (nonresidue, two_adicity) = (field.non_power(2), units.trailing_zeros().unwrap_or(0));
    let root = field.pow(&nonresidue, &(units >> two_adicity));
    (nonresidue, two_adicity, root)
}

fn modulus(p: &BigInt, two_adicity: u64, root: &Element) -> String {
    let count = word_count(p);
    let word = BigInt::one() << 64;
    let inverse = (-p).modinv(&word).unwrap_or_default();
    let [one, r2, r3] = [0u32, 1, 2].map(|power| montgomery(&[Pow::pow(&word, power * count as u32)], p));
    format!(
        "Modulus {{ p: {}, inverse: {inverse:#x}, one: {one}, r2: {r2}, r3: {r3}, two_adicity: {two_adicity}, root_of_unity: {} }}",
        words([p], count),
        montgomery(root, p)
    )
}

/// Whether the group has points of order 3 and of order 2, so that models it cannot have are never compiled.
fn model_flags(group: &Group) -> String {
    format!("({}, {})", group.models.hessian.is_some(), group.models.quartic.is_some())
}

fn polynomial(polynomial: &Polynomial) -> String {
    let rows = list(polynomial.rows.iter().map(|row| format!("&{row:?}")));
    format!("Polynomial {{ base: {}, rows: &{rows} }}", signed(&polynomial.base))
}

struct Writer<'a> {
    curve: &'a Curve,
}

impl Writer<'_> {
    fn module(&self) -> String {
        let Curve { declaration, p, r, g1, pairing } = self.curve;
        let (name, marker) = (&declaration.name, marker(self.curve));
        let (base_words, scalar_words) = (word_count(p), word_count(r));
        let layout = LaneLayout::new(p);
        let (_, two_adicity, root) = two_adic_root(p);
        let lane_montgomery: BigInt = BigInt::one() << (layout.limbs * layout.radix as usize);
        let from_lanes = (lane_montgomery.modinv(p).unwrap_or_default() << (64 * base_words)) % p;

        let mut text = format!(
            "use crate::curves::prelude::*;

            const BASE: Modulus<{base_words}> = {};\n
            const LANES: LaneForm<{base_words}> = LaneForm {{ limbs: {}, radix: {}, into_lanes: {}, out_of_lanes: {} }};\n
            {}
            const TOWER: Tower<'static> = {};\n
            static INFO: Info<'static> = {};\n
            static G1: GroupData<'static> = {};\n\n",
            modulus(p, two_adicity, &root),
            layout.limbs,
            layout.radix,
            words([&(lane_montgomery % p)], base_words),
            montgomery(&[from_lanes], p),
            self.scalar_field(),
            self.tower(),
            self.info(),
            self.group(g1, &g1.lattice.as_ref().map(|lattice| self.lattice(lattice))),
        );
        let mut shape = format!(
            "base: {base_words}, vectors: {}, scalar: {scalar_words}, bits: {}, g1: {}",
            layout.vectors(),
            p.bits(),
            model_flags(g1)
        );
        if let Some(pairing) = pairing {
            text += &format!(
                "const GLS: Lattice<'static> = {};\n
                static G2: GroupData<'static> = {};\n
                static PAIRING: PairingData<'static> = {};\n\n",
                self.lattice(&pairing.gls),
                self.group(&pairing.g2, &Some("GLS".into())),
                self.pairing(pairing)
            );
            shape += &format!(
                ", g2: {}, tower: {:?}",
                model_flags(&pairing.g2),
                pairing.g2.field.steps.iter().map(|(degree, _)| degree).collect::<Vec<_>>()
            );
        }
        let kind = pairing
            .as_ref()
            .map_or("no pairing".into(), |pairing| format!("embedding degree {}", pairing.family.embedding_degree()));
        let warning = if self.is_insecure() { " **Insecure**: for research only." } else { "" };
        text + &format!(
            "built_in_curve! {{\n    /// The curve {name}: a {}-bit field, a {}-bit group order and {kind}.{warning}\n    {marker}, {name:?}, {shape}\n}}\n",
            p.bits(),
            r.bits()
        )
    }

    /// Pollard's rho alone breaks such a curve in under 2¹⁰⁰ steps.
    fn is_insecure(&self) -> bool {
        self.curve.r.bits() < 200
    }

    fn element(&self, element: &Element) -> String {
        format!("&{}", montgomery(element, &self.curve.p))
    }

    fn scalar_field(&self) -> String {
        let r = &self.curve.r;
        let field = Field::prime(r);
        let generator = crate::derive::multiplicative_generator(r);
        let two_adicity = (r - 1u8).trailing_zeros().unwrap_or(0);
        let root = field.pow(&generator, &((r - 1) >> two_adicity));
        let delta = field.pow(&generator, &(BigInt::one() << two_adicity));
        let [generator, half, root_inverse, delta] =
            [generator, field.invert(&field.integer(2)), field.invert(&root), delta].map(|value| montgomery(&value, r));
        format!(
            "const SCALARS: ScalarField<{}> = ScalarField {{ modulus: {}, hex: \"{r:#x}\", generator: {generator}, half: {half}, root_of_unity_inverse: {root_inverse}, delta: {delta} }};\n",
            word_count(r),
            modulus(r, two_adicity, &root)
        )
    }

    fn tower(&self) -> String {
        let Some(Pairing { g2: Group { field, .. }, xi, .. }) = &self.curve.pairing else {
            return "Tower::NONE".into();
        };
        let steps = || {
            field.steps.iter().enumerate().map(|(level, (degree, nonresidue))| (field.level(level), degree, nonresidue))
        };
        let nonresidues = steps()
            .map(|(below, _, nonresidue)| self::nonresidue(&below, nonresidue))
            .chain([nonresidue(field, xi), "Nonresidue { constant: 0, negated: false }".into()]);
        let frobenius =
            steps().map(|(below, degree, nonresidue)| self.element(&below.pow(nonresidue, &((&below.p - 1) / degree))));
        format!("Tower {{ nonresidues: &{}, frobenius: &{} }}", list(nonresidues), list(frobenius))
    }

    fn info(&self) -> String {
        let Curve { declaration, g1, pairing, .. } = self.curve;
        let equation = |coefficient: &Element| {
            signed(&g1.field.small(&coefficient[0]).map_or(coefficient[0].clone(), BigInt::from))
        };
        let pairing = optional(pairing, |pairing| {
            let field = &pairing.g2.field;
            let small =
                |element: &Element| format!("&{:?}", element.iter().filter_map(|c| field.small(c)).collect::<Vec<_>>());
            format!(
                "PairingInfo {{ seed: {}, tower: &{}, xi: {}, multiplicative_twist: {}, g2_cofactor: {}, power: {} }}",
                signed(&pairing.seed),
                list(field.steps.iter().map(|(degree, nonresidue)| format!("({degree}, {})", small(nonresidue)))),
                small(&pairing.xi),
                pairing.multiplicative_twist,
                signed(&pairing.g2.cofactor),
                signed(&pairing.power)
            )
        });
        format!(
            "Info {{ name: {:?}, family: {:?}, a: {}, b: {}, g1_cofactor: {}, pairing: {pairing}, source: {:?}, generators: {:?}, security_bits: {:?}, security_source: {:?}, insecure: {} }}",
            declaration.name,
            declaration.family,
            equation(&g1.a),
            equation(&g1.b),
            signed(&g1.cofactor),
            declaration.source,
            declaration.generators,
            declaration.security_bits,
            declaration.security_source,
            self.is_insecure()
        )
    }

    /// The cheapest way to multiply by a constant.
    fn constant(&self, field: &Field, value: &Element) -> String {
        let small_multiple = |unit: &Element| (-64..=64).find(|&k| field.scale(unit, k) == *value);
        let xi = self.curve.pairing.as_ref().map(|pairing| &pairing.xi).filter(|xi| xi.len() == value.len());
        match (small_multiple(&field.integer(1)), xi.and_then(small_multiple)) {
            (Some(k), _) => format!("Constant::Integer({k})"),
            (_, Some(k)) => format!("Constant::TimesNonresidue({k})"),
            _ => format!("Constant::General({})", self.element(value)),
        }
    }

    fn group(&self, group: &Group, lattice: &Option<String>) -> String {
        let constant = |value: &Element| self.constant(&group.field, value);
        let model = |name: &str, constants: &Option<Vec<(&str, Element)>>| {
            optional(constants, |constants| {
                let fields: Vec<_> =
                    constants.iter().map(|(key, value)| format!("{key}: {}", constant(value))).collect();
                format!("{name} {{ {} }}", fields.join(", "))
            })
        };
        let endomorphism = optional(&group.endomorphism, |endomorphism| match endomorphism {
            Endomorphism::CubeRoot(zeta) => format!("Endomorphism::CubeRoot({})", self.element(zeta)),
            Endomorphism::Frobenius { x, y } => {
                format!("Endomorphism::Frobenius {{ x: {}, y: {} }}", self.element(x), self.element(y))
            }
        });
        format!(
            "GroupData {{ a: {}, b: {}, b3: {}, generator: {}, exponents: Exponents {{ bits: {}, lattice: {} }}, endomorphism: {endomorphism}, membership: {}, clearing: {}, hessian: {}, quartic: {}, edwards: {} }}",
            constant(&group.a),
            constant(&group.b),
            constant(&group.field.scale(&group.b, 3)),
            self.element(&group.generator.concat()),
            self.curve.r.bits(),
            optional(lattice, String::clone),
            optional(&group.membership, polynomial),
            optional(&group.clearing, |(doublings, multiplier)| format!("({doublings}, {})", polynomial(multiplier))),
            model("Hessian", &group.models.hessian),
            model("Quartic", &group.models.quartic),
            model("Edwards", &group.models.edwards),
        )
    }

    fn lattice(&self, lattice: &Lattice) -> String {
        let part_words = (lattice.bits as usize + 1).div_ceil(64);
        format!(
            "Lattice {{ dimension: {}, bits: {}, basis: &{}, rounding: &{} }}",
            lattice.basis.len(),
            lattice.bits,
            words(lattice.basis.iter().flatten(), part_words),
            words(&lattice.rounding, word_count(&self.curve.r) + 1 + part_words)
        )
    }

    fn pairing(&self, pairing: &Pairing) -> String {
        let r = &self.curve.r;
        let family = match pairing.family {
            Family::Bls(_) => "Bls".into(),
            other => format!("{other:?}"),
        };
        format!(
            "PairingData {{ family: Family::{family}, seed: {}, loop_count: {}, multiplicative_twist: {}, twist: &G2, target: TargetData {{ frobenius: {}, exponents: Exponents {{ bits: {}, lattice: Some(GLS) }}, membership: {} }}, inverse_power: &{} }}",
            signed(&pairing.seed),
            signed(&pairing.family.loop_count(&pairing.seed)),
            pairing.multiplicative_twist,
            self.element(&pairing.frobenius.concat()),
            r.bits(),
            polynomial(&pairing.gt_membership),
            words([&pairing.power.mod_floor(r).modinv(r).unwrap_or_default()], word_count(r))
        )
    }
}

/// The library multiplies by c in F_p, and by ±(c + g) in an extension generated by g, for a small integer c.
fn nonresidue(field: &Field, value: &Element) -> String {
    let generator = if field.steps.is_empty() { field.integer(0) } else { field.generator() };
    for sign in [1, -1] {
        let rest = field.sub(&field.scale(value, sign), &generator);
        if let Some(constant) = field.small(&rest[0]).filter(|&c| field.integer(c) == rest) {
            return format!("Nonresidue {{ constant: {constant}, negated: {} }}", sign < 0);
        }
    }
    "compile_error!(\"a non-residue must be a small integer c, or ±(c + the generator of its field)\")".into()
}
