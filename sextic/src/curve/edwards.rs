//! The twisted Edwards form ax² + y² = 1 + dx²y² of y² = x³ + θ³, where t = θ√3, a = −3θ + 2t and d = −3θ − 2t
//! (Bos–Costello–Naehrig, §4). Points are (X : Y : T : Z) with TZ = XY.

use super::quartic::extended_identity;
use super::{Loaded, Model, Projective};
use crate::exponent::{Coordinates, Law};
use crate::field::{Constant, Field, Multiplier, Product, Square};

#[derive(Clone, Copy)]
pub(crate) struct Edwards<C> {
    pub theta: C,
    pub t: C,
    pub a: C,
    pub d: C,
}

impl Edwards<Constant<'_>> {
    pub fn load<F: Field>(&self, context: F::Context) -> Loaded<Edwards<Multiplier<F>>, F> {
        let [theta, t, a, d] = [self.theta, self.t, self.a, self.d].map(|constant| constant.multiplier(context));
        Loaded { constants: Edwards { theta, t, a, d }, context, zeta: None }
    }
}

/// The point with x = e/g and y = h/f. 4M.
#[inline(always)]
fn from_fractions<F: Field>([e, g]: [&F; 2], [h, f]: [&F; 2]) -> [F; 4] {
    outlined!(e, {
        let point = F::products([Product(e, f), Product(g, h), Product(e, h), Product(f, g)]);
        array!(|i| point[i].tidied())
    })
}

impl<F: Field> Law for Loaded<Edwards<Multiplier<F>>, F> {
    type Element = [F; 4];

    fn identity(&self) -> [F; 4] {
        extended_identity(self.context)
    }

    /// Hisil–Wong–Carter–Dawson. 4M + 4S and one product by a constant.
    fn double(&self, [x, y, _, z]: &[F; 4]) -> [F; 4] {
        outlined!(x, {
            let [xx, yy, zz, square] = F::products([Square(x), Square(y), Square(z), Square(&x.add(y))]);
            let axx = self.constants.a.times(&xx);
            let g = axx.add(&yy);
            from_fractions([&square.sub(&xx).sub(&yy), &g], [&axx.sub(&yy), &g.sub(&zz.double())])
        })
    }

    /// The unified law of the same authors. 9M and two products by constants; no exceptions on points of odd order.
    fn add(&self, [x1, y1, t1, z1]: &[F; 4], [x2, y2, t2, z2]: &[F; 4]) -> [F; 4] {
        outlined!(x1, {
            let [xx, yy, tt, zz, xy] = F::products([
                Product(x1, x2),
                Product(y1, y2),
                Product(t1, t2),
                Product(z1, z2),
                Product(&x1.add(y1), &x2.add(y2)),
            ]);
            let (axx, dtt) = (self.constants.a.times(&xx), self.constants.d.times(&tt));
            from_fractions([&xy.sub(&xx).sub(&yy), &zz.add(&dtt)], [&yy.sub(&axx), &zz.sub(&dtt)])
        })
    }

    fn neg(&self, [x, y, t, z]: &[F; 4]) -> [F; 4] {
        outlined!(x, [x.neg(), *y, t.neg(), *z])
    }
}

impl<F: Field> Model<Projective<F>> for Loaded<Edwards<Multiplier<F>>, F> {
    fn enter(&self, [x, y, z]: &Projective<F>) -> [F; 4] {
        outlined!(x, {
            let (shifted, offset) = (x.add(&self.constants.theta.times(z)), self.constants.t.times(z));
            let mut point = from_fractions([&shifted, y], [&shifted.sub(&offset), &shifted.add(&offset)]);
            point.replace_if(z.is_zero(), &self.identity());
            point
        })
    }

    fn leave(&self, [x, y, _, z]: &[F; 4]) -> Projective<F> {
        outlined!(x, {
            let (minus, plus) = (z.sub(y), self.constants.t.times(&z.add(y)));
            F::products([
                Product(x, &plus.sub(&self.constants.theta.times(&minus))),
                Product(z, &plus),
                Product(x, &minus),
            ])
        })
    }
}
