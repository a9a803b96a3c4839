//! F_p on AVX2, where additions carry nothing. Either a value is one element and products go four at a time, or it is a
//! batch of four elements that go through a whole computation together.

use core::array::from_ref;
use core::marker::PhantomData;

use super::{
    Additive, Context, Field, FixedPrime, Fp, LaneForm, Product, Term, Tower, invert_each, scratch_length,
    sqrt_by_exponentiation,
};
use crate::arch::Mask;
use crate::arch::array::chunked;
use crate::arch::avx2::{Avx2, HasLayout, Spread};
use crate::arch::inlined::flattened;

/// A fixed prime that also has a limb form of V vectors.
pub(crate) trait LanePrime<const V: usize>: HasLayout<V> + Context + Default {
    /// The same field on 64-bit words.
    type Plain: Convert<Self, V>;
    const TOWER: &'static Tower<'static>;
    const PRIME: &'static [u64];
}

/// What goes through the plain form of the field.
pub(crate) trait Convert<P, const V: usize> {
    fn one(avx2: Avx2) -> Spread<P, V>;
    fn load(avx2: Avx2, words: &[u64]) -> Spread<P, V>;
    fn store(spread: &Spread<P, V>, words: &mut [u64]);
    fn invert(spread: &Spread<P, V>) -> Spread<P, V>;
    fn sqrt(spread: &Spread<P, V>) -> (Spread<P, V>, Mask);
}

pub(crate) trait HasLaneForm<const N: usize>: FixedPrime<N> {
    const FORM: &'static LaneForm<N>;
}

impl<P: HasLaneForm<N> + LanePrime<V>, const N: usize, const V: usize> Convert<P, V> for Fp<P, N> {
    #[inline(always)]
    fn one(avx2: Avx2) -> Spread<P, V> {
        avx2.run(
            #[inline(always)]
            move || Spread::from_words(avx2, &[P::FORM.into_lanes]),
        )
    }

    #[inline(always)]
    fn load(avx2: Avx2, words: &[u64]) -> Spread<P, V> {
        avx2.run(
            #[inline(always)]
            move || {
                let (elements, mut converted) = (words.as_chunks::<N>().0, [[0; N]; 4]);
                let count = elements.len().min(Spread::<P, V>::ELEMENTS);
                for i in 0..count {
                    converted[i] = P::MODULUS.mul(&elements[i], &P::FORM.into_lanes);
                }
                Spread::from_words(avx2, &converted[..count])
            },
        )
    }

    #[inline(never)]
    fn store(spread: &Spread<P, V>, words: &mut [u64]) {
        let small = spread.shrunk();
        for (element, words) in words.as_chunks_mut::<N>().0.iter_mut().enumerate().take(Spread::<P, V>::ELEMENTS) {
            *words = P::MODULUS.mul(&small.to_words(element, &P::MODULUS.p), &P::FORM.out_of_lanes);
        }
    }

    #[inline(never)]
    fn invert(spread: &Spread<P, V>) -> Spread<P, V> {
        let mut words = [[0; N]; 4];
        Field::store(spread, words.as_flattened_mut());
        let mut plain = words.map(Self::new);
        invert_each(&mut plain[..Spread::<P, V>::ELEMENTS], &mut [Self::new([0; N]); 4 + scratch_length(4)]);
        Field::load(spread.context(), plain.map(|inverse| inverse.0).as_flattened())
    }

    #[inline(never)]
    fn sqrt(spread: &Spread<P, V>) -> (Spread<P, V>, Mask) {
        let (context, mut words) = (spread.context(), [0; N]);
        if P::LAYOUT.is_batch {
            return sqrt_by_exponentiation(
                spread,
                P::PRIME,
                P::MODULUS.two_adicity,
                &Field::load(context, &P::MODULUS.root_of_unity),
            );
        }
        Field::store(spread, &mut words);
        let (root, exists) = Field::sqrt(&Self::new(words));
        (Field::load(context, &root.0), exists)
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

    /// No fast path needs this.
    #[inline(never)]
    fn halve(&self) -> Self {
        self.mul(&<Self as Field>::one(self.context()).double().invert())
    }

    #[inline(always)]
    fn nought(context: Self::Context) -> Self {
        Self::zero(context.0)
    }

    #[inline(always)]
    fn choose(mask: Mask, if_true: &Self, if_false: &Self) -> Self {
        Self::choose(mask, if_true, if_false)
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
    const PARALLEL: bool = !P::LAYOUT.is_batch;
    const ELEMENTS: usize = Self::ELEMENTS;
    const GROWS: bool = true;

    #[inline(always)]
    fn one(context: Self::Context) -> Self {
        P::Plain::one(context.0)
    }

    #[inline(always)]
    fn load(context: Self::Context, words: &[u64]) -> Self {
        P::Plain::load(context.0, words)
    }

    #[inline(always)]
    fn store(&self, words: &mut [u64]) {
        P::Plain::store(self, words);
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
        if const { P::LAYOUT.is_batch } {
            return outlined!(self, Self::extension_products(&[[from_ref(self)], [from_ref(other)]])[0][0]);
        }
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
    fn tidied(self) -> Self {
        Self::reduce_tidily(&self)
    }

    #[inline(always)]
    fn reduce_tidily(wide: &Self) -> Self {
        if wide.weight() > 1 { wide.shrunk() } else { *wide }
    }

    #[inline(always)]
    fn scale_tidily(&self, factor: i32) -> Self {
        self.times(factor, true)
    }

    #[inline(always)]
    fn wide_grid<const R: usize, const C: usize>(terms: &[[Term<'_, Self>; C]; R]) -> [[Self; C]; R] {
        if const { P::LAYOUT.is_batch } {
            return array!(|row| array!(|column| terms[row][column].wide()));
        }
        let terms = flattened(terms);
        padded(
            #[inline(always)]
            |start| four_products(&array!(|side| array!(|lane| terms[(start + lane).min(R * C - 1)].factors()[side]))),
        )
    }

    #[inline(always)]
    fn quadratic_product(a: &[Self; 2], b: &[Self; 2]) -> [Self; 2] {
        if const { P::LAYOUT.is_batch } {
            Self::extension_products(&[[a], [b]])[0]
        } else {
            Self::two_quadratic_products([[a, b]; 2])[0]
        }
    }

    /// The schoolbook method gives each coefficient its own lane and one reduction.
    #[inline(always)]
    fn two_quadratic_products([[a, b], [c, d]]: [[&[Self; 2]; 2]; 2]) -> [[Self; 2]; 2] {
        let (b_turned, d_turned) = (b[1].mul_by_nonresidue(), d[1].mul_by_nonresidue());
        let [w, x, y, z] = Self::sums_of_products(&[
            [[&a[0], &a[0], &c[0], &c[0]], [&b[0], &b[1], &d[0], &d[1]]],
            [[&a[1], &a[1], &c[1], &c[1]], [&b_turned, &b[0], &d_turned, &d[0]]],
        ]);
        [[w, x], [y, z]]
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

    fn invert(&self) -> Self {
        P::Plain::invert(self)
    }

    fn sqrt(&self) -> (Self, Mask) {
        P::Plain::sqrt(self)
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
