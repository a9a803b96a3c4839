//! What the precompiles of both curves share.

use alloc::vec::Vec;

use crate::engine::Check;
use crate::groups::{First, PointGroup, Second};
use crate::parallel::{Effort, Team};
use crate::{Affine, Element, Error, PairingCurve, int, pairing_check};

/// How a point is written: x then y, in big-endian coefficients, and all zeros for the identity.
pub(super) struct Layout {
    /// The bytes of a coefficient, with its padding.
    pub width: usize,
    pub highest_first: bool,
}

impl Layout {
    /// Reads plain integers of `size` bytes each.
    pub fn read_integers(&self, words: &mut [u64], bytes: &[u8], size: usize) -> Result<(), Error> {
        for (words, bytes) in words.chunks_mut(size.div_ceil(8)).zip(bytes.chunks(self.width)) {
            let (padding, value) = bytes.split_at(self.width - size);
            if padding.iter().any(|&byte| byte != 0) {
                return Err(error!(NotCanonical, "the top bytes of a field element are not zero"));
            }
            int::read_big_endian(words, value);
        }
        Ok(())
    }

    /// Between this order of coefficients and the library's, either way. Coordinates have at most two.
    fn reorder(&self, point: &mut [u64], coefficient: usize) {
        if self.highest_first {
            point.chunks_mut(point.len() / 2).for_each(|coordinate| coordinate.rotate_left(coefficient));
        }
    }

    pub fn read<G: PointGroup>(&self, bytes: &[u8], check: Check) -> Result<Affine<G>, Error> {
        let (codec, mut point) = (G::codec(), Affine::identity());
        self.read_integers(point.words_mut(), bytes, codec.base.bytes())?;
        self.reorder(point.words_mut(), codec.base.words());
        let infinity = int::is_zero(point.words());
        codec.accept(point.words_mut(), infinity, None, check).map(|()| point)
    }

    pub fn write<G: PointGroup, const N: usize>(&self, point: Element<G>) -> [u8; N] {
        let (base, mut point, mut bytes) = (G::codec().base, point.to_affine(), [0; N]);
        base.export(point.words_mut());
        self.reorder(point.words_mut(), base.words());
        for (bytes, words) in bytes.chunks_mut(self.width).zip(point.words().chunks(base.words())) {
            int::write_big_endian(bytes, words);
        }
        bytes
    }

    /// The sum of two points of the curve, of N bytes each. The law is complete, as these curves have odd order.
    pub fn add<G: PointGroup, const N: usize>(&self, input: &[u8]) -> Result<[u8; N], Error> {
        let (p, q) = exactly(input, 2 * N)?.split_at(N);
        Ok(self.write(Element::from(self.read::<G>(p, Check::Curve)?) + self.read::<G>(q, Check::Curve)?))
    }

    /// The 32-byte integer 1 if the product of the pairings is the identity, and else 0.
    pub fn pairing_check<C: PairingCurve>(&self, input: &[u8]) -> Result<[u8; 32], Error> {
        let mut pairs = entries(input, 6 * self.width, |entry| {
            let (p, q) = entry.split_at(2 * self.width);
            Ok((self.read::<First<C>>(p, Check::Subgroup)?, self.read::<Second<C>>(q, Check::Subgroup)?))
        })?;
        pairs.retain(|(p, q)| !bool::from(p.is_identity() | q.is_identity()));
        let mut output = [0; 32];
        output[31] = u8::from(pairs.is_empty() || pairing_check(&pairs));
        Ok(output)
    }
}

pub(super) fn exactly(input: &[u8], length: usize) -> Result<&[u8], Error> {
    if input.len() == length {
        return Ok(input);
    }
    Err(error!(WrongLength, "wrong length of input", "the input must have {length} bytes, not {}", input.len()))
}

/// Reads a list of entries of one length. The error names the first bad one.
pub(super) fn entries<T: Send>(
    input: &[u8],
    length: usize,
    read: impl Fn(&[u8]) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let found = input.len();
    if !found.is_multiple_of(length) {
        return Err(error!(
            WrongLength,
            "wrong length of input", "the input's {found} bytes are no multiple of {length}"
        ));
    }
    let entry = |i| read(&input[i * length..][..length]).map_err(|error| error.within(format_args!("element {i}")));
    Team::new(Effort::Decode, found / length, length / 8).map(found / length, &entry).into_iter().collect()
}
