//! A JSON list that is read a piece at a time, so that its length does not decide the memory that a job takes.

use rayon::prelude::*;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::json;
use crate::failure::Failure;

/// A bad entry is refused before more than this many after it have been read.
const READ_AT_ONCE: usize = 1024;

#[derive(Clone)]
pub struct List<'a> {
    key: &'static str,
    /// From the bracket or comma before the next entry.
    rest: &'a str,
    read: usize,
    length: usize,
}

impl<'a> List<'a> {
    pub fn required(object: &mut json::Object<'a>, key: &'static str) -> Result<Self, Failure> {
        object.required(key, |value| {
            // These entries have no size, so they are only counted.
            let length = json::convert::<Vec<IgnoredAny>>(value, "a list")?.len();
            Ok(Self { key, rest: value.get(), read: 0, length })
        })
    }

    pub fn remaining(&self) -> usize {
        self.length - self.read
    }

    fn next_entry(&mut self) -> &'a RawValue {
        let text = &self.rest.trim_start()[1..];
        let mut values = serde_json::Deserializer::from_str(text).into_iter();
        let entry = values.next().and_then(Result::ok).expect("the list has been read as JSON, and counted");
        self.rest = &text[values.byte_offset()..];
        entry
    }

    /// Reads up to `count` more entries, on all threads. The failure is that of the first bad one.
    pub fn next_piece<T: Send>(
        &mut self,
        count: usize,
        read: impl Fn(&RawValue) -> Result<T, Failure> + Sync,
    ) -> Result<Vec<T>, Failure> {
        let (count, mut items) = (count.min(self.remaining()), Vec::new());
        while items.len() < count {
            let entries: Vec<_> = (0..READ_AT_ONCE.min(count - items.len())).map(|_| self.next_entry()).collect();
            for item in entries.into_par_iter().map(&read).collect::<Vec<_>>() {
                items.push(item.map_err(|failure| failure.within(format_args!("{}: entry {}", self.key, self.read)))?);
                self.read += 1;
            }
        }
        Ok(items)
    }
}
