//! Bos, Costello and Naehrig, "Exponentiating in Pairing Groups".

use std::time::Duration;

use sextic::dynamic::{Curve, Group};
use sextic::{Error, Model, MulOptions, PairOptions};

use super::{Table, relative_to};
use crate::workload::{Pairs, multiplication, pairing};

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

pub(super) fn tables(patience: Duration) -> Result<Vec<Table>, Error> {
    let pair = |name| pairing(&Curve::named(name)?, Pairs::One, PairOptions::new());
    let (mut entries, (unit_curve, [unit, ..])) = (Vec::new(), CYCLES[0]);
    for (name, [pair_cycles, cycles @ ..]) in CYCLES {
        entries.push((format!("{name} pairing"), Some(pair_cycles / unit), pair(name)?));
        for (&group, cycles) in Group::ALL.iter().zip(cycles) {
            entries.push((
                format!("{name} {group}"),
                Some(cycles / unit),
                multiplication(&Curve::named(name)?, group, MulOptions::new())?,
            ));
        }
    }
    let times = relative_to(pair(unit_curve)?, entries, patience);

    let mut speed_ups = Vec::new();
    for (name, group, model, published) in SPEED_UPS {
        let in_model = |model| multiplication(&Curve::named(name)?, group, MulOptions::new().model(model));
        speed_ups.extend(relative_to(
            in_model(model)?,
            vec![(format!("{name} {group} {model}"), published, in_model(Model::Weierstrass)?)],
            patience,
        ));
    }
    Ok(vec![
        Table { paper: "bos", table: "4", title: "Time, in pairings on bn254-nogami", rows: times },
        Table {
            paper: "bos",
            table: "section 6",
            title: "Speed-up of each model over the Weierstrass one",
            rows: speed_ups,
        },
    ])
}
