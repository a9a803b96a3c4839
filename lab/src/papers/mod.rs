//! The papers' tables. Their times come from other machines, so both sides are given as ratios.

mod bos;

use std::time::Duration;

use sextic::Error;

use crate::timing::{Task, race};

/// One table of one paper.
pub struct Table {
    /// The paper's first author, in lower case.
    pub paper: &'static str,
    /// The table's number or name in the paper.
    pub table: &'static str,
    /// What the figures are.
    pub title: &'static str,
    /// The figures.
    pub rows: Vec<Row>,
}

/// One figure.
pub struct Row {
    /// What it is of.
    pub label: String,
    /// What the paper printed, or the ratio of two figures that it printed.
    pub published: Option<f64>,
    /// What was measured in this run.
    pub ours: f64,
}

/// Measures one paper's tables, spending about the given time on each figure.
pub type Reproduction = fn(Duration) -> Result<Vec<Table>, Error>;

/// Each paper, by its first author.
pub const PAPERS: &[(&str, Reproduction)] = &[("bos", bos::tables)];

/// Each task's time over the baseline's, with its label and published ratio.
fn relative_to<'a>(baseline: Task<'a>, entries: Vec<(String, Option<f64>, Task<'a>)>, patience: Duration) -> Vec<Row> {
    let (labels, mut tasks): (Vec<_>, Vec<_>) =
        entries.into_iter().map(|(label, published, task)| ((label, published), task)).unzip();
    tasks.push(baseline);
    let seconds = race(&mut tasks, patience);
    labels
        .into_iter()
        .zip(&seconds)
        .map(|((label, published), time)| Row { label, published, ours: time / seconds[seconds.len() - 1] })
        .collect()
}
