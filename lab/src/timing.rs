//! Timing on a machine whose speed drifts: rivals take turns in short batches, and only their minima are compared.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Something to time.
pub type Task<'a> = Box<dyn FnMut() + 'a>;

const BATCH: Duration = Duration::from_millis(2);
const FEWEST_ROUNDS: usize = 3;

/// A task whose result the optimiser must not drop.
pub fn task<'a, T>(mut operation: impl FnMut() -> T + 'a) -> Task<'a> {
    Box::new(move || _ = black_box(operation()))
}

fn seconds_each(task: &mut Task<'_>, calls: u32) -> f64 {
    let start = Instant::now();
    (0..calls).for_each(|_| task());
    start.elapsed().as_secs_f64() / f64::from(calls)
}

/// The least seconds that one call of each task took, after about `patience` for each.
pub fn race(tasks: &mut [Task<'_>], patience: Duration) -> Vec<f64> {
    let mut least: Vec<f64> = tasks.iter_mut().map(|task| seconds_each(task, 1)).collect();
    let (start, mut rounds) = (Instant::now(), 1);
    while rounds < FEWEST_ROUNDS || start.elapsed() < patience * tasks.len() as u32 {
        for (task, least) in tasks.iter_mut().zip(&mut least) {
            *least = least.min(seconds_each(task, (BATCH.as_secs_f64() / least.max(1e-8)).ceil() as u32));
        }
        rounds += 1;
    }
    least
}
