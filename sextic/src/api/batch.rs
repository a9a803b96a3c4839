//! Operations on many elements. With the `threads` feature, long lists are shared with the caller's rayon pool.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::groups::{Group, Member, PointGroup};
use super::sealed::BuiltIn;
use super::{Affine, Curve, Element, Scalar, Shared};
use crate::Error;
use crate::engine::{Check, Each, Table, require_same_length};
use crate::parallel::{Effort, Team};

fn decode_many<G: Group, T>(encodings: &[impl AsRef<[u8]> + Sync], build: fn(&[u64]) -> T) -> Result<Vec<T>, Error> {
    let codec = G::codec();
    let elements =
        codec.decode_many(encodings.len(), &|i, words| codec.decode(words, encodings[i].as_ref(), Check::Curve))?;
    Ok(elements.iter().map(|words| build(words)).collect())
}

impl<G: Group> Element<G> {
    pub(crate) fn each_of(words: &[u64]) -> Vec<Self> {
        words
            .chunks(G::engine().word_count())
            .map(|words| Self::written(|output| output.copy_from_slice(words)))
            .collect()
    }

    fn sum_of_multiples(
        elements: &[impl Member<G>],
        scalars: &[Scalar<G::Curve>],
        vartime: bool,
    ) -> Result<Self, Error> {
        require_same_length(elements.len(), scalars.len())?;
        let (elements, scalars) = (Each(elements, |element| element.stored()), Each(scalars, Scalar::words));
        Ok(Self::written(|output| G::engine().msm(output, &elements, &scalars, G::Curve::engine().scalars, vartime)))
    }

    /// Σ scalarᵢ·elementᵢ in constant time. Lists of unequal length are an error; the empty sum is the identity.
    ///
    /// ```
    /// use sextic::{Bls12_381, G1, Scalar};
    ///
    /// let g = G1::<Bls12_381>::generator();
    /// assert_eq!(G1::msm(&[g, g.double()], &[Scalar::from(3), Scalar::from(-1)])?, g);
    /// # Ok::<(), sextic::Error>(())
    /// ```
    pub fn msm(elements: &[impl Member<G>], scalars: &[Scalar<G::Curve>]) -> Result<Self, Error> {
        Self::sum_of_multiples(elements, scalars, false)
    }

    /// The same sum as [`msm`](Self::msm), many times faster on long lists, in a time that depends on all its input.
    pub fn msm_vartime(elements: &[impl Member<G>], scalars: &[Scalar<G::Curve>]) -> Result<Self, Error> {
        Self::sum_of_multiples(elements, scalars, true)
    }

    /// Each element times its own scalar. Lists of unequal length are an error.
    pub fn mul_many(elements: &[impl Member<G>], scalars: &[Scalar<G::Curve>]) -> Result<Vec<Self>, Error> {
        require_same_length(elements.len(), scalars.len())?;
        let (elements, scalars) = (Each(elements, |element| element.stored()), Each(scalars, Scalar::words));
        Ok(Self::each_of(&G::engine().mul_many(&elements, &scalars, G::Curve::engine().scalars)))
    }

    /// [`from_bytes`](Self::from_bytes) for each encoding. The error names the first bad one.
    pub fn from_bytes_many<B: AsRef<[u8]> + Sync>(encodings: &[B]) -> Result<Vec<Self>, Error> {
        decode_many::<G, _>(encodings, Self::from_normal)
    }
}

impl<G: PointGroup> Element<G> {
    /// [`to_affine`](Self::to_affine) for each point, with the inversions shared.
    pub fn to_affine_many(points: &[Self]) -> Vec<Affine<G>> {
        let words = G::points().all_to_affine(&Each(points, Self::words));
        words.chunks(G::codec().word_count()).map(Affine::from_words).collect()
    }
}

impl<G: PointGroup> Affine<G> {
    /// [`from_bytes`](Self::from_bytes) for each encoding. The error names the first bad one.
    pub fn from_bytes_many<B: AsRef<[u8]> + Sync>(encodings: &[B]) -> Result<Vec<Self>, Error> {
        decode_many::<G, _>(encodings, Self::from_words)
    }
}

/// A table of one element's multiples, which makes multiplying it about twice as fast, still in constant time.
/// It costs about five multiplications to build, and is cheap to clone.
///
/// ```
/// use sextic::{Bls12_381, FixedBase, G1, Scalar};
///
/// let table = FixedBase::new(&G1::<Bls12_381>::generator());
/// assert_eq!(&table * Scalar::from(2), G1::generator().double());
/// ```
pub struct FixedBase<G: Group>(Shared<Table>, PhantomData<G>);

impl<G: Group> FixedBase<G> {
    /// Builds the table.
    pub fn new(base: &impl Member<G>) -> Self {
        Self(Shared::new(G::tables().table(base.stored())), PhantomData)
    }

    /// The base times each scalar.
    pub fn mul_many(&self, scalars: &[Scalar<G::Curve>]) -> Vec<Element<G>> {
        let (table, count) = (&*self.0, scalars.len());
        Team::new(Effort::Multiply, count, G::engine().word_count()).map(count, &|i| Self::multiple(table, &scalars[i]))
    }

    fn multiple(table: &Table, scalar: &Scalar<G::Curve>) -> Element<G> {
        Element::written(|output| table(output, &scalar.plain()))
    }
}

operator!([G: Group] Mul::mul, FixedBase<G>, Scalar<G::Curve> => Element<G>, |table, scalar| {
    FixedBase::multiple(&table.0, scalar)
});

impl<G: Group> Clone for FixedBase<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<G: Group> fmt::Debug for FixedBase<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FixedBase({}, {})", G::LABEL, G::Curve::NAME)
    }
}
