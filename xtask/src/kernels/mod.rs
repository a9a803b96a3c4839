//! Assembly kernels for each size of prime, and the table through which the library finds them.

/// Appends one formatted line of assembly.
macro_rules! emit {
    ($text:expr, $($format:tt)*) => {{
        $text.push_str(&format!($($format)*));
        $text.push('\n');
    }};
}

mod avx2;
mod mulx;

use std::collections::BTreeSet;

use num_bigint::BigInt;

use crate::derive::{Curve, word_count};
use crate::layout::LaneLayout;

/// Past the registers' capacity, so that the spilling code stays tested.
const SPILLING_WORDS: usize = 13;

pub fn files(curves: &[Curve]) -> Vec<(String, String)> {
    let word_counts: BTreeSet<usize> =
        curves.iter().flat_map(|curve| [word_count(&curve.p), word_count(&curve.r)]).chain([SPILLING_WORDS]).collect();
    let layouts: BTreeSet<LaneLayout> = curves.iter().map(|curve| LaneLayout::new(&curve.p)).collect();

    let mut files = Vec::new();
    let mut add = |table: &mut String, pattern: String, stem: String, kernels: Vec<(&str, String)>| {
        let names: Vec<&str> = kernels.iter().map(|(name, _)| *name).collect();
        emit!(table, "{pattern} => kernel_set!(\"{stem}.s\": {}),", names.join(", "));
        // The assembler keeps the one section whose number the including function passes.
        let sections = kernels
            .iter()
            .enumerate()
            .map(|(i, (name, body))| format!("// {name}\n.if {{kernel}} == {i}\n{body}.endif\n"));
        files.push((format!("{stem}.s"), sections.collect::<Vec<_>>().join("\n")));
    };
    let (mut scalar, mut lanes) = (String::new(), String::new());
    for words in word_counts {
        add(&mut scalar, words.to_string(), format!("mulx_{words}"), mulx::kernels(words));
    }
    for layout @ LaneLayout { limbs, radix } in layouts {
        add(&mut lanes, format!("({limbs}, {radix})"), format!("avx2_{limbs}x{radix}"), avx2::kernels(layout));
    }
    let table = |name: &str, arguments: &str, key: &str, arms: &str| {
        format!(
            "pub(super) const fn {name}_kernels({arguments}) -> Option<super::{name}::Kernels> {{
                use super::{name}::{{Kernel, Kernels}};
                Some(match {key} {{ {arms} _ => return None }})
            }}\n\n"
        )
    };
    let index = table("mulx", "words: usize", "words", &scalar)
        + "#[cfg(target_feature = \"sse2\")]"
        + &table("avx2", "limbs: usize, radix: u32", "(limbs, radix)", &lanes);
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
    for curve in curves {
        let layout @ LaneLayout { limbs, radix } = LaneLayout::new(&curve.p);
        let step =
            curve.pairing.as_ref().and_then(|pairing| Some((&pairing.g2.field, pairing.g2.field.steps.first()?)));
        let (degree, nonresidue) =
            step.map_or((0, 0), |(field, (degree, value))| (*degree, field.small(&value[0]).unwrap_or(0)));
        let words = crate::emit::words([&curve.p], word_count(&curve.p));
        emit!(text, "check_lanes!({words}, {limbs}, {radix}, {}, {degree}, {nonresidue});", layout.vectors());
    }
    format!("fn check_every_prime() {{ {text} }}")
}
