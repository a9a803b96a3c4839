//! The papers' tables, beside ours.

use sextic_lab::papers::Reproduction;

use crate::{PATIENCE, print_heading};

pub fn print(paper: Reproduction) {
    for table in paper(PATIENCE / 2).expect("this build has every curve") {
        print_heading(&[&format!("{} ({}, {})", table.title, table.paper, table.table), "Published", "Sextic"]);
        for row in table.rows {
            println!(
                "| {} | {} | {:.2} |",
                row.label,
                row.published.map_or("".into(), |figure| format!("{figure:.2}")),
                row.ours
            );
        }
    }
}
