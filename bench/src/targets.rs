//! Sextic against blst in this run, beside the targets.

use rand::SeedableRng;
use rand::rngs::StdRng;
use sextic::dynamic::{Curve, Group};
use sextic::{Bls12_381, G1, G2, MulOptions, PairOptions, Scalar};
use sextic_lab::timing::{Task, race, task};
use sextic_lab::workload::{Pairs, multiplication, pairing};

use crate::scaling::msm_input;
use crate::{PATIENCE, chart, peers, print_heading, ratio};

/// Prints a row, and returns the figure.
fn row<'a>(label: &str, ours: Task<'a>, theirs: Task<'a>, count: f64, unit: &str, target: f64) -> f64 {
    let figure = ratio(ours, theirs) / count;
    println!("| {label} | {figure:.2} {unit} | {target:.2} |");
    figure
}

pub fn against_blst() {
    let (curve, rng) = (Curve::named("bls12-381").expect("this build has every curve"), &mut StdRng::seed_from_u64(1));
    let (p, q, scalar) = (G1::<Bls12_381>::random(rng), G2::<Bls12_381>::random(rng), Scalar::random(rng));
    let pairs = |pairs| pairing(&curve, pairs, PairOptions::new()).expect("the curve has a pairing");
    let ([g1_mul, g2_mul], [g1_check, g2_check]) =
        (peers::blst_multiplications(&scalar), peers::blst_subgroup_checks());
    let (points, scalars) = msm_input(1 << 16);
    let power = multiplication(&curve, Group::Gt, MulOptions::new()).expect("the curve has GT");

    print_heading(&["bls12-381", "Sextic", "Target"]);
    let mut bars = Vec::new();
    for (label, ours, count, target) in
        [("Pairing", pairs(Pairs::One), 1.0, 0.75), ("Each of 64 pairings", pairs(Pairs::Many(64)), 64.0, 0.55)]
    {
        bars.push((label, row(label, ours, peers::blst_pairing(), count, "B", target)));
    }
    row("Product of 20, for each pair", pairs(Pairs::Product(20)), peers::blst_pairing(), 20.0, "B", 0.22);
    row("GT power", power, peers::blst_pairing(), 1.0, "B", 0.30);
    for (label, ours, theirs, target) in [
        ("G1 multiplication", task(|| p * scalar), g1_mul, 0.85),
        ("G2 multiplication", task(|| q * scalar), g2_mul, 0.80),
        (
            "G1 msm_vartime, 65,536 points",
            task(|| G1::msm_vartime(&points, &scalars)),
            peers::blst_msm(&points, &scalars),
            0.55,
        ),
        ("G1 subgroup check", task(|| p.is_in_subgroup()), g1_check, 0.90),
        ("G2 subgroup check", task(|| q.is_in_subgroup()), g2_check, 0.90),
    ] {
        bars.push((label, row(label, ours, theirs, 1.0, "× blst", target)));
    }
    chart::draw(&bars).expect("the chart can be written");
}

/// In B: the pairing, then RELIC's constant-time exponentiations in G1, G2 and GT where they are the target.
const TARGETS: &[(&str, &[f64])] = &[
    ("bls12-381", &[0.75]),
    ("bn254", &[0.53]),
    ("bn254-nogami", &[0.37, 0.15, 0.21, 0.29]),
    ("bls12-377", &[0.90]),
    ("kss18-508", &[3.3, 0.44, 1.57, 2.16]),
    ("bls12-635", &[3.0, 1.00, 1.58, 1.96]),
    ("bls24-509", &[4.0, 0.42, 1.68, 2.99]),
    ("kss18-638", &[7.5, 1.09, 3.55, 4.96]),
    ("bls48-581", &[24.0]),
];

pub fn every_curve() {
    print_heading(&["In B (target)", "Pairing", "G1", "G2", "GT"]);
    for curve in Curve::built_in() {
        let multiplications = Group::ALL.iter().map(|&group| multiplication(&curve, group, MulOptions::new()));
        let operations: Vec<_> =
            [pairing(&curve, Pairs::One, PairOptions::new())].into_iter().chain(multiplications).collect();
        let exists: Vec<bool> = operations.iter().map(Result::is_ok).collect();
        let seconds = race(
            &mut [peers::blst_pairing()].into_iter().chain(operations.into_iter().flatten()).collect::<Vec<_>>(),
            PATIENCE / 2,
        );
        let (mut times, targets) =
            (seconds[1..].iter(), TARGETS.iter().find(|(name, _)| *name == curve.name()).map_or(&[][..], |row| row.1));
        let cell = |(i, exists): (usize, &bool)| {
            let figure =
                exists.then(|| times.next()).flatten().map_or("".into(), |time| format!("{:.2}", time / seconds[0]));
            figure + &targets.get(i).map_or("".into(), |target| format!(" ({target})"))
        };
        println!("| {} | {} |", curve.name(), exists.iter().enumerate().map(cell).collect::<Vec<_>>().join(" | "));
    }
}
