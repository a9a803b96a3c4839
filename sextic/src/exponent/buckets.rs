//! Pippenger's bucket method, with signed windows and every addition done in a batch. Variable-time.
//!
//! Each window's terms are sorted by bucket and added in pairs, round after round, so that the additions of a round are
//! independent however the scalars fall.

use alloc::vec;
use alloc::vec::Vec;
use core::slice::from_mut;

use super::{AnyLaw, Coordinates, Parts};
use crate::int;
use crate::parallel::Team;

/// The terms that one series of rounds handles: enough to share an inversion well, few enough to stay in cache.
const BLOCK: usize = 1024;

/// A form of a group's elements, the identity apart, that is cheap to add in bulk.
pub(crate) trait Bulk: Sync {
    type Item: Copy + Send + Sync;
    /// An item, with whatever else its addition leaves.
    type Sum: Copy;
    type Element: Coordinates;
    type Scratch: Default;

    fn item(sum: &Self::Sum) -> &Self::Item;
    /// Any sum, to be overwritten.
    fn placeholder(item: &Self::Item) -> Self::Sum;
    fn negate(&self, item: &mut Self::Item);
    fn image(&self, item: &Self::Item) -> Self::Item;
    fn lift(&self, item: &Self::Item) -> Self::Element;
    /// Writes the sum of each pair. Returns the indices of those that are the identity instead, in order.
    fn add_pairs(&self, pairs: &[[&Self::Item; 2]], sums: &mut [Self::Sum], scratch: &mut Self::Scratch) -> Vec<usize>;
}

/// Items with the parts of their scalars.
pub(crate) struct Terms<I> {
    items: Vec<I>,
    are_negative: Vec<bool>,
    magnitudes: Vec<u64>,
    bits: usize,
}

impl<I: Copy> Terms<I> {
    /// Keeps an item for each part that is not zero.
    pub fn new<B: Bulk<Item = I>>(bulk: &B, dimension: usize, pairs: &mut dyn Iterator<Item = (I, Parts)>) -> Self {
        let capacity = pairs.size_hint().1.unwrap_or(0) * dimension;
        let mut terms =
            Self { items: Vec::with_capacity(capacity), are_negative: Vec::new(), magnitudes: Vec::new(), bits: 0 };
        for (mut item, parts) in pairs {
            let lengths = (0..parts.dimension).map(|part| int::bit_length_vartime(parts.magnitude(part)));
            let used = lengths.clone().rposition(|length| length > 0).map_or(0, |last| last + 1);
            for (part, length) in lengths.take(used).enumerate() {
                if part > 0 {
                    item = bulk.image(&item);
                }
                if length > 0 {
                    terms.items.push(item);
                    terms.are_negative.push(parts.negative[part].reveal());
                    terms.magnitudes.extend_from_slice(parts.magnitude(part));
                    terms.bits = terms.bits.max(length);
                }
            }
        }
        terms
    }

    /// Each item's group: twice the size of its digit, plus 1 if that is negative. The digit is Booth's, which lies in
    /// [−2^(width−1), 2^(width−1)] and depends on no other window.
    fn groups(&self, position: usize, width: usize) -> impl Iterator<Item = u32> {
        let magnitudes = self.magnitudes.chunks_exact((self.magnitudes.len() / self.items.len().max(1)).max(1));
        magnitudes.zip(&self.are_negative).map(move |(magnitude, &is_negative)| {
            let borrowed = if position == 0 { 0 } else { int::window(magnitude, position - 1, 1) };
            let bits = int::window(magnitude, position, width);
            let digit = (bits + borrowed) as i32 - ((bits >> (width - 1)) << width) as i32;
            2 * digit.unsigned_abs() + u32::from((digit < 0) != is_negative)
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

    // Setting up a workspace costs as much as adding a block, so the windows of a short list share one.
    let share = (64 * BLOCK).div_ceil(count.max(1)).min(windows.div_ceil(threads));
    let sums = team.map(windows.div_ceil(share), &|task| {
        let mut workspace = Workspace::new(bulk);
        let of_window = |window| workspace.window_sum(law, pieces, start(window), start(window + 1) - start(window));
        Vec::from_iter((task * share..windows).take(share).map(of_window))
    });
    (0..windows).rev().fold(law.identity(), |mut sum, window| {
        law.double_each(from_mut(&mut sum), start(window + 1) - start(window));
        law.add(&sum, &sums[window / share][window % share])
    })
}

/// An item, and the group whose sum it belongs to.
type Member<'a, B> = (u32, &'a <B as Bulk>::Item);

/// Items are large, so they stay where they are: the additions read them by reference, and write to fresh room.
struct Workspace<'a, B: Bulk> {
    bulk: &'a B,
    room: Vec<B::Sum>,
    scratch: B::Scratch,
}

impl<'a, B: Bulk> Workspace<'a, B> {
    fn new(bulk: &'a B) -> Self {
        Self { bulk, room: Vec::new(), scratch: Default::default() }
    }

    /// The sum of each bucket. Its positive and its negative terms are summed apart, so that only one sum is negated.
    fn buckets(&mut self, pieces: &[Terms<B::Item>], position: usize, width: usize) -> Vec<Option<B::Item>> {
        let (count, groups) =
            ((1 << width) + 2, Vec::from_iter(pieces.iter().flat_map(|piece| piece.groups(position, width))));
        let items = || pieces.iter().flat_map(|piece| &piece.items);
        let mut next = vec![0; count + 1];
        groups.iter().for_each(|&group| next[group as usize + 1] += 1);
        (1..=count).for_each(|group| next[group] += next[group - 1]);
        let (zeros, mut sorted) = (next[2], Vec::from_iter(items().map(|item| (0, item))));
        for (&group, item) in groups.iter().zip(items()) {
            sorted[next[group as usize]] = (group, item);
            next[group as usize] += 1;
        }
        let mut halves = self.sum_groups(count, &sorted[zeros..]);
        halves.iter_mut().skip(1).step_by(2).flatten().for_each(|item| self.bulk.negate(item));
        let members = (0..).zip(&halves).filter_map(|(group, half)| Some((group / 2, half.as_ref()?)));
        self.sum_groups(count / 2, &Vec::from_iter(members))
    }

    fn window_sum(
        &mut self,
        law: AnyLaw<'_, B::Element>,
        pieces: &[Terms<B::Item>],
        position: usize,
        width: usize,
    ) -> B::Element {
        let (bulk, buckets) = (self.bulk, self.buckets(pieces, position, width));
        // Bucket row·columns + column counts `column` times through its column, and row·columns times through its row.
        let (count, shift) = (buckets.len(), width / 2);
        let (columns, rows) = (1 << shift, count.div_ceil(1 << shift));
        let by_column =
            (1..columns).flat_map(|column| (column..count).step_by(columns).map(move |bucket| (column, bucket)));
        let by_row = (columns..count).map(|bucket| (columns + (bucket >> shift), bucket));
        let members =
            by_column.chain(by_row).filter_map(|(group, bucket)| Some((group as u32, buckets[bucket].as_ref()?)));
        let lines = self.sum_groups(columns + rows, &Vec::from_iter(members));
        let weighted = |lines: &[Option<B::Item>]| {
            let (mut running, mut total) = (law.identity(), law.identity());
            for line in lines[1..].iter().rev() {
                running = line.as_ref().map_or(running, |item| law.add(&running, &bulk.lift(item)));
                total = law.add(&total, &running);
            }
            total
        };
        let mut of_rows = weighted(&lines[columns..]);
        law.double_each(from_mut(&mut of_rows), shift);
        law.add(&of_rows, &weighted(&lines[..columns]))
    }

    /// The sum of each group, from its members in order of group. `None` is the identity.
    fn sum_groups(&mut self, groups: usize, members: &[Member<'_, B>]) -> Vec<Option<B::Item>> {
        let mut sums = Vec::new();
        sums.resize_with(groups, || None);
        for block in members.chunks(members.len().div_ceil(members.len().div_ceil(BLOCK).max(1)).max(1)) {
            // A group that began in the block before brings its sum so far.
            let (group, item) = block[0];
            let partial = sums[group as usize].take();
            self.room.resize(self.room.len().max(block.len()), B::placeholder(item));
            let live = partial.iter().map(|item| (group, item)).chain(block.iter().copied());
            Self::sum_block(self.bulk, live.collect(), &mut self.room, &mut self.scratch, &mut sums);
        }
        sums
    }

    /// Each round adds neighbours of one group, until every group has one member or none.
    fn sum_block<'i>(
        bulk: &B,
        mut live: Vec<Member<'i, B>>,
        mut room: &'i mut [B::Sum],
        scratch: &mut B::Scratch,
        sums: &mut [Option<B::Item>],
    ) {
        // The members of the next round, where `None` stands for the sum of a pair.
        let (mut pairs, mut next) = (Vec::with_capacity(live.len() / 2), Vec::with_capacity(live.len()));
        while !live.is_empty() {
            pairs.clear();
            for members in live.chunk_by(|a, b| a.0 == b.0) {
                match (members[0].0, members.as_chunks()) {
                    (group, ([], _)) => sums[group as usize] = Some(*members[0].1),
                    (group, (twos, last)) => {
                        pairs.extend(twos.iter().map(|&[(_, a), (_, b)]| [a, b]));
                        next.extend(twos.iter().map(|_| (group, None)));
                        next.extend(last.iter().map(|&(_, item)| (group, Some(item))));
                    }
                }
            }
            let fresh = room.split_off_mut(..pairs.len()).expect("a block has fewer additions than members");
            let vanished = bulk.add_pairs(&pairs, fresh, scratch);
            let mut fresh =
                fresh.iter().enumerate().map(|(i, sum)| vanished.binary_search(&i).is_err().then_some(B::item(sum)));
            live.clear();
            live.extend(next.drain(..).filter_map(|(group, kept)| Some((group, kept.or_else(|| fresh.next()?)?))));
        }
    }
}
