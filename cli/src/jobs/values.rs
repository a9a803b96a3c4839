//! Numbers, bytes and elements, to and from JSON.

use serde_json::value::RawValue;
use serde_json::{Value, json};
use sextic::ErrorKind;
use sextic::dynamic::{Curve, Element, Group, Integer};

use super::json::{self, Object};
use crate::failure::Failure;

/// The largest embedding degree.
const MAX_COEFFICIENTS: usize = 64;

/// A string in hexadecimal or decimal, or a JSON integer of any size.
pub fn integer(value: &RawValue) -> Result<Integer, Failure> {
    match value.get().as_bytes()[0] {
        b'"' => Ok(json::text(value)?.parse()?),
        b'-' | b'0'..=b'9' => Ok(value.get().parse()?),
        _ => Err(json::expected("an integer", value)),
    }
}

/// Hexadecimal, with or without `0x`.
pub fn bytes(text: &str) -> Result<Vec<u8>, Failure> {
    let text = text.trim();
    hex::decode(text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text)).map_err(|error| match error {
        hex::FromHexError::OddLength => {
            Failure::new(ErrorKind::WrongLength.name(), "the bytes have an odd number of hexadecimal digits")
        }
        _ => Failure::invalid(format_args!("the bytes are not hexadecimal: {}", error.to_string().to_lowercase())),
    })
}

fn coefficients(value: &RawValue) -> Result<Vec<Integer>, Failure> {
    if !value.get().starts_with('[') {
        return Ok(vec![integer(value)?]);
    }
    // Counted first, since the entries of the longest line would take half a gibibyte.
    let count = 1 + value.get().bytes().filter(|&byte| byte == b',').count();
    if count > MAX_COEFFICIENTS {
        return Err(Failure::new(ErrorKind::WrongLength.name(), format_args!("no field has {count} coefficients")));
    }
    let entries: Vec<&RawValue> = json::convert(value, "a list")?;
    entries.into_iter().map(integer).collect()
}

/// An element as it was written, before any check.
pub enum Written {
    Bytes(Vec<u8>),
    Coordinates(Vec<Vec<Integer>>),
}

impl Written {
    pub fn read(value: &RawValue) -> Result<Self, Failure> {
        const FORMS: &str = r#"an element: {"x":…,"y":…}, "infinity", a list of coefficients, or bytes in hexadecimal"#;
        match value.get().as_bytes()[0] {
            b'"' => match json::text(value)?.trim() {
                "infinity" => Ok(Self::Coordinates(Vec::new())),
                text => bytes(text).map(Self::Bytes),
            },
            b'[' => Ok(Self::Coordinates(vec![coefficients(value)?])),
            _ => {
                let mut point = Object::new(value, FORMS)?;
                point.allow(&["x", "y"])?;
                Ok(Self::Coordinates(vec![point.required("x", coefficients)?, point.required("y", coefficients)?]))
            }
        }
    }

    pub fn check(&self, curve: &Curve, group: Group) -> Result<Element, Failure> {
        Ok(match self {
            Self::Bytes(bytes) => curve.element_from_bytes(group, bytes),
            Self::Coordinates(coordinates) => curve.element_from_coordinates(group, coordinates),
        }?)
    }

    pub fn is(&self, element: &Element) -> bool {
        match self {
            Self::Bytes(bytes) => *bytes == element.to_bytes() || *bytes == element.to_uncompressed_bytes(),
            Self::Coordinates(coordinates) => *coordinates == element.coordinates(),
        }
    }
}

pub fn element(curve: &Curve, group: Group, value: &RawValue) -> Result<Element, Failure> {
    Written::read(value)?.check(curve, group)
}

/// An element of a field: a number in F_p, and a list in an extension.
pub fn write_coefficients(coefficients: &[Integer]) -> Value {
    match coefficients {
        [only] => only.to_string().into(),
        _ => coefficients.iter().map(Integer::to_string).collect(),
    }
}

pub fn write_element(element: &Element) -> Value {
    match &element.coordinates()[..] {
        [value] => value.iter().map(Integer::to_string).collect(),
        [x, y] => json!({"x": write_coefficients(x), "y": write_coefficients(y)}),
        _ => "infinity".into(),
    }
}
