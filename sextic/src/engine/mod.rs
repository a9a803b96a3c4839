//! A curve with its types erased: whole operations on words. The typed API and the facade are both thin layers on it,
//! so each curve's arithmetic is compiled once, here.
//!
//! An element is its coordinates in the form of `Field::load`. Points go in with two coordinates or three, and come out
//! with three. Scalars are plain integers below r.

/// Evaluates the body on the lane field if that backend is active, and on the plain one otherwise.
macro_rules! on_fastest {
    ($runner:expr, |$host:ident| $body:expr) => {
        match $runner.lanes() {
            Some($host) => $body,
            None => {
                let $host = $runner.plain();
                $body
            }
        }
    };
}

#[cfg(feature = "alloc")]
mod batch;
mod encoding;
#[cfg(feature = "alloc")]
mod general;
mod group;
mod host;
mod info;
mod pairing;
mod points;

#[cfg(feature = "alloc")]
pub(crate) use encoding::require_same_length;
pub(crate) use encoding::{Check, Codec, refuse_identity};
#[cfg(feature = "alloc")]
pub(crate) use group::{FixedBaseEngine, Table};
pub(crate) use group::{GroupEngine, Runner};
#[cfg(feature = "dynamic")]
pub(crate) use host::Loadable;
pub(crate) use host::Points;
pub(crate) use info::{Info, PairingInfo};
pub(crate) use pairing::PairingEngine;
#[cfg(feature = "alloc")]
pub(crate) use pairing::{PreparedEngine, PreparedLines};
pub(crate) use points::PointEngine;

use crate::field::Residues;

/// The words of each element of a list.
#[cfg(feature = "alloc")]
pub(crate) trait List: Sync {
    fn len(&self) -> usize;
    fn get(&self, index: usize) -> &[u64];
}

/// A slice, and where each of its items keeps its words.
#[cfg(feature = "alloc")]
pub(crate) struct Each<'a, T>(pub &'a [T], pub fn(&T) -> &[u64]);

#[cfg(feature = "alloc")]
impl<T: Sync> List for Each<'_, T> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn get(&self, index: usize) -> &[u64] {
        self.1(&self.0[index])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Engine<'a> {
    pub info: &'a Info<'a>,
    pub base: &'a dyn Residues,
    pub scalars: &'a dyn Residues,
    pub g1: &'a dyn PointEngine,
    pub paired: Option<Paired<'a>>,
}

/// What a curve with a pairing has besides.
#[derive(Clone, Copy)]
pub(crate) struct Paired<'a> {
    pub g2: &'a dyn PointEngine,
    pub gt: &'a dyn GroupEngine,
    pub pairing: &'a dyn PairingEngine,
}
