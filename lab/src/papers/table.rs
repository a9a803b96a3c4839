//! One table of a paper: its figures, and what they say of the paper's claims.

use std::time::Duration;

use serde::Serialize;
use sextic::Error;
use sextic::dynamic::{Cost, Counts, Curve};

use super::Paper;
use crate::report::{Cell, Chart, Section};
use crate::timing::race;
use crate::workload::Work;

/// Two times that differ by less than this factor may swap places in the next run.
const NOISE: f64 = 1.02;

#[derive(Serialize)]
struct Row {
    label: String,
    /// What the paper printed, or the ratio of two figures that it printed.
    published: Option<f64>,
    ours: f64,
}

#[derive(Serialize)]
struct Claim {
    claim: String,
    /// `None` if it is too close to tell.
    holds: Option<bool>,
}

/// A table's contents.
#[derive(Default, Serialize)]
pub(super) struct Sheet {
    title: &'static str,
    /// What the figures are.
    figures: &'static str,
    rows: Vec<Row>,
    claims: Vec<Claim>,
    notes: Vec<&'static str>,
}

/// Something to time, with its label and its published ratio.
pub(super) type Rival<'a> = (String, Option<f64>, &'a Curve, Work);

impl Sheet {
    pub fn new(title: &'static str, figures: &'static str, notes: &[&'static str]) -> Self {
        Self { title, figures, notes: notes.to_vec(), ..Self::default() }
    }

    pub fn row(&mut self, label: impl Into<String>, published: impl Into<Option<f64>>, ours: f64) {
        self.rows.push(Row { label: label.into(), published: published.into(), ours });
    }

    /// Adds a row for each rival, with its time over that of the unit. They take turns.
    pub fn time<'a>(
        &mut self,
        unit: (&Curve, Work),
        rivals: impl IntoIterator<Item = Rival<'a>>,
        patience: Duration,
    ) -> Result<(), Error> {
        let rivals: Vec<_> = rivals.into_iter().collect();
        let works: Vec<_> = rivals.iter().map(|rival| (rival.2, rival.3)).chain([unit]).collect();
        let mut tasks = works.iter().map(|(curve, work)| work.task(curve)).collect::<Result<Vec<_>, _>>()?;
        let seconds = race(&mut tasks, patience);
        let each = |i: usize| seconds[i] / (works[i].1.repetitions() * works[i].1.pairs()) as f64;
        for (i, (label, published, ..)) in rivals.into_iter().enumerate() {
            self.row(label, published, each(i) / each(works.len() - 1));
        }
        Ok(())
    }

    /// Our figure in a row that has been added.
    pub fn ours(&self, label: &str) -> f64 {
        self.rows.iter().find(|row| row.label == label).expect("the table has that row").ours
    }

    pub fn claim(&mut self, claim: impl Into<String>, holds: bool) {
        self.claims.push(Claim { claim: claim.into(), holds: Some(holds) });
    }

    /// A claim that a measured ratio is below 1.
    pub fn claim_ratio(&mut self, claim: &str, ratio: f64) {
        let holds = (ratio.max(1.0 / ratio) > NOISE).then_some(ratio < 1.0);
        self.claims.push(Claim { claim: format!("{claim} (ratio here: {ratio:.2})."), holds });
    }

    /// A claim that the first row is faster than the second.
    pub fn claim_faster(&mut self, claim: &str, [fast, slow]: [&str; 2]) {
        self.claim_ratio(claim, self.ours(fast) / self.ours(slow));
    }
}

#[derive(Serialize)]
pub(super) struct Table {
    paper: Paper,
    table: &'static str,
    timed: bool,
    #[serde(flatten)]
    sheet: Sheet,
}

impl Table {
    pub fn new(paper: Paper, table: &'static str, timed: bool, sheet: Sheet) -> Self {
        Self { paper, table, timed, sheet }
    }

    pub fn section(&self) -> Section {
        let (sheet, figure) = (&self.sheet, if self.timed { Cell::Number } else { Cell::Count });
        let row =
            |row: &Row| vec![row.label.as_str().into(), row.published.map_or(Cell::Empty, figure), figure(row.ours)];
        let finding = |Claim { claim, holds }: &Claim| {
            (holds.map_or("Too close to tell", |holds| if holds { "Holds" } else { "Does not hold" }), claim.clone())
        };
        let kind = if self.table.starts_with(|c: char| c.is_ascii_digit()) { "Table " } else { "" };
        Section {
            title: format!("{:?}, {kind}{}: {}", self.paper, self.table, sheet.title),
            caption: Some(sheet.figures.into()),
            columns: vec!["Figure", "Published", "Ours"],
            rows: sheet.rows.iter().map(row).collect(),
            findings: sheet.claims.iter().map(finding).collect(),
            notes: sheet.notes.iter().copied().map(String::from).collect(),
            chart: Some(Chart { labels: 0..1, series: 1..3 }),
        }
    }
}

/// Picks one kind of operation.
pub(super) type Kind = fn(&Counts) -> u64;

/// The operations of one kind in the field of that degree, in an average run of each of those phases together.
pub(super) fn per_step(cost: &Cost, phases: &[&str], degree: usize, kind: Kind) -> f64 {
    let named = cost.phases.iter().filter(|phase| phases.contains(&phase.name));
    let in_field =
        |levels: &[(usize, Counts)]| levels.iter().find(|level| level.0 == degree).map_or(0, |level| kind(&level.1));
    named.map(|phase| in_field(&phase.levels) as f64 / phase.times as f64).sum()
}
