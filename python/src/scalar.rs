use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sextic::dynamic;

use crate::Outcome;

#[pyclass(frozen, eq, module = "sextic._native")]
#[derive(PartialEq)]
pub struct Scalar(pub dynamic::Scalar);

#[pymethods]
impl Scalar {
    fn add(&self, other: &Self) -> Outcome<Self> {
        Ok(Self(self.0.add(&other.0)?))
    }

    fn sub(&self, other: &Self) -> Outcome<Self> {
        Ok(Self(self.0.sub(&other.0)?))
    }

    fn mul(&self, other: &Self) -> Outcome<Self> {
        Ok(Self(self.0.mul(&other.0)?))
    }

    fn neg(&self) -> Self {
        Self(self.0.neg())
    }

    fn invert(&self) -> Option<Self> {
        self.0.invert().map(Self)
    }

    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }
}
