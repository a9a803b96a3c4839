//! Hashing on a curve chosen at run time.

use alloc::vec;

use zeroize::Zeroizing;

use super::generated::BY_CURVE;
use super::{Suite, Tag};
use crate::Error;
use crate::dynamic::{Curve, Depth, Element, Group, Scalar};

impl Curve {
    pub(crate) fn suite(&self, group: Group) -> Result<Suite, Error> {
        // A curve from a file may have the name of a built-in one.
        let is_built_in = Self::built_in().any(|curve| curve == *self);
        let (_, suites) = BY_CURVE.iter().find(|(name, _)| is_built_in && *name == self.name()).ok_or_else(|| {
            error!(Unsupported, "the curve has no hash suite", "{} has no hash suite: it is not built in", self.name())
        })?;
        match group {
            Group::G1 => Ok(suites[0]),
            Group::G2 => self.paired().map(|_| suites[1]),
            Group::Gt => Err(error!(Unsupported, "there is no hashing to gt, only to g1 and g2")),
        }
    }

    /// Hashes to G1 or G2 of a built-in curve, as [`Element::hash`](crate::Element::hash) does.
    ///
    /// ```
    /// use sextic::dynamic::{Curve, Group};
    ///
    /// let point = Curve::named("bn254")?.hash(Group::G1, b"message", b"MY-APP-V1")?;
    /// assert_eq!(point.to_bytes(), *sextic::G1::<sextic::Bn254>::hash(b"message", b"MY-APP-V1")?.to_bytes());
    /// # Ok::<(), sextic::Error>(())
    /// ```
    pub fn hash(&self, group: Group, message: &[u8], tag: &[u8]) -> Result<Element, Error> {
        let suite = self.suite(group)?;
        let (tag, mut words) = (Tag::new(tag)?, vec![0; self.codec(group)?.group.word_count()]);
        self.with_room(Depth::Long, || suite.hash(&mut words, 2, &[message], tag))?;
        Ok(Element::new(self, group, words))
    }

    /// Hashes to a scalar of a built-in curve, as [`Scalar::hash`](crate::Scalar::hash) does.
    pub fn hash_to_scalar(&self, message: &[u8], tag: &[u8]) -> Result<Scalar, Error> {
        let (suite, order) = (self.suite(Group::G1)?, self.engine().scalars);
        let mut words = Zeroizing::new(vec![0; order.words()]);
        suite.hash_to_field(order, &mut words, &[message], Tag::new(tag)?)?;
        order.export(&mut words);
        let mut bytes = Zeroizing::new(vec![0; order.bytes()]);
        crate::int::write_big_endian(&mut bytes, &words);
        Ok(self.scalar_from_bytes_reduced(&bytes))
    }

    /// The identifier of the suite that [`hash`](Self::hash) uses.
    pub fn hash_suite(&self, group: Group) -> Result<&'static str, Error> {
        Ok(self.suite(group)?.id)
    }
}
