//! Pairings in a Rust loop on the typed API, as a Python module, so that one process can time both languages.

use pyo3::prelude::*;

#[pymodule]
mod rust_loop {
    use std::hint::black_box;

    use pyo3::prelude::*;
    use sextic::{Bls12_381, G1, G2, Scalar, pair};

    /// The seconds that `count` pairings of those multiples of the generators take.
    #[pyfunction]
    fn time_pairings(a: u64, b: u64, count: usize) -> f64 {
        let (p, q) = (G1::<Bls12_381>::generator() * Scalar::from(a), G2::generator() * Scalar::from(b));
        let start = std::time::Instant::now();
        for _ in 0..count {
            black_box(pair(black_box(&p), black_box(&q)));
        }
        start.elapsed().as_secs_f64()
    }
}
