//! A built-in curve's declaration: a curve file without its derivable entries.

use num_bigint::BigInt;
use num_traits::Num;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Declaration {
    pub name: String,
    pub family: String,
    pub x: Option<Number>,
    pub p: Option<Number>,
    pub r: Option<Number>,
    pub h1: Option<Number>,
    pub a: Option<Number>,
    pub b: Number,
    #[serde(default)]
    pub tower: Vec<Step>,
    pub xi: Option<Coefficients>,
    pub twist: Option<String>,
    pub g1: Point,
    pub g2: Option<Point>,
    pub generators: String,
    pub source: String,
    pub security_bits: Option<u32>,
    pub security_source: Option<String>,
}

#[derive(Deserialize)]
pub struct Step {
    pub degree: usize,
    pub nonresidue: Coefficients,
}

#[derive(Deserialize)]
pub struct Point {
    pub x: Coefficients,
    pub y: Coefficients,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Coefficients {
    One(Number),
    Many(Vec<Number>),
}

impl Coefficients {
    pub fn flat(&self) -> Vec<BigInt> {
        match self {
            Self::One(number) => vec![number.0.clone()],
            Self::Many(numbers) => numbers.iter().map(|number| number.0.clone()).collect(),
        }
    }
}

/// A signed hexadecimal string.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Number(pub BigInt);

impl TryFrom<String> for Number {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parsed = text.contains("0x").then(|| BigInt::from_str_radix(&text.replacen("0x", "", 1), 16).ok());
        parsed.flatten().map(Self).ok_or_else(|| format!("{text:?} is not a 0x number"))
    }
}
