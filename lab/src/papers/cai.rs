//! Cai, Hu, Yao and Zhao, "The Elliptic Net Algorithm Revisited".

use std::time::Duration;

use sextic::dynamic::{Counter, Curve, Group};
use sextic::{Error, MulOptions, PairAlgorithm};

use super::Entry;
use super::Source::{Counted, Timed};
use super::table::{Sheet, per_step};
use crate::machine::{on_backend, scalar_backend};
use crate::workload::{Pairs, Work};

pub(super) const TABLES: &[Entry] = &[
    ("1", Counted(initial_reductions)),
    ("2", Counted(step_reductions)),
    ("3", Timed(|patience| pairings("bls12-381", 0, "Pairings on bls12-381", patience))),
    ("4", Timed(|patience| pairings("kss18-676", 1, "Pairings on kss18-676", patience))),
    ("5", Timed(|patience| multiplications("p-521", 0, "Multiplication on p-521", patience))),
    ("6", Timed(|patience| multiplications("p-384", 1, "Multiplication on p-384", patience))),
    ("section 6.2", Counted(multiplication_steps)),
];

/// Tables 3 and 4, in thousands of cycles.
const PAIRING_CYCLES: [(&str, [f64; 2]); 12] = [
    ("ena", [25_524.0, 136_542.0]),
    ("ena+lazy", [24_599.0, 132_700.0]),
    ("iena", [23_508.0, 122_629.0]),
    ("iena+lazy", [22_586.0, 119_991.0]),
    ("iena-noinv", [23_554.0, 122_681.0]),
    ("iena-noinv+lazy", [22_722.0, 120_686.0]),
    ("ena+twist", [4_890.0, 40_949.0]),
    ("ena+twist+lazy", [4_463.0, 39_440.0]),
    ("iena+twist", [4_749.0, 40_676.0]),
    ("iena+twist+lazy", [4_325.0, 39_276.0]),
    ("iena-noinv+twist", [4_575.0, 40_291.0]),
    ("iena-noinv+twist+lazy", [4_315.0, 38_904.0]),
];
const MILLER_CYCLES: [f64; 2] = [3_123.0, 17_149.0];

/// Tables 5 and 6, in thousands of cycles. The first row is the unit.
const MULTIPLICATION_CYCLES: [(&str, [f64; 2]); 4] = [
    ("net-rao", [5_097.0, 2_329.0]),
    ("net-rao+lazy", [4_844.0, 2_208.0]),
    ("net-cai", [4_920.0, 2_234.0]),
    ("net-cai+lazy", [4_530.0, 1_980.0]),
];

fn multiplication(algorithm: &str) -> Result<Work, Error> {
    Ok(Work::Mul(Group::G1, MulOptions::new().algorithm(Some(algorithm.parse()?))))
}

fn initial_reductions() -> Result<Sheet, Error> {
    let note = "Our W(4) reuses W(3), and each of the two is one sum of products, so the lazy count ignores a and b.";
    let mut sheet = Sheet::new("Starting a net", "Modular reductions for W(3) and W(4).", &[note]);
    for (shape, curve, published) in [
        ("a, b nonzero", Curve::named("p-384")?, [10.0, 7.0]),
        ("b = 0", Curve::cocks_pinch(4, 64, 4, || ())?, [8.0, 6.0]),
        ("a = 0", Curve::named("bn254")?, [6.0, 5.0]),
    ] {
        let (counter, labels) = (Counter::new(&curve)?, ["plain", "lazy"].map(|how| format!("{shape}, {how}")));
        for ((algorithm, label), published) in ["net-basic", "net-basic+lazy"].iter().zip(&labels).zip(published) {
            let cost = multiplication(algorithm)?.cost(&counter)?;
            sheet.row(label, published, per_step(&cost, &["W(3) and W(4)"], 1, |counts| counts.reduce));
        }
        sheet.claim(
            format!("Lazy reduction saves reductions with {shape}."),
            sheet.ours(&labels[1]) < sheet.ours(&labels[0]),
        );
    }
    Ok(sheet)
}

fn step_reductions() -> Result<Sheet, Error> {
    let notes = [
        "A doubling divides one term of the second vector by a constant, where the paper counts two.",
        "The paper's own row leaves out the six products that replace the inversion; the last two rows have them.",
    ];
    let mut sheet = Sheet::new("One step of a net", "Modular reductions, with every term in the field of GT.", &notes);
    let counter = Counter::new(&Curve::named("bls12-381")?)?;
    for (algorithm, published) in [
        ("ena", Some([42.0, 42.0])),
        ("iena", Some([37.0, 40.0])),
        ("iena+lazy", Some([27.0, 30.0])),
        ("iena-noinv+lazy", None),
    ] {
        let cost = Work::by(Pairs::MillerLoop, algorithm.parse()?).cost(&counter)?;
        for (i, phase) in ["doubling step", "double-add step"].into_iter().enumerate() {
            let ours = per_step(&cost, &[phase], 12, |counts| counts.reduce);
            sheet.row(format!("{algorithm}, {phase}"), published.map(|published| published[i]), ours);
        }
    }
    let saved = sheet.ours("iena, doubling step") - sheet.ours("iena+lazy, doubling step");
    sheet.claim("Lazy reduction saves ten reductions in a step.", saved == 10.0);
    Ok(sheet)
}

fn pairings(name: &str, column: usize, title: &'static str, patience: Duration) -> Result<Sheet, Error> {
    let note = "The twelve variants and their unit run on integers. The last row and its unit run on residues, if \
                the backend has them; its published figure is the paper's best.";
    let mut sheet = Sheet::new(title, "Time over that of Miller's algorithm.", &[note]);
    let (curve, mut rivals) = (Curve::named(name)?, Vec::new());
    let ratio = |cycles: [f64; 2]| Some(cycles[column] / MILLER_CYCLES[column]);
    for (algorithm, cycles) in PAIRING_CYCLES {
        rivals.push((algorithm.into(), ratio(cycles), &curve, Work::by(Pairs::One, algorithm.parse()?)));
    }
    on_backend(scalar_backend(), || sheet.time((&curve, Work::PAIRING), rivals, patience))??;
    let fastest = ("net".into(), ratio(PAIRING_CYCLES[11].1), &curve, Work::by(Pairs::One, PairAlgorithm::Net));
    sheet.time((&curve, Work::PAIRING), [fastest], patience)?;

    sheet.claim_faster("A net is faster on the twist", ["ena+twist", "ena"]);
    sheet.claim_faster("Lazy reduction helps", ["iena-noinv+twist+lazy", "iena-noinv+twist"]);
    sheet.claim_faster("Eliminating the inversion helps on the twist", ["iena-noinv+twist", "iena+twist"]);
    sheet.claim_ratio("Miller's algorithm is still faster than any net", 1.0 / sheet.ours("net"));
    Ok(sheet)
}

fn multiplications(name: &str, column: usize, title: &'static str, patience: Duration) -> Result<Sheet, Error> {
    let mut sheet = Sheet::new(title, "Time over that of net-rao.", &["Only `net` and `window` use residues."]);
    let (curve, (unit, unit_cycles)) = (Curve::named(name)?, MULTIPLICATION_CYCLES[0]);
    let published =
        MULTIPLICATION_CYCLES[1..].iter().map(|(name, cycles)| (*name, Some(cycles[column] / unit_cycles[column])));
    let mut rivals = Vec::new();
    for (algorithm, ratio) in published.chain(["net-basic", "net-basic+lazy", "net", "window"].map(|name| (name, None)))
    {
        rivals.push((algorithm.into(), ratio, &curve, multiplication(algorithm)?));
    }
    sheet.row(unit, 1.0, 1.0);
    sheet.time((&curve, multiplication(unit)?), rivals, patience)?;
    sheet.claim_faster("The step is faster without its halvings", ["net-cai", "net-rao"]);
    sheet.claim_faster("Lazy reduction helps", ["net-cai+lazy", "net-cai"]);
    Ok(sheet)
}

fn multiplication_steps() -> Result<Sheet, Error> {
    let note = "The paper does not print its step, and we found none with 18 products where W(2) = 1.";
    let mut sheet = Sheet::new("One step of a multiplication", "Field operations; a halving is an addition.", &[note]);
    for (name, products) in [("p-521", [24.0, 24.0]), ("p-384", [20.0, 18.0])] {
        let counter = Counter::new(&Curve::named(name)?)?;
        for ((algorithm, products), additions) in ["net-rao", "net-cai"].into_iter().zip(products).zip([42.0, 38.0]) {
            let cost = multiplication(algorithm)?.cost(&counter)?;
            let in_step = |kind| per_step(&cost, &["net step"], 1, kind);
            sheet.row(format!("{name} {algorithm} M"), products, in_step(|counts| counts.mul));
            sheet.row(format!("{name} {algorithm} S"), 6.0, in_step(|counts| counts.square));
            sheet.row(format!("{name} {algorithm} A"), additions, in_step(|counts| counts.add));
        }
    }
    sheet.claim("With W(2) = 1 a step takes 18 products.", sheet.ours("p-384 net-cai M") <= 18.0);
    Ok(sheet)
}
