//! Pippenger's bucket method, with signed windows and every addition done in a batch. Variable-time.
//!
//! Each window's terms are sorted by bucket and added in pairs, round after round, so that the additions of a round are
//! independent however the scalars fall.

use alloc::vec;
use alloc::vec::Vec;

use super::{AnyLaw, Coordinates, Parts};
use crate::parallel::Team;
use crate::{backend, int};

/// The terms that one series of rounds handles: enough to share an inversion well, few enough to stay in cache.
const BLOCK: usize = 4096;
const PREFETCH_DISTANCE: usize = 16;
const NEGATIVE: u32 = 1 << 31;

/// A form of a group's elements, the identity apart, that is cheap to add in bulk.
pub(crate) trait Bulk: Sync {
    type Item: Copy + Send + Sync;
    type Element: Coordinates;
    type Scratch: Default;

    /// Appends the item or its negative.
    fn push(&self, items: &mut Vec<Self::Item>, item: &Self::Item, negative: bool);
    fn image(&self, item: &Self::Item) -> Self::Item;
    fn lift(&self, item: &Self::Item) -> Self::Element;
    /// For each pair (i, j), adds item j to item i. Returns the places i whose sums are the identity, in order.
    fn add_pairs(&self, items: &mut [Self::Item], pairs: &[[u32; 2]], scratch: &mut Self::Scratch) -> Vec<u32>;
}

/// Items with the parts of their scalars.
pub(crate) struct Terms<I> {
    items: Vec<I>,
    magnitudes: Vec<u64>,
    bits: usize,
}

impl<I: Copy> Terms<I> {
    /// Keeps an item for each part that is not zero.
    pub fn new<B: Bulk<Item = I>>(bulk: &B, dimension: usize, pairs: &mut dyn Iterator<Item = (I, Parts)>) -> Self {
        let capacity = pairs.size_hint().1.unwrap_or(0) * dimension;
        let mut terms = Self { items: Vec::with_capacity(capacity), magnitudes: Vec::new(), bits: 0 };
        for (mut item, parts) in pairs {
            let lengths = (0..parts.dimension).map(|part| int::bit_length_vartime(parts.magnitude(part)));
            let used = lengths.clone().rposition(|length| length > 0).map_or(0, |last| last + 1);
            for (part, length) in lengths.take(used).enumerate() {
                if part > 0 {
                    item = bulk.image(&item);
                }
                if length > 0 {
                    bulk.push(&mut terms.items, &item, parts.negative[part].reveal());
                    terms.magnitudes.extend_from_slice(parts.magnitude(part));
                    terms.bits = terms.bits.max(length);
                }
            }
        }
        terms
    }

    /// Booth's digit of each term, in [−2^(width−1), 2^(width−1)]. It depends on no other window.
    fn digits(&self, position: usize, width: usize) -> impl Iterator<Item = i32> {
        self.magnitudes.chunks_exact((self.magnitudes.len() / self.items.len().max(1)).max(1)).map(move |magnitude| {
            let borrowed = if position == 0 { 0 } else { int::window(magnitude, position - 1, 1) };
            let bits = int::window(magnitude, position, width);
            (bits + borrowed) as i32 - ((bits >> (width - 1)) << width) as i32
        })
    }
}

/// The sum of all terms of all pieces.
pub(crate) fn sum<B: Bulk>(bulk: &B, law: AnyLaw<'_, B::Element>, team: Team, pieces: &[Terms<B::Item>]) -> B::Element {
    let count: usize = pieces.iter().map(|piece| piece.items.len()).sum();
    let bits = pieces.iter().map(|piece| piece.bits).max().unwrap_or(0) + 1;
    let threads = team.size();
    // A bucket costs two more additions, but its first term costs none.
    let cost =
        |&windows: &usize| windows.div_ceil(threads) as u64 * (count as u64 + 64 + (3 << bits.div_ceil(windows)) / 4);
    let windows = (bits.div_ceil(20)..=bits).min_by_key(cost).unwrap_or(1);
    let start = |window: usize| window * bits / windows;

    let sums = team.map(windows, &|window| {
        Workspace::new(bulk).window_sum(law, pieces, start(window), start(window + 1) - start(window))
    });
    sums.iter().enumerate().rev().fold(law.identity(), |mut sum, (window, low)| {
        law.double_repeatedly(&mut sum, start(window + 1) - start(window));
        law.add(&sum, low)
    })
}

struct Workspace<'a, B: Bulk> {
    bulk: &'a B,
    items: Vec<B::Item>,
    /// The places still to be added up, each with its group, in order of group.
    live: Vec<[u32; 2]>,
    pairs: Vec<[u32; 2]>,
    scratch: B::Scratch,
}

impl<'a, B: Bulk> Workspace<'a, B> {
    fn new(bulk: &'a B) -> Self {
        Self { bulk, items: Vec::new(), live: Vec::new(), pairs: Vec::new(), scratch: Default::default() }
    }

    fn window_sum(
        &mut self,
        law: AnyLaw<'_, B::Element>,
        pieces: &[Terms<B::Item>],
        position: usize,
        width: usize,
    ) -> B::Element {
        let (bulk, bucket_count) = (self.bulk, (1 << (width - 1)) + 1);
        let digits = || pieces.iter().flat_map(|piece| piece.digits(position, width));
        let mut next = vec![0; bucket_count + 1];
        digits().filter(|&digit| digit != 0).for_each(|digit| next[digit.unsigned_abs() as usize + 1] += 1);
        (1..next.len()).for_each(|bucket| next[bucket] += next[bucket - 1]);
        let mut sorted = vec![(0, None); next[bucket_count]];
        for (digit, item) in digits().zip(pieces.iter().flat_map(|piece| &piece.items)).filter(|(digit, _)| *digit != 0)
        {
            let place = &mut next[digit.unsigned_abs() as usize];
            sorted[*place] = (digit.unsigned_abs() | (digit as u32 & NEGATIVE), Some(item));
            *place += 1;
        }
        let members = sorted.iter().enumerate().filter_map(|(i, &(digit, item))| {
            if let Some((_, Some(later))) = sorted.get(i + PREFETCH_DISTANCE) {
                backend::prefetch(*later);
            }
            Some((digit & !NEGATIVE, item?, digit & NEGATIVE != 0))
        });
        let buckets = self.sum_groups(bucket_count, members);

        // Bucket row·columns + column counts `column` times through its column, and row·columns times through its row.
        let shift = width / 2;
        let (columns, rows) = (1 << shift, bucket_count.div_ceil(1 << shift));
        let by_column =
            (1..columns).flat_map(|column| (column..bucket_count).step_by(columns).map(move |bucket| (column, bucket)));
        let by_row = (columns..bucket_count).map(|bucket| (columns + (bucket >> shift), bucket));
        let members = by_column
            .chain(by_row)
            .filter_map(|(group, bucket)| Some((group as u32, buckets[bucket].as_ref()?, false)));
        let lines = self.sum_groups(columns + rows, members);
        let weighted = |lines: &[Option<B::Item>]| {
            let (mut running, mut total) = (law.identity(), law.identity());
            for line in lines[1..].iter().rev() {
                running = line.as_ref().map_or(running, |item| law.add(&running, &bulk.lift(item)));
                total = law.add(&total, &running);
            }
            total
        };
        let mut of_rows = weighted(&lines[columns..]);
        law.double_repeatedly(&mut of_rows, shift);
        law.add(&of_rows, &weighted(&lines[..columns]))
    }

    /// The sum of each group, from its members, each perhaps negated, in order of group. `None` is the identity.
    fn sum_groups<'i>(
        &mut self,
        groups: usize,
        members: impl Iterator<Item = (u32, &'i B::Item, bool)>,
    ) -> Vec<Option<B::Item>>
    where
        B::Item: 'i,
    {
        let mut sums = vec![None; groups];
        members.for_each(|(group, item, negative)| {
            // A group that began in the block before brings its sum so far.
            if self.items.is_empty()
                && let Some(partial) = sums[group as usize].take()
            {
                self.push(group, &partial, false);
            }
            self.push(group, item, negative);
            if self.items.len() >= BLOCK {
                self.flush(&mut sums);
            }
        });
        self.flush(&mut sums);
        sums
    }

    #[inline(always)]
    fn push(&mut self, group: u32, item: &B::Item, negative: bool) {
        self.live.push([self.items.len() as u32, group]);
        self.bulk.push(&mut self.items, item, negative);
    }

    fn flush(&mut self, sums: &mut [Option<B::Item>]) {
        while !self.live.is_empty() {
            self.pairs.clear();
            let (mut read, mut kept) = (0, 0);
            while let Some(&[place, group]) = self.live.get(read) {
                let partner = self.live.get(read + 1).filter(|next| next[1] == group).map(|next| next[0]);
                read += 1 + usize::from(partner.is_some());
                self.pairs.extend(partner.map(|partner| [place, partner]));
                if partner.is_some() || (kept > 0 && self.live[kept - 1][1] == group) {
                    self.live[kept] = [place, group];
                    kept += 1;
                } else {
                    sums[group as usize] = Some(self.items[place as usize]);
                }
            }
            self.live.truncate(kept);
            let vanished = self.bulk.add_pairs(&mut self.items, &self.pairs, &mut self.scratch);
            if !vanished.is_empty() {
                self.live.retain(|[place, _]| vanished.binary_search(place).is_err());
            }
        }
        self.items.clear();
    }
}
