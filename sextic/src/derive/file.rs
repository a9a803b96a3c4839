//! A curve file as it is written. docs/curves.md specifies it.

use num_bigint::{BigInt, BigUint, Sign};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Element, Family, Invalid, Result};

/// The longest number that text may hold.
const MAX_NUMBER_BITS: u64 = 16_384;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct CurveFile {
    pub format: Option<u32>,
    pub name: String,
    pub family: Option<String>,
    pub x: Option<Number>,
    pub p: Option<Number>,
    pub r: Option<Number>,
    pub trace: Option<Number>,
    pub k: Option<usize>,
    pub a: Option<Number>,
    pub b: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cm_discriminant: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tower: Option<Vec<Step>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub xi: Option<Coefficients>,
    pub twist: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twist_degree: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twist_a: Option<Coefficients>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twist_b: Option<Coefficients>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modulus: Option<Coefficients>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal_ate: Option<Vec<Number>>,
    pub h1: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub h2: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub h2_note: Option<String>,
    pub g1: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub g2: Option<Point>,
    pub generators: Option<String>,
    pub source: Option<String>,
    pub security_bits: Option<u32>,
    pub security_source: Option<String>,
}

impl CurveFile {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        ensure!(text.trim_start().starts_with('{'), "a curve file is a JSON object");
        serde_json::from_str(text).map_err(|error| Invalid {
            is_limit: error.to_string().contains("the limit of"),
            message: error.to_string(),
        })
    }

    /// The error for an entry that a family and its seed would have filled in.
    pub fn lacks(&self, key: &str) -> Invalid {
        match self.family.as_deref().map(Family::named) {
            Some(Err(unknown)) => format!("`{key}` is missing, and cannot be derived for the {unknown}"),
            Some(Ok(_)) => format!("`{key}` is missing, and a curve of this family needs its seed `x` to derive it"),
            None => format!("`{key}` is missing"),
        }
        .into()
    }

    /// What decides the curve's values, once every entry is filled in.
    pub fn without_notes(&self) -> Self {
        let Self { family, x, p, r, trace, a, b, tower, xi, twist, twist_degree, modulus, optimal_ate, g1, g2, .. } =
            self.clone();
        Self {
            family: family.as_deref().map(Family::normal_name),
            x,
            p,
            r,
            trace,
            a,
            b,
            tower,
            xi,
            twist,
            twist_degree,
            modulus,
            optimal_ate,
            g1,
            g2,
            ..Self::default()
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub degree: usize,
    pub nonresidue: Coefficients,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Point {
    pub x: Coefficients,
    pub y: Coefficients,
}

/// A number, or a flat list of them.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Box<RawValue>")]
pub struct Coefficients(pub Element);

impl Coefficients {
    pub fn flat(&self) -> Element {
        self.0.clone()
    }
}

impl TryFrom<Box<RawValue>> for Coefficients {
    type Error = Invalid;

    fn try_from(raw: Box<RawValue>) -> Result<Self> {
        let entries = serde_json::from_str::<Vec<Box<RawValue>>>(raw.get()).unwrap_or_else(|_| vec![raw]);
        entries.into_iter().map(|entry| Ok(Number::try_from(entry)?.0)).collect::<Result<_>>().map(Self)
    }
}

impl Serialize for Coefficients {
    fn serialize<S: Serializer>(&self, serializer: S) -> core::result::Result<S::Ok, S::Error> {
        match &self.0[..] {
            [only] => Number(only.clone()).serialize(serializer),
            all => serializer.collect_seq(all.iter().cloned().map(Number)),
        }
    }
}

/// A string in hexadecimal or decimal, or a JSON integer of any size.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Box<RawValue>")]
pub struct Number(pub BigInt);

impl TryFrom<Box<RawValue>> for Number {
    type Error = Invalid;

    fn try_from(raw: Box<RawValue>) -> Result<Self> {
        parse_integer(&serde_json::from_str(raw.get()).unwrap_or_else(|_| raw.get().to_string())).map(Self)
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> core::result::Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:#x}", self.0))
    }
}

pub fn parse_integer(text: &str) -> Result<BigInt> {
    let trimmed = text.trim();
    let (sign, unsigned) = match trimmed.strip_prefix('-') {
        Some(rest) => (Sign::Minus, rest),
        None => (Sign::Plus, trimmed.strip_prefix('+').unwrap_or(trimmed)),
    };
    let (radix, digits) =
        unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")).map_or((10, unsigned), |digits| (16, digits));
    ensure!(
        !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)),
        "{:?} is not an integer in decimal, or in hexadecimal with 0x",
        text.chars().take(200).collect::<String>()
    );
    // Every digit holds over three bits, so the length alone refuses what would be slow to convert.
    let significant = digits.trim_start_matches('0');
    let magnitude = (significant.len() as u64 <= MAX_NUMBER_BITS / 3)
        .then(|| BigUint::parse_bytes(significant.as_bytes(), radix).unwrap_or_default());
    let magnitude = magnitude.filter(|magnitude| magnitude.bits() <= MAX_NUMBER_BITS);
    magnitude
        .map(|magnitude| BigInt::from_biguint(sign, magnitude))
        .ok_or_else(|| Invalid::limit("a number is longer than the limit of 16,384 bits"))
}
