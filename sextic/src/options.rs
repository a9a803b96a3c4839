//! The choices of algorithm. None of them changes a value, except which pairing and whether it is exact.

/// How to multiply a point or raise an element of GT.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MulAlgorithm {
    /// GLV on G1 and GLS on G2 and GT, in constant time. The default where there is an endomorphism.
    Glv,
    /// Fixed windows without an endomorphism, in constant time.
    Window,
    /// Sparse windows over the same decomposition as `Glv`. **Variable-time.**
    Vartime,
}

named_choices!(MulAlgorithm, "multiplication algorithm", Glv = "glv", Window = "window", Vartime = "vartime");

/// The equation on which a multiplication runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// y² = x³ + ax + b, which every group has.
    Weierstrass,
    /// U³ + V³ + cW³ = 0, where 3 divides the curve's order.
    Hessian,
    /// y² = dx⁴ + 2ax² + 1, where the curve's order is even.
    JacobiQuartic,
    /// ax² + y² = 1 + dx²y², where the curve's order is even and −1 is a square.
    Edwards,
}

named_choices!(
    Model,
    "model",
    Weierstrass = "weierstrass",
    Hessian = "hessian",
    JacobiQuartic = "jacobi-quartic",
    Edwards = "edwards"
);

/// The options of a multiplication. The default is the fastest constant-time one.
///
/// ```
/// use sextic::{Bls12_381, G1, Model, MulOptions, Scalar};
///
/// let (point, scalar) = (G1::<Bls12_381>::generator(), Scalar::from(5));
/// assert_eq!(point.mul_with(&scalar, MulOptions::new().model(Model::Hessian))?, point * scalar);
/// # Ok::<(), sextic::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MulOptions {
    pub(crate) algorithm: Option<MulAlgorithm>,
    pub(crate) model: Option<Model>,
}

impl MulOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { algorithm: None, model: None }
    }

    /// Chooses the algorithm; `None` is the default.
    pub fn algorithm(self, algorithm: impl Into<Option<MulAlgorithm>>) -> Self {
        Self { algorithm: algorithm.into(), ..self }
    }

    /// Chooses the model; `None` is the fastest.
    pub fn model(self, model: impl Into<Option<Model>>) -> Self {
        Self { model: model.into(), ..self }
    }
}

/// Which pairing to compute. Each is a different function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pairing {
    /// The optimal ate pairing.
    OptimalAte,
}

named_choices!(Pairing, "pairing", OptimalAte = "optimal-ate");

/// How to compute a pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PairAlgorithm {
    /// Miller's algorithm in projective coordinates.
    Miller,
}

named_choices!(PairAlgorithm, "pairing algorithm", Miller = "miller");

/// The options of a pairing. The default is the optimal ate pairing, with the value that other libraries return.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PairOptions {
    pub(crate) pairing: Option<Pairing>,
    pub(crate) algorithm: Option<PairAlgorithm>,
    pub(crate) exact: bool,
}

impl PairOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { pairing: None, algorithm: None, exact: false }
    }

    /// Chooses the pairing; `None` is the default.
    pub fn pairing(self, pairing: impl Into<Option<Pairing>>) -> Self {
        Self { pairing: pairing.into(), ..self }
    }

    /// Chooses the algorithm; `None` is the default.
    pub fn algorithm(self, algorithm: impl Into<Option<PairAlgorithm>>) -> Self {
        Self { algorithm: algorithm.into(), ..self }
    }

    /// Whether the final exponent is exactly (p^k − 1)/r, not the family's usual multiple of it.
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }
}
