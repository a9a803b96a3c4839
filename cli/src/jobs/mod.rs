//! Jobs: one JSON object in, one answer out. docs/jobs.md specifies them.

mod answer;
mod json;
mod list;
mod operation;
pub mod stream;
pub mod values;

use std::collections::HashMap;

use rayon::prelude::*;
use serde_json::value::RawValue;
use sextic::PairOptions;
use sextic::dynamic::{Curve, Element};

pub use answer::{Answer, Value};
use json::Object;
use operation::Operation;

use crate::failure::Failure;

/// A job whose input has been read and checked.
struct Job<'a> {
    operation: Operation<'a>,
    expect: Option<&'a RawValue>,
}

/// The job's `id`, if it has one that could be read, and the job.
fn read(text: &str) -> (Option<&RawValue>, Result<Job<'_>, Failure>) {
    let mut object = match json::check_depth(text).and_then(|()| Object::parse(text)) {
        Ok(object) => object,
        Err(failure) => return (None, Err(failure)),
    };
    let (id, expect) = (object.take_even_null("id"), object.take("expect"));
    (id, Operation::read(object).map(|operation| Job { operation, expect }))
}

/// Answers lines, each given with its number, on all threads. Single pairings with like options go to the batch path.
pub fn answer_all(lines: &[(u64, Result<String, Failure>)]) -> Vec<Answer<'_>> {
    let jobs: Vec<_> = lines
        .par_iter()
        .map(|(_, text)| text.as_deref().map_or_else(|failure| (None, Err(failure.clone())), read))
        .collect();
    let mut values = pair_together(jobs.iter().map(|(_, job)| job.as_ref().ok().map(|job| &job.operation)));
    let values: Vec<_> = (0..jobs.len()).map(|index| values.remove(&index)).collect();
    (lines, jobs, values)
        .into_par_iter()
        .with_max_len(1)
        .map(|((line, _), (id, job), value)| {
            let outcome = job.and_then(|job| {
                let value = value.map_or_else(|| job.operation.run(), |value| Ok(Value::Element(value)))?;
                let matches = job
                    .expect
                    .map(|expect| value.matches(expect).map_err(|failure| failure.within("expect")))
                    .transpose()?;
                Ok((value, matches))
            });
            Answer { line: *line, id, outcome }
        })
        .collect()
}

/// The values of the `pair` jobs, by index. Those whose options are refused are left to report it themselves.
fn pair_together<'a>(operations: impl Iterator<Item = Option<&'a Operation<'a>>>) -> HashMap<usize, Element> {
    let mut batches: Vec<((&Curve, PairOptions), Vec<_>)> = Vec::new();
    for (index, operation) in operations.enumerate() {
        if let Some(Operation::Pair { pair: (p, q), options }) = operation {
            let key = (p.curve(), *options);
            match batches.iter_mut().find(|(other, _)| *other == key) {
                Some((_, batch)) => batch.push((index, (p, q))),
                None => batches.push((key, vec![(index, (p, q))])),
            }
        }
    }
    let pair_batch = |((curve, options), batch): ((&Curve, _), Vec<_>)| {
        let (indices, pairs): (Vec<usize>, Vec<_>) = batch.into_iter().unzip();
        indices.into_iter().zip(curve.pair_many(&pairs, options).unwrap_or_default())
    };
    batches.into_par_iter().flat_map_iter(pair_batch).collect()
}
