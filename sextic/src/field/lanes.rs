//! F_p on AVX2: additions carry nothing, and products go four at a time.

use core::array::from_ref;
use core::marker::PhantomData;

use super::{Additive, Context, Field, FixedPrime, Fp, LaneForm, Product, Term, Tower};
use crate::arch::Mask;
use crate::arch::array::chunked;
use crate::arch::avx2::{Avx2, HasLayout, Spread};

/// A fixed prime that also has a limb form of V vectors.
pub(crate) trait LanePrime<const V: usize>: HasLayout<V> + Context + Default {
    /// The same field on 64-bit words, which inverts and takes roots.
    type Plain: Field<Context = Self> + Convert<Self, V>;
    const TOWER: &'static Tower<'static>;
    const PRIME: &'static [u64];
}

/// Moves between the two forms of one field.
pub(crate) trait Convert<P, const V: usize> {
    fn into_lanes(self, avx2: Avx2) -> Spread<P, V>;
    fn one_in_lanes(avx2: Avx2) -> Spread<P, V>;
    fn out_of_lanes(spread: &Spread<P, V>) -> Self;
}

pub(crate) trait HasLaneForm<const N: usize>: FixedPrime<N> {
    const FORM: &'static LaneForm<N>;
}

impl<P: HasLaneForm<N> + HasLayout<V>, const N: usize, const V: usize> Convert<P, V> for Fp<P, N> {
    #[inline(always)]
    fn into_lanes(self, avx2: Avx2) -> Spread<P, V> {
        avx2.run(
            #[inline(always)]
            || Spread::from_words(avx2, &self.mul(&Self::new(P::FORM.into_lanes)).0),
        )
    }

    #[inline(always)]
    fn one_in_lanes(avx2: Avx2) -> Spread<P, V> {
        avx2.run(
            #[inline(always)]
            || Spread::from_words(avx2, &P::FORM.into_lanes),
        )
    }

    #[inline(never)]
    fn out_of_lanes(spread: &Spread<P, V>) -> Self {
        Self::new(spread.to_words(&P::MODULUS.p)).mul(&Self::new(P::FORM.out_of_lanes))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct LaneContext<P, const V: usize>(Avx2, PhantomData<P>);

impl<P, const V: usize> LaneContext<P, V> {
    pub fn if_active() -> Option<Self> {
        Avx2::if_active().map(|avx2| Self(avx2, PhantomData))
    }
}

impl<P: LanePrime<V>, const V: usize> Context for LaneContext<P, V> {
    #[inline(always)]
    fn prime(&self) -> &[u64] {
        P::PRIME
    }

    #[inline(always)]
    fn tower(&self) -> &Tower<'_> {
        P::TOWER
    }
}

impl<P: LanePrime<V>, const V: usize> Additive for Spread<P, V> {
    type Context = LaneContext<P, V>;

    #[inline(always)]
    fn context(&self) -> Self::Context {
        LaneContext(self.avx2(), PhantomData)
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        Self::add_or_sub::<false, 1>(from_ref(self), from_ref(other))[0]
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Self {
        Self::add_or_sub::<true, 1>(from_ref(self), from_ref(other))[0]
    }

    #[inline(always)]
    fn add_each<const D: usize>(a: &[Self; D], b: &[Self; D]) -> [Self; D] {
        outlined!(&a[0], Self::add_or_sub::<false, D>(a, b))
    }

    #[inline(always)]
    fn sub_each<const D: usize>(a: &[Self; D], b: &[Self; D]) -> [Self; D] {
        outlined!(&a[0], Self::add_or_sub::<true, D>(a, b))
    }

    #[inline(always)]
    fn neg(&self) -> Self {
        self.scale(-1)
    }

    #[inline(always)]
    fn scale(&self, factor: i32) -> Self {
        self.times(factor, false)
    }

    #[inline(always)]
    fn scale_each<const D: usize>(a: &[Self; D], factor: i32) -> [Self; D] {
        outlined!(&a[0], array!(|i| a[i].scale(factor)))
    }

    #[inline(always)]
    fn outlined<T>(&self, operation: impl FnOnce() -> T) -> T {
        self.avx2().run(operation)
    }
}

impl<P: LanePrime<V>, const V: usize> Field for Spread<P, V> {
    type Prime = Self;
    /// Moving a double-width product between the lanes and memory would cost as much as reducing it.
    type Wide = Self;
    const PARALLEL: bool = true;

    #[inline(always)]
    fn zero(context: Self::Context) -> Self {
        Self::zero(context.0)
    }

    #[inline(always)]
    fn one(context: Self::Context) -> Self {
        P::Plain::one_in_lanes(context.0)
    }

    #[inline(always)]
    fn load(context: Self::Context, words: &[u64]) -> Self {
        P::Plain::load(P::default(), words).into_lanes(context.0)
    }

    #[inline(always)]
    fn store(&self, words: &mut [u64]) {
        P::Plain::out_of_lanes(self).store(words);
    }

    #[inline(always)]
    fn is_zero(&self) -> Mask {
        outlined!(self, self.vanishes())
    }

    #[inline(always)]
    fn assign_if(&mut self, mask: Mask, other: &Self) {
        *self = Self::choose(mask, other, self);
    }

    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Self {
        four_products(&[[self; 4], [other; 4]])[0]
    }

    #[inline(always)]
    fn square_wide(&self) -> Self {
        self.mul_wide(self)
    }

    #[inline(always)]
    fn reduce(wide: &Self) -> Self {
        *wide
    }

    #[inline(always)]
    fn tidy(&mut self) {
        if self.weight() > 1 {
            *self = self.shrunk();
        }
    }

    #[inline(always)]
    fn scale_tidily(&self, factor: i32) -> Self {
        self.times(factor, true)
    }

    #[inline(always)]
    fn wide_grid<const R: usize, const C: usize>(terms: &[[Term<'_, Self>; C]; R]) -> [[Self; C]; R] {
        let terms = terms.as_flattened();
        padded(
            #[inline(always)]
            |start| four_products(&array!(|side| array!(|lane| terms[(start + lane).min(R * C - 1)].factors()[side]))),
        )
    }

    /// The schoolbook method gives each coefficient its own lane and one reduction.
    #[inline(always)]
    fn quadratic_products<const M: usize>(pairs: [[&[Self; 2]; 2]; M]) -> [[Self; 2]; M] {
        padded(
            #[inline(always)]
            |start| {
                let ([a, b], [c, d]) = (pairs[start / 2], pairs[(start / 2 + 1).min(M - 1)]);
                let (b_turned, d_turned) = (b[1].mul_by_nonresidue(), d[1].mul_by_nonresidue());
                Self::sums_of_products(&[
                    [[&a[0], &a[0], &c[0], &c[0]], [&b[0], &b[1], &d[0], &d[1]]],
                    [[&a[1], &a[1], &c[1], &c[1]], [&b_turned, &b[0], &d_turned, &d[0]]],
                ])
            },
        )
    }

    #[inline(always)]
    fn four_extension_products<const D: usize>(factors: &[[&[Self; D]; 4]; 2]) -> [[Self; D]; 4] {
        outlined!(factors[0][0], Self::extension_products(factors))
    }

    #[inline(always)]
    fn mul_by_primes<const M: usize>(elements: [&Self; M], factors: [&Self; M]) -> [Self; M] {
        Self::wide_products(array!(|i| Product(elements[i], factors[i])))
    }

    #[inline(always)]
    fn mul_rows_by_primes<const M: usize, const D: usize>(
        rows: [&[Self; D]; M],
        factors: [&Self; M],
    ) -> [[Self; D]; M] {
        Self::wide_grid(&array!(|i| array!(|j| Product(&rows[i][j], factors[i]))))
    }

    #[inline(never)]
    fn invert(&self) -> Self {
        P::Plain::out_of_lanes(self).invert().into_lanes(self.avx2())
    }

    #[inline(never)]
    fn sqrt(&self) -> (Self, Mask) {
        let (root, exists) = P::Plain::out_of_lanes(self).sqrt();
        (root.into_lanes(self.avx2()), exists)
    }
}

#[inline(always)]
fn four_products<P: LanePrime<V>, const V: usize>(factors: &[[&Spread<P, V>; 4]; 2]) -> [Spread<P, V>; 4] {
    outlined!(factors[0][0], Spread::sums_of_products(from_ref(factors)))
}

/// Fills a grid four entries at a time, and drops those past its end.
#[inline(always)]
fn padded<T: Copy, const R: usize, const C: usize>(four: impl Fn(usize) -> [T; 4]) -> [[T; C]; R] {
    chunked::<_, R, C, 4, 1, 0>(four, |_| [])
}
