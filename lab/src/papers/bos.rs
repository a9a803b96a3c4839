//! Bos, Costello and Naehrig, "Exponentiating in Pairing Groups".

use std::time::Duration;

use sextic::dynamic::{Counter, Curve, Group};
use sextic::{Error, Model, MulOptions};

use super::Entry;
use super::Source::{Counted, Timed};
use super::table::{Sheet, per_step};
use crate::workload::Work;

pub(super) const TABLES: &[Entry] =
    &[("1", Counted(group_laws)), ("3", Counted(decompositions)), ("4", Timed(times)), ("section 6", Timed(models))];

/// Table 1: M + d, S and a, of a doubling and then of an addition.
const LAWS: [(Model, [[f64; 3]; 2]); 4] = [
    (Model::Weierstrass, [[2.0, 5.0, 14.0], [11.0, 5.0, 13.0]]),
    (Model::JacobiQuartic, [[2.0, 7.0, 12.0], [10.0, 3.0, 19.0]]),
    (Model::Hessian, [[6.0, 1.0, 11.0], [12.0, 0.0, 3.0]]),
    (Model::Edwards, [[5.0, 4.0, 7.0], [10.0, 0.0, 7.0]]),
];

/// Table 3: the number of mini-scalars and their length, in G1 and then in G2.
const DECOMPOSITIONS: [(&str, [[f64; 2]; 2]); 4] = [
    ("bn254-nogami", [[2.0, 128.0], [4.0, 64.0]]),
    ("bls12-635", [[2.0, 212.0], [4.0, 106.0]]),
    ("kss18-508", [[2.0, 192.0], [6.0, 63.0]]),
    ("bls24-629", [[2.0, 252.0], [8.0, 63.0]]),
];

/// Table 4, in millions of cycles: a pairing, then G1, G2 and GT.
const CYCLES: [(&str, [f64; 4]); 4] = [
    ("bn254-nogami", [7.0, 0.9, 1.8, 3.1]),
    ("bls12-635", [47.2, 4.4, 10.9, 17.5]),
    ("kss18-508", [63.3, 3.5, 9.8, 15.7]),
    ("bls24-629", [115.0, 5.2, 27.6, 47.1]),
];

/// Section 6. The paper says only that the quartic was never the fastest.
const SPEED_UPS: [(&str, Group, Model, Option<f64>); 6] = [
    ("bls12-635", Group::G1, Model::Hessian, Some(1.23)),
    ("kss18-508", Group::G2, Model::Hessian, Some(1.11)),
    ("bls24-629", Group::G1, Model::Hessian, Some(1.19)),
    ("bls24-629", Group::G2, Model::Edwards, Some(1.16)),
    ("bls12-635", Group::G1, Model::JacobiQuartic, None),
    ("bls24-629", Group::G2, Model::JacobiQuartic, None),
];

fn in_model(group: Group, model: Model) -> Work {
    Work::Mul(group, MulOptions::new().model(model))
}

fn group_laws() -> Result<Sheet, Error> {
    let notes = [
        "Our laws have no exceptions, because some scalars reach those of the paper's. Tables stay projective, so the \
         paper's MIX and AFF have no counterpart.",
        "A product by a constant counts as M, or as its additions if the constant is small.",
    ];
    let mut sheet = Sheet::new("The group laws", "Field operations in G1 of bls12-377, which has every model.", &notes);
    let counter = Counter::new(&Curve::named("bls12-377")?)?;
    for (model, published) in LAWS {
        let cost = in_model(Group::G1, model).cost(&counter)?;
        for (phase, [mul, square, add]) in ["doubling", "addition"].into_iter().zip(published) {
            let in_step = |kind| per_step(&cost, &[phase], 1, kind);
            sheet.row(format!("{model} {phase} M"), mul, in_step(|counts| counts.mul));
            sheet.row(format!("{model} {phase} S"), square, in_step(|counts| counts.square));
            sheet.row(format!("{model} {phase} A"), add, in_step(|counts| counts.add));
        }
    }
    Ok(sheet)
}

fn decompositions() -> Result<Sheet, Error> {
    let note = "Our bounds are proved; the paper's for BN and KSS curves are experimental.";
    let (mut sheet, mut holds) =
        (Sheet::new("Mini-scalars", "Their number, and a bound on their bits.", &[note]), true);
    for (name, published) in DECOMPOSITIONS {
        for (group, [parts, bits]) in Curve::named(name)?.describe().groups.iter().zip(published) {
            sheet.row(format!("{name} {} parts", group.group), parts, group.scalar_parts as f64);
            sheet.row(format!("{name} {} bits", group.group), bits, group.part_bits as f64);
            holds &= group.part_bits as f64 <= bits;
        }
    }
    sheet.claim("No mini-scalar is longer than the paper's bound.", holds);
    Ok(sheet)
}

fn times(patience: Duration) -> Result<Sheet, Error> {
    let mut sheet = Sheet::new("Pairings and exponentiations", "Time over that of a pairing on bn254-nogami.", &[]);
    let curves = CYCLES.iter().map(|(name, _)| Curve::named(name)).collect::<Result<Vec<_>, _>>()?;
    let rivals = curves.iter().zip(CYCLES).flat_map(|(curve, (name, cycles))| {
        let works = Group::ALL.iter().map(|&group| (group.name(), Work::mul(group)));
        let works = [("pairing", Work::PAIRING)].into_iter().chain(works).zip(cycles);
        works.map(move |((what, work), cycles)| (format!("{name} {what}"), Some(cycles / CYCLES[0].1[0]), curve, work))
    });
    sheet.row("bn254-nogami pairing", 1.0, 1.0);
    sheet.time((&curves[0], Work::PAIRING), rivals.skip(1), patience)?;
    sheet.claim_faster("BLS12 pairs faster than KSS18", ["bls12-635 pairing", "kss18-508 pairing"]);
    for group in Group::ALL {
        let labels = ["kss18-508", "bls12-635"].map(|name| format!("{name} {group}"));
        sheet.claim_faster(&format!("KSS18 is faster than BLS12 in {group}"), [&labels[0], &labels[1]]);
    }
    Ok(sheet)
}

fn models(patience: Duration) -> Result<Sheet, Error> {
    let note = "Our Weierstrass addition takes 12 products where the paper's takes 16, and only two rounds of reductions on residues.";
    let mut sheet = Sheet::new("The other models", "Speed-up over the Weierstrass model.", &[note]);
    for (name, group, model, published) in SPEED_UPS {
        let (curve, label) = (Curve::named(name)?, format!("{name} {group} {model}"));
        let weierstrass = (label.clone(), published, &curve, in_model(group, Model::Weierstrass));
        sheet.time((&curve, in_model(group, model)), [weierstrass], patience)?;
        if published.is_some() {
            sheet.claim_ratio(&format!("{label} is faster than weierstrass"), 1.0 / sheet.ours(&label));
        }
    }
    Ok(sheet)
}
