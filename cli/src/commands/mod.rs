//! The subcommands.

pub mod curve;
pub mod net;
mod new_curve;
pub mod run;
pub mod single;

use std::io::Write;

use comfy_table::{Table, presets};
use serde_json::json;
use sextic::Backend;
use sextic::dynamic::Integer;

use crate::failure::Stop;

/// Whether everything asked for succeeded, or why the command stopped.
pub type Outcome = Result<bool, Stop>;

/// Prints rows in aligned columns. Control characters are escaped, so that no text can steer the terminal.
pub fn print_table(output: &mut dyn Write, rows: impl IntoIterator<Item = Vec<String>>) -> std::io::Result<()> {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let mut table = Table::new();
    table
        .load_preset(presets::NOTHING)
        .add_rows(rows.into_iter().map(|row| row.into_iter().map(|cell| cell.chars().map(escape).collect::<String>())));
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    writeln!(output, "{}", table.trim_fmt())
}

/// One row for each coefficient, numbered if there are several.
fn coefficient_rows(name: &str, coefficients: &[Integer]) -> Vec<Vec<String>> {
    let label = |i| if coefficients.len() == 1 { name.into() } else { format!("{name}{i}") };
    coefficients.iter().enumerate().map(|(i, coefficient)| vec![label(i), coefficient.to_string()]).collect()
}

pub fn backend(json: bool, output: &mut dyn Write) -> Outcome {
    let supported: Vec<_> =
        Backend::ALL.iter().filter(|backend| backend.is_supported()).map(|backend| backend.name()).collect();
    if json {
        writeln!(output, "{}", json!({"active": Backend::active().name(), "supported": supported}))?;
    } else {
        print_table(
            output,
            [vec!["active".into(), Backend::active().to_string()], vec!["supported".into(), supported.join(", ")]],
        )?;
    }
    Ok(true)
}
