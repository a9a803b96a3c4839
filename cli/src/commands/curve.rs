//! `sextic curve`.

use std::fmt::Display;
use std::io::Write;

use clap::Subcommand;
use serde_json::{Map, Value, json};
use sextic::dynamic::{Curve, Description, Integer, Security};

use super::{Outcome, print_table};
use crate::failure::Failure;
use crate::jobs::DEFAULT_CURVE;
use crate::jobs::values::{write_coefficients, write_element};

#[derive(Subcommand)]
pub enum Command {
    /// List the built-in curves
    List,
    /// Show a curve's parameters, sizes, options and estimated security
    Show {
        /// The curve's name
        #[arg(default_value = DEFAULT_CURVE)]
        curve: String,
    },
}

impl Command {
    pub fn execute(self, json: bool, output: &mut dyn Write) -> Outcome {
        match self {
            Self::List if json => writeln!(
                output,
                "{}",
                Curve::built_in().map(|curve| Value::from(summary(&curve, &curve.describe()))).collect::<Value>()
            )?,
            Self::List => {
                let heading = ["curve", "family", "k", "bits of p", "bits of r", "security"].map(String::from).into();
                print_table(output, std::iter::once(heading).chain(Curve::built_in().map(|curve| list_row(&curve))))?;
            }
            Self::Show { curve } => {
                let curve = Curve::named(&curve).map_err(Failure::from)?;
                if json { writeln!(output, "{}", details(&curve)) } else { print_table(output, detail_rows(&curve)) }?;
            }
        }
        Ok(true)
    }
}

fn estimate(security: &Security) -> String {
    match security.bits {
        _ if security.insecure => "insecure".into(),
        Some(bits) if security.nominal => format!("{bits} bits (nominal)"),
        Some(bits) => format!("about {bits} bits"),
        None => "unknown".into(),
    }
}

fn joined(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn list_row(curve: &Curve) -> Vec<String> {
    let about = curve.describe();
    let k = about.pairing.as_ref().map_or("-".into(), |pairing| pairing.k.to_string());
    vec![
        curve.name().into(),
        about.family,
        k,
        about.p.bits().to_string(),
        about.r.bits().to_string(),
        estimate(&about.security),
    ]
}

fn entries(object: Value) -> Map<String, Value> {
    if let Value::Object(entries) = object { entries } else { Map::new() }
}

fn summary(curve: &Curve, about: &Description) -> Map<String, Value> {
    entries(json!({
        "name": curve.name(),
        "family": about.family,
        "k": about.pairing.as_ref().map(|pairing| pairing.k),
        "p_bits": about.p.bits(),
        "r_bits": about.r.bits(),
        "security": estimate(&about.security),
        "security_bits": about.security.bits,
        "security_source": about.security.source,
    }))
}

fn details(curve: &Curve) -> Value {
    let about = curve.describe();
    let mut details = summary(curve, &about);
    for (key, value) in [("p", &about.p), ("r", &about.r), ("trace", &about.trace), ("a", &about.a), ("b", &about.b)] {
        details.insert(key.into(), value.to_string().into());
    }
    if let Some(pairing) = &about.pairing {
        let tower = pairing
            .tower
            .iter()
            .map(|step| json!({"degree": step.degree, "nonresidue": write_coefficients(&step.nonresidue)}));
        details.extend(entries(json!({
            "x": pairing.seed.as_ref().map(Integer::to_string),
            "tower": tower.collect::<Value>(),
            "xi": write_coefficients(&pairing.xi),
            "twist": pairing.twist,
            "power": pairing.power.to_string(),
        })));
    }
    let mut groups = Map::new();
    for (index, group) in about.groups.iter().enumerate() {
        if let (Some(cofactor), Ok(generator)) = (&group.cofactor, curve.generator(group.group)) {
            details.insert(format!("h{}", index + 1), cofactor.to_string().into());
            details.insert(group.group.to_string(), write_element(&generator));
        }
        let options = json!({
            "bytes": group.bytes,
            "uncompressed_bytes": group.uncompressed_bytes,
            "algorithms": group.algorithms.iter().map(ToString::to_string).collect::<Value>(),
            "models": group.models.iter().map(ToString::to_string).collect::<Value>(),
        });
        groups.insert(group.group.to_string(), options);
    }
    details.extend(entries(json!({"groups": groups, "generators": about.generator_source, "source": about.source})));
    details.into()
}

fn detail_rows(curve: &Curve) -> Vec<Vec<String>> {
    let about = curve.describe();
    let mut rows = Vec::new();
    let mut row = |label: &str, value: String| rows.push(vec![label.into(), value]);
    row("name", curve.name().into());
    row("family", about.family.clone());
    row("security", estimate(&about.security));
    row("according to", about.security.source.clone().unwrap_or("no published estimate is known".into()));
    row("equation", format!("y² = x³ + ax + b, with a = {} and b = {}", about.a, about.b));
    row("p", format!("{} ({} bits)", about.p, about.p.bits()));
    row("r", format!("{} ({} bits)", about.r, about.r.bits()));
    if let Some(pairing) = &about.pairing {
        pairing.seed.iter().for_each(|seed| row("seed", seed.to_string()));
        row("embedding degree", pairing.k.to_string());
        let steps = pairing
            .tower
            .iter()
            .zip(1..)
            .map(|(step, i)| format!("u{i}^{} = [{}]", step.degree, joined(&step.nonresidue)));
        row("tower", joined(steps.chain([format!("w^{} = [{}]", pairing.k / pairing.xi.len(), joined(&pairing.xi))])));
        row("twist", pairing.twist.map_or("none".into(), String::from));
        row("default power", format!("{} (of the exact pairing)", pairing.power));
    }
    for group in &about.groups {
        let name = group.group;
        let both = format!("{} bytes compressed, {} uncompressed", group.bytes, group.uncompressed_bytes);
        row(&format!("{name} size"), if group.cofactor.is_some() { both } else { format!("{} bytes", group.bytes) });
        row(&format!("{name} algorithms"), joined(&group.algorithms));
        if let Some(cofactor) = &group.cofactor {
            row(&format!("{name} models"), joined(&group.models));
            row(&format!("{name} cofactor"), cofactor.to_string());
        }
    }
    row("generators", about.generator_source);
    row("source", about.source);
    rows
}
