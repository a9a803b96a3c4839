//! Elliptic nets (Cai–Hu–Yao–Zhao, "The Elliptic Net Algorithm Revisited"). docs/nets.md explains them.
//!
//! One block of consecutive terms W(n), and one step from centre i to centre 2i + digit, serve pairings and scalar
//! multiplication alike.

mod block;
pub(crate) mod multiply;
#[cfg(feature = "alloc")]
pub(crate) mod rank_two;

use crate::field::{Additive, Field, Term};

/// Sets each output to its term, four at a time on a field that gains by it.
#[inline(always)]
fn multiply_into<'a, F: Field + 'a>(outputs: &mut [F::Wide], term: &dyn Fn(usize) -> Term<'a, F>) {
    outlined!(term(0).factors()[0], {
        let count = outputs.len();
        for (chunk, outputs) in outputs.chunks_mut(if F::PARALLEL { 4 } else { 1 }).enumerate() {
            if F::PARALLEL {
                outputs.copy_from_slice(
                    &F::wide_products::<4>(array!(|i| term((4 * chunk + i).min(count - 1))))[..outputs.len()],
                );
            } else {
                outputs[0] = term(chunk).wide();
            }
        }
    });
}

/// The difference of two products, with one reduction if lazy and two if not.
#[inline(always)]
pub(crate) fn difference<F: Field>(a: &F::Wide, b: &F::Wide, lazy: bool) -> F {
    outlined!(a, if lazy { F::reduce_tidily(&a.sub(b)) } else { F::reduce(a).sub(&F::reduce(b)).tidied() })
}
