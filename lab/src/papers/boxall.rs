//! Boxall, El Mrabet, Laguillaumie and Le, "A Variant of Miller's Formula and Algorithm".

use std::time::Duration;

use sextic::dynamic::{Counter, Curve};
use sextic::{Error, PairAlgorithm, PairOptions, Pairing};

use super::Entry;
use super::Source::{Counted, Timed};
use super::table::{Sheet, per_step};
use crate::workload::{Pairs, Work};

pub(super) const TABLES: &[Entry] =
    &[("generic analysis", Counted(generic)), ("even degree", Counted(even)), ("timings", Timed(times))];

/// A step's cost: m as a constant and a multiple of k, then s, M_k and S_k. The product by a is among the m.
type Step = [f64; 5];

const CLASSICAL: [Step; 2] = [[6.0, 5.0, 8.0, 2.0, 2.0], [8.0, 5.0, 4.0, 2.0, 0.0]];
/// An addition takes 2k or 3k products, by the form that the loop is in.
const GENERIC: [Step; 2] = [[6.0, 3.0, 7.0, 1.0, 2.0], [8.0, 2.5, 3.0, 1.0, 0.0]];
const EVEN: [Step; 2] = [[6.0, 1.0, 7.0, 1.0, 1.0], [8.0, 1.0, 3.0, 1.0, 0.0]];

type Rivals = &'static [(PairAlgorithm, f64)];

/// Seconds of the usual algorithm, and of its rivals.
const SECONDS: [(&str, f64, Rivals); 3] = [
    ("cp17", 0.0664, &[(PairAlgorithm::BoxallGeneric, 0.0499)]),
    ("cp18", 0.0709, &[(PairAlgorithm::Boxall, 0.0392), (PairAlgorithm::Miller, 0.0393)]),
    ("cp19", 0.0769, &[(PairAlgorithm::BoxallGeneric, 0.0683)]),
];

/// The paper's loop runs on a point over the prime field.
fn miller_function(algorithm: PairAlgorithm) -> Work {
    Work::Pairing(Pairs::MillerLoop, PairOptions::new().pairing(Pairing::Tate).algorithm(algorithm))
}

fn add_steps(
    sheet: &mut Sheet,
    (name, k): (&str, usize),
    algorithm: PairAlgorithm,
    published: [Step; 2],
) -> Result<(), Error> {
    let cost = miller_function(algorithm).cost(&Counter::new(&Curve::named(name)?)?)?;
    let steps: [(&str, &[&str]); 2] = [
        ("doubling", &["squaring", "doubling step", "doubling line"]),
        ("addition", &["addition step", "addition line"]),
    ];
    for ((step, phases), [m, m_per_k, s, big_m, big_s]) in steps.into_iter().zip(published) {
        for (letter, published, degree, is_square) in
            [("m", m + m_per_k * k as f64, 1, false), ("s", s, 1, true), ("M", big_m, k, false), ("S", big_s, k, true)]
        {
            let ours =
                per_step(&cost, phases, degree, if is_square { |counts| counts.square } else { |counts| counts.mul });
            sheet.row(format!("{algorithm} {step} {letter}"), published, ours);
        }
    }
    Ok(())
}

const FIGURES: &str = "Products and squares in an average step: m and s in the prime field, M and S in that of GT.";

fn generic() -> Result<Sheet, Error> {
    let note = "The final exponentiation removes the prime field, so our lines keep their denominators, which saves the \
                products by them.";
    let mut sheet = Sheet::new("Steps on cp17", FIGURES, &[note]);
    add_steps(&mut sheet, ("cp17", 17), PairAlgorithm::MillerDenominators, CLASSICAL)?;
    add_steps(&mut sheet, ("cp17", 17), PairAlgorithm::BoxallGeneric, GENERIC)?;
    let saves =
        |step| sheet.ours(&format!("miller-denominators {step} M")) - sheet.ours(&format!("boxall-generic {step} M"));
    let holds = ["doubling", "addition"].iter().all(|step| saves(step).round() == 1.0);
    sheet.claim("The variant saves one product in the field of GT in every step.", holds);
    Ok(sheet)
}

fn even() -> Result<Sheet, Error> {
    let mut sheet = Sheet::new("Steps on cp18", FIGURES, &[]);
    add_steps(&mut sheet, ("cp18", 18), PairAlgorithm::Boxall, EVEN)?;
    Ok(sheet)
}

fn times(patience: Duration) -> Result<Sheet, Error> {
    let figures = "Time of the Tate pairing's Miller function, over that of miller-denominators.";
    let mut sheet = Sheet::new("k = 17, 18 and 19", figures, &["Our curves are of the paper's sizes; it prints none."]);
    for (name, usual, rivals) in SECONDS {
        let curve = Curve::named(name)?;
        let rival = |&(algorithm, seconds): &(PairAlgorithm, f64)| {
            (format!("{name} {algorithm}"), Some(seconds / usual), &curve, miller_function(algorithm))
        };
        sheet.time((&curve, miller_function(PairAlgorithm::MillerDenominators)), rivals.iter().map(rival), patience)?;
        let variant = sheet.ours(&format!("{name} {}", rivals[0].0));
        sheet.claim_ratio(&format!("The variant is faster than the usual algorithm on {name}"), variant);
    }
    Ok(sheet)
}
