//! Turns a curve's formulas into programs for the residue kernels, and proves that none of them can overflow.
//!
//! `symbol` runs a formula on unknowns, which leaves a `graph` of its reductions. `plan` finds instructions for that graph
//! within the `bounds`, and `schedule` orders them and gives each its place. `catalog` lists the formulas.

mod bounds;
mod catalog;
mod graph;
mod plan;
mod schedule;
mod symbol;
mod tables;
#[cfg(test)]
mod tests;

use crate::derive;

/// A Rust module with the curve's tables, or the reason why one of its formulas could overflow.
pub fn tables_as_source(curve: &derive::Curve) -> derive::Result<String> {
    let arena = bumpalo::Bump::new();
    Ok(tables::source(&catalog::compile(&arena, curve, &mut |_, _| ())?))
}
