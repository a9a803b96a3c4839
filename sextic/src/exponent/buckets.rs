//! Pippenger's bucket method, with signed windows and every addition done in a batch. Variable-time.
//!
//! Each window's terms are sorted by bucket and added in pairs, round after round, so that the additions of a round are
//! independent however the scalars fall.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use core::slice::from_mut;

use super::{AnyLaw, Coordinates, Parts};
use crate::backend::inlined::zip;
use crate::int;
use crate::parallel::Team;

/// The terms that one series of rounds handles: enough to share an inversion well, few enough to stay in cache.
const fn block<B: Bulk>() -> usize {
    let fit = (384 << 10) / size_of::<B::Sum>();
    if fit < 256 { 256 } else { fit }
}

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

    /// Each item with its group: twice the size of its digit, plus 1 if that is negative. The digit is Booth's, which
    /// lies in [−2^(width−1), 2^(width−1)] and depends on no other window.
    fn groups(&self, window: &Range<usize>) -> impl Iterator<Item = (usize, &I)> {
        let magnitudes = self.magnitudes.chunks_exact((self.magnitudes.len() / self.items.len().max(1)).max(1));
        let (position, width) = (window.start, window.len());
        zip(zip(magnitudes, &self.are_negative), &self.items).map(move |((magnitude, &is_negative), item)| {
            let borrowed = if position == 0 { 0 } else { int::window(magnitude, position - 1, 1) };
            let bits = int::window(magnitude, position, width);
            let digit = (bits + borrowed) as i32 - ((bits >> (width - 1)) << width) as i32;
            (2 * digit.unsigned_abs() as usize + usize::from((digit < 0) != is_negative), item)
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
        |&windows: &usize| windows.div_ceil(threads) as u64 * (count as u64 + 32 + (3 << bits.div_ceil(windows)) / 4);
    let windows = (bits.div_ceil(20)..=bits).min_by_key(cost).unwrap_or(1);
    let windows = Vec::from_iter((0..windows).map(|window| window * bits / windows..(window + 1) * bits / windows));
    // The windows of a short list go through their rounds together, and so share their inversions. Setting up a
    // workspace costs as much as adding a block, so they share one of those too.
    let filling = |blocks: usize| (blocks * block::<B>()).div_ceil(count.max(1));
    let tasks = Vec::from_iter(windows.chunks(filling(64).min(windows.len().div_ceil(threads))));
    let sums = team.map(tasks.len(), &|task| {
        let mut workspace = Workspace::new(bulk);
        Vec::from_iter(tasks[task].chunks(filling(1)).flat_map(|windows| workspace.window_sums(law, pieces, windows)))
    });
    windows.iter().rev().zip(sums.iter().flatten().rev()).fold(law.identity(), |mut sum, (window, low)| {
        law.double_each(from_mut(&mut sum), window.len());
        law.add(&sum, low)
    })
}

/// An item, and the group whose sum it belongs to.
type Member<'a, B> = (usize, &'a <B as Bulk>::Item);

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

    /// The sum of each bucket, in `count` buckets for each window. The positive and the negative terms of one are
    /// summed apart, so that only one sum is negated.
    fn buckets(&mut self, pieces: &[Terms<B::Item>], windows: &[Range<usize>], count: usize) -> Vec<Option<B::Item>> {
        let (groups, mut members) = (2 * count * windows.len(), Vec::new());
        for (place, window) in windows.iter().enumerate() {
            for piece in pieces {
                members.reserve(piece.items.len());
                let with_digits = piece.groups(window).filter(|&(group, _)| group >= 2);
                members.extend(with_digits.map(|(group, item)| (2 * count * place + group, item)));
            }
        }
        let (mut next, mut sorted) = (vec![0; groups + 1], members.clone());
        members.iter().for_each(|&(group, _)| next[group + 1] += 1);
        (1..=groups).for_each(|group| next[group] += next[group - 1]);
        for member @ (group, _) in members {
            sorted[next[group]] = member;
            next[group] += 1;
        }
        let mut halves = self.sum_groups(groups, &sorted);
        halves.iter_mut().skip(1).step_by(2).flatten().for_each(|item| self.bulk.negate(item));
        let members = halves.iter().enumerate().filter_map(|(group, half)| Some((group / 2, half.as_ref()?)));
        self.sum_groups(groups / 2, &Vec::from_iter(members))
    }

    /// For each window, the sum of its digits times their items.
    fn window_sums(
        &mut self,
        law: AnyLaw<'_, B::Element>,
        pieces: &[Terms<B::Item>],
        windows: &[Range<usize>],
    ) -> Vec<B::Element> {
        let width = windows.iter().map(Range::len).max().unwrap_or(1);
        let (bulk, count, shift) = (self.bulk, (1 << (width - 1)) + 1, width / 2);
        let buckets = self.buckets(pieces, windows, count);
        // Bucket row·columns + column counts `column` times through its column, and row·columns times through its row.
        let (columns, rows, mut members) = (1 << shift, count.div_ceil(1 << shift), Vec::new());
        for (place, buckets) in buckets.chunks(count).enumerate() {
            let by_column =
                (1..columns).flat_map(|column| (column..count).step_by(columns).map(move |bucket| (column, bucket)));
            let by_row = (columns..count).map(|bucket| (columns + (bucket >> shift), bucket));
            let member =
                |(line, bucket): (usize, usize)| Some((place * (columns + rows) + line, buckets[bucket].as_ref()?));
            members.extend(by_column.chain(by_row).filter_map(member));
        }
        let weighted = |lines: &[Option<B::Item>]| {
            let (mut running, mut total) = (None, None);
            let add = |sum: Option<B::Element>, term: B::Element| Some(sum.map_or(term, |sum| law.add(&sum, &term)));
            for line in lines[1..].iter().rev() {
                running = line.as_ref().map_or(running, |item| add(running, bulk.lift(item)));
                total = running.map_or(total, |running| add(total, running));
            }
            total.unwrap_or_else(|| law.identity())
        };
        let of_window = |lines: &[Option<B::Item>]| {
            let mut of_rows = weighted(&lines[columns..]);
            law.double_each(from_mut(&mut of_rows), shift);
            law.add(&of_rows, &weighted(&lines[..columns]))
        };
        self.sum_groups(windows.len() * (columns + rows), &members).chunks(columns + rows).map(of_window).collect()
    }

    /// The sum of each group, from its members in order of group. `None` is the identity.
    fn sum_groups(&mut self, groups: usize, members: &[Member<'_, B>]) -> Vec<Option<B::Item>> {
        let mut sums = Vec::new();
        sums.resize_with(groups, || None);
        for block in members.chunks(members.len().div_ceil(members.len().div_ceil(block::<B>()).max(1)).max(1)) {
            // A group that began in the block before brings its sum so far.
            let (group, item) = block[0];
            let partial = sums[group].take();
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
                    (group, ([], _)) => sums[group] = Some(*members[0].1),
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
