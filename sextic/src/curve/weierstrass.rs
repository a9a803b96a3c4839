//! y² = x³ + ax + b in homogeneous coordinates.

use super::GroupData;
use crate::arch::Mask;
use crate::exponent::Law;
use crate::field::{Additive, Field, Multiplier, Product, Square, load_each, reduce_each};

/// (x, y). No point of order r has y = 0, so (0, 0) stands for the identity.
pub(crate) type Affine<F> = [F; 2];
/// (X : Y : Z), with the identity at (0 : 1 : 0).
pub(crate) type Projective<F> = [F; 3];

#[derive(Clone, Copy)]
pub(crate) enum Endomorphism<C> {
    /// (x, y) ↦ (ζx, y).
    CubeRoot(C),
    /// The Frobenius map seen on the twist: (x, y) ↦ (x^p·`x`, y^p·`y`).
    Frobenius { x: C, y: C },
}

pub(crate) struct Weierstrass<'a, F: Field> {
    pub context: F::Context,
    pub data: &'a GroupData<'a>,
    pub a: Option<Multiplier<F>>,
    b3: Multiplier<F>,
    pub(super) endomorphism: Option<Endomorphism<F>>,
}

/// A doubling, with the values that its tangent needs too.
pub(crate) struct Doubling<F> {
    pub double: Projective<F>,
    /// 2YZ.
    pub yz2: F,
    /// Y² − 3bZ².
    pub intercept: F,
}

impl<'a, F: Field> Weierstrass<'a, F> {
    #[inline(never)]
    pub fn new(context: F::Context, data: &'a GroupData<'a>) -> Self {
        let endomorphism = data.endomorphism.map(|endomorphism| match endomorphism {
            Endomorphism::CubeRoot(zeta) => Endomorphism::CubeRoot(F::load(context, zeta)),
            Endomorphism::Frobenius { x, y } => {
                Endomorphism::Frobenius { x: F::load(context, x), y: F::load(context, y) }
            }
        });
        let a = (!data.a.is_zero()).then(|| data.a.multiplier(context));
        Self { context, data, a, b3: data.b3.multiplier(context), endomorphism }
    }

    /// Reads two coordinates or three.
    #[inline(never)]
    pub fn load(&self, words: &[u64]) -> Projective<F> {
        if words.len() == 3 * F::ELEMENTS * F::word_count(self.context) {
            return load_each(self.context, words);
        }
        self.lift(&load_each(self.context, words))
    }

    /// Reads two coordinates or three.
    #[inline(never)]
    pub fn load_affine(context: F::Context, words: &[u64]) -> Affine<F> {
        if words.len() == 2 * F::ELEMENTS * F::word_count(context) {
            load_each(context, words)
        } else {
            Self::to_affine(&load_each(context, words))
        }
    }

    /// The same for many points, which share one inversion.
    #[cfg(feature = "alloc")]
    pub fn load_all_affine(
        context: F::Context,
        points: &mut dyn Iterator<Item = &[u64]>,
    ) -> crate::wiped::Wiped<Affine<F>> {
        use {crate::wiped::Wiped, alloc::vec::Vec};
        let (count, mut projective) = (points.size_hint().0, Vec::new());
        let (mut affine, mut zs) = (Wiped(Vec::with_capacity(count)), Wiped(Vec::with_capacity(count)));
        for words in points {
            if let z @ [_, ..] = &words[2 * F::word_count(context)..] {
                projective.push(affine.len());
                zs.push(F::load(context, z));
            }
            affine.push(load_each(context, &words[..2 * F::word_count(context)]));
        }
        crate::field::invert_all(&mut zs);
        for (place, inverse) in projective.into_iter().zip(zs.iter()) {
            affine[place] = Self::divide(&affine[place], inverse);
        }
        affine
    }

    pub fn lift(&self, [x, y]: &Affine<F>) -> Projective<F> {
        let mut point = [*x, *y, F::one(self.context)];
        point.assign_if(x.is_zero() & y.is_zero(), &self.identity());
        point
    }

    pub fn to_affine(point: &Projective<F>) -> Affine<F> {
        Self::divide(&[point[0], point[1]], &point[2].invert())
    }

    fn divide([x, y]: &[F; 2], inverse: &F) -> Affine<F> {
        outlined!(x, F::products([Product(x, inverse), Product(y, inverse)]))
    }

    pub fn equal([x1, y1, z1]: &Projective<F>, [x2, y2, z2]: &Projective<F>) -> Mask {
        let [a, b, c, d] = F::products([Product(x1, z2), Product(x2, z1), Product(y1, z2), Product(y2, z1)]);
        a.equals(&b) & c.equals(&d)
    }

    /// x³ + ax + b.
    pub fn ordinate_squared(&self, x: &F) -> F {
        let value = x.square().mul(x).add(&self.data.b.value(self.context));
        self.a.as_ref().map_or(value, |a| value.add(&a.times(x)))
    }

    pub fn is_on_curve(&self, [x, y]: &Affine<F>) -> Mask {
        y.square().equals(&self.ordinate_squared(x))
    }

    /// For a point of the curve. The law fails only on points that differ by one of order 2, and then gives (0 : 0 : 0)
    /// from there on, which is rightly refused: the subgroup has no such points.
    pub fn is_in_subgroup(&self, point: &Projective<F>) -> Mask {
        self.data.membership.iter().fold(Mask::TRUE, |so_far, test| {
            let [_, y, z] = test.apply(self, point);
            so_far & z.is_zero() & !y.is_zero()
        })
    }

    pub fn clear_cofactor(&self, point: &Projective<F>) -> Projective<F> {
        self.data.clearing.map_or(*point, |(doublings, multiplier)| {
            multiplier.apply(self, &(0..doublings).fold(*point, |point, _| self.double(&point)))
        })
    }

    /// Doubles on a curve with a = 0 (Costello–Lange–Naehrig). 3M + 5S; no exceptions.
    #[inline(always)]
    pub fn double_with_tangent(&self, [x, y, z]: &Projective<F>) -> Doubling<F> {
        outlined!(x, {
            let [yy, zz, xy2, square] = F::products([Square(y), Square(z), Product(&x.double(), y), Square(&y.add(z))]);
            let (yz2, e) = (square.sub(&yy).sub(&zz), self.b3.times(&zz));
            let e3 = e.scale(3);
            let [x3, z3, sum, ee] = F::wide_products([
                Product(&xy2, &yy.sub(&e3)),
                Product(&yy.scale(4), &yz2),
                Square(&yy.add(&e3)),
                Square(&e.double()),
            ]);
            let double = [F::reduce_tidily(&x3), F::reduce_tidily(&sum.sub(&ee.scale(3))), F::reduce_tidily(&z3)];
            Doubling { double, yz2, intercept: yy.sub(&e) }
        })
    }

    /// The image of the first two coordinates, and of Z if given.
    #[inline(always)]
    pub fn image<const N: usize>(&self, point: &[F; N]) -> Option<[F; N]> {
        let mut image = *point;
        match self.endomorphism.as_ref()? {
            Endomorphism::CubeRoot(zeta) => image[0] = point[0].mul(zeta),
            Endomorphism::Frobenius { x, y } => {
                image = array!(|i| point[i].frobenius());
                [image[0], image[1]] = F::products([Product(&image[0], x), Product(&image[1], y)]);
            }
        }
        Some(image)
    }
}

impl<F: Field> Law for Weierstrass<'_, F> {
    type Element = Projective<F>;

    fn identity(&self) -> Projective<F> {
        let zero = F::zero(self.context);
        [zero, F::one(self.context), zero]
    }

    fn double(&self, point: &Projective<F>) -> Projective<F> {
        if self.a.is_some() { self.add(point, point) } else { outlined!(point, self.double_with_tangent(point).double) }
    }

    /// The law of Bosma–Lenstra in the form of Renes–Costello–Batina. 12M; no exceptions on points of odd order.
    fn add(&self, p: &Projective<F>, q: &Projective<F>) -> Projective<F> {
        outlined!(p, {
            let [p_sums, q_sums] = array!(|side| {
                let [x, y, z] = [p, q][side];
                [x.add(y), x.add(z), y.add(z)]
            });
            let [xx, yy, zz, xy, xz, yz] = F::products(array!(|i| if i < 3 {
                Product(&p[i], &q[i])
            } else {
                Product(&p_sums[i - 3], &q_sums[i - 3])
            }));
            let (xy, xz, yz) = (xy.sub(&xx).sub(&yy), xz.sub(&xx).sub(&zz), yz.sub(&yy).sub(&zz));
            let (mut u, mut v, mut w) = (self.b3.times(&zz), self.b3.times(&xz), xx.scale(3));
            if let Some(a) = &self.a {
                let azz = a.times(&zz);
                (u, v, w) = (u.add(&a.times(&xz)), v.add(&a.times(&xx.sub(&azz))), w.add(&azz));
            }
            let (minus, plus) = (yy.sub(&u), yy.add(&u));
            let [x0, x1, y0, y1, z0, z1] = F::wide_products([
                Product(&xy, &minus),
                Product(&yz, &v),
                Product(&plus, &minus),
                Product(&w, &v),
                Product(&yz, &plus),
                Product(&xy, &w),
            ]);
            reduce_each(&[x0.sub(&x1), y0.add(&y1), z0.add(&z1)], F::LEVEL > 0)
        })
    }

    fn neg(&self, [x, y, z]: &Projective<F>) -> Projective<F> {
        outlined!(x, [*x, y.neg(), *z])
    }

    fn endomorphism(&self, point: &Projective<F>) -> Option<Projective<F>> {
        outlined!(point, self.image(point))
    }
}
