//! Steps with their lines on any Weierstrass curve, in Jacobian and in affine coordinates.

use alloc::vec::Vec;

use crate::curve::Affine;
use crate::field::{Additive, Field, Product, Square, invert_nonzero, scratch_length};
use crate::pairing::lines::Line;

/// The line through the two points of an addition.
pub(super) enum Crossing<L> {
    Line(Line<L>),
    /// x − this, through opposite points or through the identity and another point.
    Vertical(L),
    /// Both are the identity.
    None,
}

/// (X/Z², Y/Z³), kept with Z².
#[derive(Clone, Copy)]
pub(super) struct Jacobian<L> {
    x: L,
    y: L,
    z: L,
    zz: L,
}

/// A point in a loop; `None` is the identity.
pub(super) struct Walker<L>(Option<Jacobian<L>>);

impl<L: Field> Walker<L> {
    pub fn new([x, y]: &Affine<L>) -> Self {
        let one = L::one(x.context());
        Self(Some(Jacobian { x: *x, y: *y, z: one, zz: one }))
    }

    /// X and Z².
    pub fn abscissa(&self) -> Option<(&L, Option<&L>)> {
        self.0.as_ref().map(|point| (&point.x, Some(&point.zz)))
    }

    #[inline(never)]
    pub fn to_affine(&self) -> Option<Affine<L>> {
        self.0.as_ref().map(|Jacobian { x, y, z, .. }| {
            let inverse = z.invert();
            let square = inverse.square();
            [x.mul(&square), y.mul(&square).mul(&inverse)]
        })
    }

    /// 4M + 7S, and 1M + 1S more unless a is zero.
    #[inline(never)]
    pub fn double(&mut self, a: Option<&L>) -> Crossing<L> {
        let Some(point) = &mut self.0 else { return Crossing::None };
        let Jacobian { x, y, z, zz } = *point;
        outlined!(&x.tidied(), {
            let [xx, yy, yz] = L::products([Square(&x), Square(&y), Square(&y.add(&z))]);
            let slope = a.map_or(xx.scale(3), |a| xx.scale(3).add(&a.mul(&zz.square()))).tidied();
            let z3 = yz.sub(&yy).sub(&zz).tidied();
            let [yyyy, xyy, slope2, zz3] = L::products([Square(&yy), Square(&x.add(&yy)), Square(&slope), Square(&z3)]);
            let s = xyy.sub(&xx).sub(&yyyy).double();
            let x3 = slope2.sub(&s.double()).tidied();
            let [rise, line_y, line_x, intercept] = L::products([
                Product(&slope, &s.sub(&x3)),
                Product(&z3, &zz),
                Product(&slope, &zz),
                Product(&slope, &x),
            ]);
            *point = Jacobian { x: x3, y: rise.sub(&yyyy.scale(8)).tidied(), z: z3, zz: zz3 };
            Crossing::Line(Line { y: line_y, x: line_x, constant: intercept.sub(&yy.double()) })
        })
    }

    /// 9M + 4S.
    #[inline(never)]
    pub fn add(&mut self, a: Option<&L>, other: &Affine<L>) -> Crossing<L> {
        let [other_x, other_y] = other;
        let Some(Jacobian { x, y, z, zz }) = self.0 else {
            *self = Self::new(other);
            return Crossing::Vertical(*other_x);
        };
        outlined!(other_x, {
            let (run, rise) = (other_x.mul(&zz).sub(&x), other_y.mul(&zz.mul(&z)).sub(&y));
            if run.is_zero().reveal() {
                if rise.is_zero().reveal() {
                    return self.double(a);
                }
                self.0 = None;
                return Crossing::Vertical(*other_x);
            }
            let [run2, rise2, z3] = L::products([Square(&run), Square(&rise), Product(&z, &run)]);
            let [run3, v, zz3] = L::products([Product(&run2, &run), Product(&run2, &x), Square(&z3)]);
            let x3 = rise2.sub(&run3).sub(&v.double()).tidied();
            let [y0, y1, c0, c1] = L::wide_products([
                Product(&rise, &v.sub(&x3)),
                Product(&y, &run3),
                Product(&rise, other_x),
                Product(&z3, other_y),
            ]);
            self.0 = Some(Jacobian { x: x3, y: L::reduce_tidily(&y0.sub(&y1)), z: z3, zz: zz3 });
            Crossing::Line(Line { y: z3, x: rise, constant: L::reduce(&c0.sub(&c1)) })
        })
    }
}

/// Doubles each point, or adds its own other point to it, with one inversion for all (Lauter–Montgomery–Naehrig).
/// Besides that inversion, a doubling is 3M + 2S and an addition 3M + 1S.
#[inline(never)]
pub(super) fn affine<L: Field>(
    a: &L,
    points: &mut [Option<Affine<L>>],
    others: Option<&[Affine<L>]>,
) -> Vec<Crossing<L>> {
    outlined!(a, {
        let (mut crossings, mut runs, mut pending) = (Vec::with_capacity(points.len()), Vec::new(), Vec::new());
        for (i, point) in points.iter_mut().enumerate() {
            let other = others.map(|others| &others[i]);
            let differs = |axis: usize, own: &L| other.is_some_and(|other| !other[axis].equals(own).reveal());
            crossings.push(other.map_or(Crossing::None, |other| Crossing::Vertical(other[0])));
            match (*point, other) {
                (None, _) => *point = other.copied(),
                (Some([x, y]), Some([other_x, other_y])) if differs(0, &x) => {
                    runs.push(other_x.sub(&x));
                    pending.push((i, other_y.sub(&y), x.add(other_x)));
                }
                (Some([_, y]), _) if differs(1, &y) => *point = None,
                (Some([x, y]), _) => {
                    runs.push(y.double());
                    pending.push((i, x.square().scale(3).add(a), x.double()));
                }
            }
        }
        let mut scratch = alloc::vec![*a; scratch_length(runs.len())];
        invert_nonzero(&mut runs, &mut scratch);
        for ((i, rise, abscissas), inverse) in pending.iter().zip(&runs) {
            let Some([x, y]) = &mut points[*i] else { continue };
            let slope = rise.mul(inverse);
            let x3 = slope.square().sub(abscissas).tidied();
            let [before, after] = L::products([Product(&slope, x), Product(&slope, &x3)]);
            let constant = before.sub(y).tidied();
            (*x, *y) = (x3, constant.sub(&after));
            crossings[*i] = Crossing::Line(Line { y: L::one(a.context()), x: slope, constant });
        }
        crossings
    })
}
