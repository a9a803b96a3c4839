//! Binomial extensions. `[F; D]` is F[g]/(g^D − ν), lowest coefficient first, where ν is F's non-residue.

mod cubic;
mod cyclotomic;
mod quadratic;
mod sextic;

pub(crate) use cyclotomic::{cyclotomic_square, pow_compressed};
pub(crate) use quadratic::conjugate;
pub(crate) use sextic::{Frobenius, Sextic, Sparse};

use crate::arch::Mask;
use crate::arch::array::chunked;
use crate::arch::inlined::flattened;
use crate::field::{Additive, Context, Field, Operation, Square, Term, load_each, reduce_each, store_each};

/// What differs between degrees.
pub(crate) trait Formulas<const D: usize> {
    fn product<F: Field>(a: &[F; D], b: &[F; D]) -> [F::Wide; D];
    fn square<F: Field>(a: &[F; D]) -> [F::Wide; D];
    fn two_products<F: Field>(pairs: [[&[F; D]; 2]; 2]) -> [[F::Wide; D]; 2];
    fn squares<F: Field, const M: usize>(elements: [&[F; D]; M]) -> [[F::Wide; D]; M];
    /// The norm down to F, and the product of the other conjugates.
    fn norm_and_adjugate<F: Field>(a: &[F; D]) -> (F, [F; D]);
    fn sqrt<F: Field>(a: &[F; D]) -> [F; D];
}

pub(crate) struct Degree<const D: usize>;

impl<A: Additive, const D: usize> Additive for [A; D] {
    type Context = A::Context;
    const LEVEL: usize = A::LEVEL + 1;
    const DEGREE: usize = D * A::DEGREE;

    #[inline(always)]
    fn context(&self) -> A::Context {
        self[0].context()
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        let _counted = self.context().operation(Self::DEGREE, Operation::Add);
        A::add_each(self, other)
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Self {
        let _counted = self.context().operation(Self::DEGREE, Operation::Add);
        A::sub_each(self, other)
    }

    #[inline(always)]
    fn neg(&self) -> Self {
        let _counted = self.context().operation(Self::DEGREE, Operation::Add);
        outlined!(self, array!(|i| self[i].neg()))
    }

    fn halve(&self) -> Self {
        let _counted = self.context().operation(Self::DEGREE, Operation::Add);
        array!(|i| self[i].halve())
    }

    #[inline(always)]
    fn nought(context: A::Context) -> Self {
        [A::nought(context); D]
    }

    #[inline(always)]
    fn choose(mask: Mask, if_true: &Self, if_false: &Self) -> Self {
        array!(|i| A::choose(mask, &if_true[i], &if_false[i]))
    }

    #[inline(always)]
    fn scale(&self, factor: i32) -> Self {
        A::scale_each(self, factor)
    }

    #[inline(always)]
    fn scale_each<const E: usize>(a: &[Self; E], factor: i32) -> [Self; E] {
        outlined!(&a[0], array!(|i| a[i].scale(factor)))
    }

    #[inline(always)]
    fn mul_by_nonresidue(&self) -> Self {
        outlined!(self, {
            let nonresidue = self.nonresidue();
            let product = match nonresidue.constant {
                0 => array!(|i| if i == 0 { self[D - 1].mul_by_nonresidue() } else { self[i - 1] }),
                1 => add_times_generator(self, self),
                constant => add_times_generator(&self.scale(constant), self),
            };
            if nonresidue.negated { product.neg() } else { product }
        })
    }

    #[inline(always)]
    fn add_nonresidue_times(&self, other: &Self) -> Self {
        outlined!(self, {
            let nonresidue = self.nonresidue();
            if nonresidue.constant == 0 && !nonresidue.negated {
                add_times_generator(self, other)
            } else {
                self.add(&other.mul_by_nonresidue())
            }
        })
    }

    #[inline(always)]
    fn outlined<T>(&self, operation: impl FnOnce() -> T) -> T {
        self[0].outlined(operation)
    }
}

/// a + g·b.
#[inline(always)]
fn add_times_generator<A: Additive, const D: usize>(a: &[A; D], b: &[A; D]) -> [A; D] {
    array!(|i| if i == 0 { a[0].add_nonresidue_times(&b[D - 1]) } else { a[i].add(&b[i - 1]) })
}

impl<F: Field, const D: usize> Field for [F; D]
where
    Degree<D>: Formulas<D>,
{
    type Prime = F::Prime;
    type Wide = [F::Wide; D];
    const PARALLEL: bool = F::PARALLEL;
    const GROWS: bool = F::GROWS;
    const ELEMENTS: usize = F::ELEMENTS;

    #[inline(always)]
    fn degree(context: F::Context) -> usize {
        D * F::degree(context)
    }

    fn one(context: F::Context) -> Self {
        array!(|i| if i == 0 { F::one(context) } else { F::zero(context) })
    }

    #[inline(never)]
    fn load(context: F::Context, words: &[u64]) -> Self {
        load_each(context, words)
    }

    #[inline(never)]
    fn store(&self, words: &mut [u64]) {
        store_each(self, words);
    }

    #[inline(never)]
    fn is_zero(&self) -> Mask {
        self.iter().fold(Mask::TRUE, |all, coefficient| all & coefficient.is_zero())
    }

    #[inline(always)]
    fn assign_if(&mut self, mask: Mask, other: &Self) {
        for i in 0..D {
            self[i].assign_if(mask, &other[i]);
        }
    }

    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Self::Wide {
        let _counted = self.context().operation(Self::DEGREE, Operation::Mul);
        outlined!(self, Degree::<D>::product(self, other))
    }

    #[inline(always)]
    fn square_wide(&self) -> Self::Wide {
        let _counted = self.context().operation(Self::DEGREE, Operation::Square);
        outlined!(self, Degree::<D>::square(self))
    }

    #[inline(always)]
    fn reduce(wide: &Self::Wide) -> Self {
        let _counted = wide.context().operation(Self::DEGREE, Operation::Reduce);
        reduce_each(wide, false)
    }

    #[inline(always)]
    fn tidied(self) -> Self {
        let coefficients = &self;
        if F::GROWS { outlined!(coefficients, array!(|i| coefficients[i].tidied())) } else { self }
    }

    #[inline(always)]
    fn reduce_tidily(wide: &Self::Wide) -> Self {
        if F::GROWS { reduce_each(wide, true) } else { Self::reduce(wide) }
    }

    #[inline(always)]
    fn scale_tidily(&self, factor: i32) -> Self {
        if F::GROWS { outlined!(self, array!(|i| self[i].scale_tidily(factor))) } else { self.scale(factor) }
    }

    /// Four products just above F_p fill the lanes best. Higher up, two at a time soon become fours below.
    #[inline(always)]
    fn wide_grid<const R: usize, const C: usize>(grid: &[[Term<'_, Self>; C]; R]) -> [[Self::Wide; C]; R] {
        if !F::PARALLEL {
            return array!(|row| array!(|column| grid[row][column].wide()));
        }
        let terms = flattened(grid);
        if F::LEVEL > 0 {
            return chunked::<_, R, C, 2, 2, 1>(
                #[inline(always)]
                |i| two([terms[i], terms[i + 1]]),
                #[inline(always)]
                |i| [terms[i].wide()],
            );
        }
        chunked::<_, R, C, 4, 3, 2>(
            #[inline(always)]
            |i| match array!(|lane| terms[(i + lane).min(R * C - 1)]) {
                [Square(a), Square(b), Square(c), Square(d)] if D == 2 => {
                    outlined!(a, Degree::<D>::squares([a, b, c, d]))
                }
                four => F::four_extension_products(&array!(|side| array!(|lane| four[lane].factors()[side]))),
            },
            #[inline(always)]
            |i| {
                if D == 3 && R * C % 4 == 1 {
                    [terms[i].wide(); 2]
                } else {
                    two([terms[i], terms[(i + 1).min(R * C - 1)]])
                }
            },
        )
    }

    #[inline(always)]
    fn mul_by_primes<const M: usize>(elements: [&Self; M], factors: [&F::Prime; M]) -> [Self; M] {
        outlined!(elements[0], F::mul_rows_by_primes(elements, factors))
    }

    /// Through the norm (Lauter–Montgomery–Naehrig), so that the whole tower needs one inversion in F_p.
    #[inline(always)]
    fn invert(&self) -> Self {
        let _counted = self.context().operation(Self::DEGREE, Operation::Invert);
        outlined!(self, {
            let (norm, adjugate) = Degree::<D>::norm_and_adjugate(self);
            mul_by_base(&adjugate, &norm.invert())
        })
    }

    #[inline(never)]
    fn sqrt(&self) -> (Self, Mask) {
        let root = Degree::<D>::sqrt(self);
        (root, root.square().equals(self))
    }

    #[inline(always)]
    fn frobenius(&self) -> Self {
        outlined!(self, {
            let mut image: Self = array!(|i| self[i].frobenius());
            let context = self.context();
            if D == 2 && F::degree(context) == 1 {
                image[1] = image[1].neg();
                return image;
            }
            let gamma = F::load(context, context.tower().frobenius[F::LEVEL]);
            for (i, coefficient) in image.iter_mut().enumerate() {
                (0..i).for_each(|_| *coefficient = coefficient.mul(&gamma));
            }
            image
        })
    }
}

#[inline(always)]
fn two<F: Field, const D: usize>(terms: [Term<'_, [F; D]>; 2]) -> [[F::Wide; D]; 2]
where
    Degree<D>: Formulas<D>,
{
    match terms {
        [Square(a), Square(b)] => outlined!(a, Degree::<D>::squares([a, b])),
        [first, second] => {
            let ([a, b], [c, d]) = (first.factors(), second.factors());
            outlined!(a, Degree::<D>::two_products([[a, b], [c, d]]))
        }
    }
}

/// The product with an element of the level below.
#[inline(always)]
pub(crate) fn mul_by_base<F: Field, const D: usize>(a: &[F; D], factor: &F) -> [F; D] {
    outlined!(a, F::products(array!(|i| crate::field::Product(&a[i], factor))))
}
