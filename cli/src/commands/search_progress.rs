//! Showing that a search of unknown length is still going.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const TICK: Duration = Duration::from_millis(100);
/// Where standard error is not a terminal, the first line comes after this time. Each wait is then twice the last, up to
/// a minute.
const FIRST_LINE: Duration = Duration::from_secs(5);

/// Runs a search that counts its candidates on the bar. A terminal gets a spinner, and a log a line now and then.
pub fn show<T>(search: impl FnOnce(&ProgressBar) -> T) -> T {
    let style = ProgressStyle::with_template("{spinner} {human_pos} candidates{msg}, {elapsed}");
    let bar = &ProgressBar::no_length().with_style(style.expect("the template is valid"));
    let outcome = thread::scope(|scope| {
        let (_running, has_ended) = mpsc::channel::<()>();
        let report = move || {
            let mut next_line = FIRST_LINE;
            while has_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                bar.tick();
                if bar.is_hidden() && bar.elapsed() >= next_line {
                    let (count, stage, seconds) = (bar.position(), bar.message(), bar.elapsed().as_secs());
                    let _ = writeln!(io::stderr(), "searching: {count} candidates{stage}, {seconds}s");
                    next_line += next_line.min(Duration::from_secs(60));
                }
            }
        };
        // If that thread is refused, the bar still moves with each candidate.
        let _ = thread::Builder::new().spawn_scoped(scope, report);
        search(bar)
    });
    bar.finish_and_clear();
    outcome
}
