//! What each `op` reads and computes.

use serde_json::value::RawValue;
use sextic::dynamic::{Curve, Element, Group, Scalar};
use sextic::{ErrorKind, MulOptions, PairOptions};

use super::Value;
use super::json::{self, Object};
use super::values::{self, Written};
use crate::curves::{self, DEFAULT_CURVE};
use crate::failure::Failure;

/// Each op, and its keys besides those that every job has.
const OPS: &[(&str, &[&str])] = &[
    ("pair", &["g1", "g2", "pairing", "algorithm", "exact"]),
    ("pair-product", &["pairs", "pairing", "algorithm", "exact"]),
    ("pairing-check", &["pairs", "pairing", "algorithm", "exact"]),
    ("mul", &["group", "element", "scalar", "algorithm", "model"]),
    ("msm", &["group", "elements", "scalars"]),
    ("check", &["group", "element"]),
    ("hash", &["group", "message", "dst"]),
];
const COMMON_KEYS: &[&str] = &["op", "curve", "id", "expect"];

/// The refusals that are the answer of a `check` job.
pub const VERDICTS: &[ErrorKind] = &[ErrorKind::NotCanonical, ErrorKind::NotOnCurve, ErrorKind::NotInSubgroup];

pub enum Operation {
    Pair { pair: (Element, Element), options: PairOptions },
    Product { curve: Curve, pairs: Vec<(Element, Element)>, options: PairOptions, is_check: bool },
    Mul { element: Element, scalar: Scalar, options: MulOptions },
    Msm { curve: Curve, group: Group, elements: Vec<Element>, scalars: Vec<Scalar> },
    Check { curve: Curve, group: Group, element: Written },
    Hash { curve: Curve, group: Group, message: Vec<u8>, dst: String },
}

impl Operation {
    pub fn read(mut job: Object<'_>) -> Result<Self, Failure> {
        let op = job.required("op", json::text)?;
        let names = || OPS.iter().map(|(name, _)| *name).collect::<Vec<_>>();
        let &(op, keys) =
            OPS.iter().find(|(name, _)| *name == op.trim()).ok_or_else(|| json::unknown_name("op", &op, &names()))?;
        job.allow(&[COMMON_KEYS, keys].concat())?;
        let curve = curves::open(job.optional("curve", json::text)?.as_deref().unwrap_or(DEFAULT_CURVE))?;
        let scalar = |value: &RawValue| Ok(curve.scalar(&values::integer(value)?));
        if op.starts_with("pair") {
            return Self::read_pairing(op, &mut job, curve);
        }
        let group = job.required("group", json::choice)?;
        let element = |value: &RawValue| values::element(&curve, group, value);
        Ok(match op {
            "mul" => Self::Mul {
                options: MulOptions::new()
                    .algorithm(job.optional("algorithm", json::choice)?)
                    .model(job.optional("model", json::choice)?),
                scalar: job.required("scalar", scalar)?,
                element: job.required("element", element)?,
            },
            "msm" => Self::Msm {
                scalars: job.required("scalars", |value| json::list(value, scalar))?,
                elements: job.required("elements", |value| json::list(value, element))?,
                curve,
                group,
            },
            "hash" => Self::Hash {
                message: job.required("message", |value| values::bytes(&json::text(value)?))?,
                dst: job.required("dst", json::text)?,
                curve,
                group,
            },
            _ => Self::Check { element: job.required("element", Written::read)?, curve, group },
        })
    }

    fn read_pairing(op: &str, job: &mut Object<'_>, curve: Curve) -> Result<Self, Failure> {
        let options = PairOptions::new()
            .pairing(job.optional("pairing", json::choice)?)
            .algorithm(job.optional("algorithm", json::choice)?)
            .exact(job.optional("exact", |value| json::convert(value, "true or false"))?.unwrap_or(false));
        let pair = |object: &mut Object<'_>| {
            let mut point = |group: Group| object.required(group.name(), |value| values::element(&curve, group, value));
            Ok((point(Group::G1)?, point(Group::G2)?))
        };
        if op == "pair" {
            return Ok(Self::Pair { pair: pair(job)?, options });
        }
        let entry = |value: &RawValue| {
            let mut object = Object::new(value, r#"a pair {"g1":…,"g2":…}"#)?;
            object.allow(&["g1", "g2"]).and_then(|()| pair(&mut object))
        };
        let pairs = job.required("pairs", |value| json::list(value, entry))?;
        Ok(Self::Product { curve, pairs, options, is_check: op == "pairing-check" })
    }

    pub fn run(&self) -> Result<Value, Failure> {
        Ok(match self {
            Self::Pair { pair: (p, q), options } => Value::Element(p.curve().pair(p, q, *options)?),
            Self::Product { curve, pairs, options, is_check } => {
                let product = curve.pair_product(&pairs.iter().map(|(p, q)| (p, q)).collect::<Vec<_>>(), *options)?;
                if *is_check { Value::Truth(product.is_identity()) } else { Value::Element(product) }
            }
            Self::Mul { element, scalar, options } => Value::Element(element.mul(scalar, *options)?),
            Self::Msm { curve, group, elements, scalars } => {
                Value::Element(curve.msm_vartime(*group, &Vec::from_iter(elements), &Vec::from_iter(scalars))?)
            }
            Self::Hash { curve, group, message, dst } => Value::Element(curve.hash(*group, message, dst.as_bytes())?),
            Self::Check { curve, group, element } => match element.check(curve, *group) {
                Ok(_) => Value::Verdict("ok"),
                Err(failure) if failure.is(VERDICTS) => Value::Verdict(failure.kind),
                Err(failure) => return Err(failure.within("element")),
            },
        })
    }
}
