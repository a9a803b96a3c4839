//! Assembly kernels for each size of prime, and the table through which the library finds them.

/// Appends one formatted line of assembly.
macro_rules! emit {
    ($text:expr, $($format:tt)*) => {{
        $text.push_str(&format!($($format)*));
        $text.push('\n');
    }};
}

mod mulx;

use std::collections::BTreeSet;

use num_bigint::BigInt;

use crate::derive::{Curve, word_count};

/// Past the registers' capacity, so that the spilling code stays tested.
const SPILLING_WORDS: usize = 13;

pub fn files(curves: &[Curve]) -> Vec<(String, String)> {
    let word_counts: BTreeSet<usize> =
        curves.iter().flat_map(|curve| [word_count(&curve.p), word_count(&curve.r)]).chain([SPILLING_WORDS]).collect();

    let (mut files, mut arms) = (Vec::new(), String::new());
    for words in word_counts {
        let (kernels, complex) = (mulx::kernels(words), mulx::complex_kernel(words));
        let names: Vec<&str> = kernels.iter().map(|(name, _)| *name).collect();
        let optional = complex.as_ref().map_or(String::new(), |(name, _)| format!("; {name}"));
        emit!(arms, "{words} => kernel_set!(\"mulx_{words}.s\": {}{optional}),", names.join(", "));
        // The assembler keeps the one section whose number the including function passes.
        let sections = kernels
            .iter()
            .chain(&complex)
            .enumerate()
            .map(|(i, (name, body))| format!("// {name}\n.if {{kernel}} == {i}\n{body}.endif\n"));
        files.push((format!("mulx_{words}.s"), sections.collect::<Vec<_>>().join("\n")));
    }
    let index = format!(
        "pub(super) const fn mulx_kernels(words: usize) -> Option<super::mulx::Kernels> {{
            use super::mulx::{{Kernel, Kernels}};
            Some(match words {{ {arms} _ => return None }})
        }}"
    );
    files.push(("mod.rs".into(), index));
    files.push(("primes.rs".into(), test_primes(curves)));
    files
}

/// Every modulus, for the kernels' tests.
fn test_primes(curves: &[Curve]) -> String {
    let mut text = String::new();
    let spilling = (BigInt::from(1) << (64 * SPILLING_WORDS)) - 1;
    for modulus in curves.iter().flat_map(|curve| [&curve.p, &curve.r]).chain([&spilling]).collect::<BTreeSet<_>>() {
        emit!(text, "check_words::<{}>(\"{modulus:x}\");", word_count(modulus));
    }
    format!("fn check_every_prime() {{ {text} }}")
}
