//! The Jacobi quartic y² = dx⁴ + 6θx² + 1 of y² = x³ + θ³, where d = −3θ² (Bos–Costello–Naehrig, §4, with x halved so
//! that the constants stay small). Points are (X : Y : T : Z) with TZ = X², and the identity is (0 : 1 : 0 : 1).

use super::{Loaded, Model, Projective};
use crate::exponent::{Coordinates, Law};
use crate::field::{Additive, Constant, Field, Multiplier, Product, Square};

#[derive(Clone, Copy)]
pub(crate) struct Quartic<C> {
    pub theta: C,
    pub d: C,
}

impl Quartic<Constant<'_>> {
    pub fn load<F: Field>(&self, context: F::Context) -> Loaded<Quartic<Multiplier<F>>, F> {
        Loaded {
            constants: Quartic { theta: self.theta.multiplier(context), d: self.d.multiplier(context) },
            context,
            zeta: None,
        }
    }
}

/// The identity of both extended models.
pub(super) fn extended_identity<F: Field>(context: F::Context) -> [F; 4] {
    let (zero, one) = (F::zero(context), F::one(context));
    [zero, one, zero, one]
}

impl<F: Field> Law for Loaded<Quartic<Multiplier<F>>, F> {
    type Element = [F; 4];

    fn identity(&self) -> [F; 4] {
        extended_identity(self.context)
    }

    /// Hisil–Wong–Carter–Dawson. 1M + 7S and one product by a constant.
    fn double(&self, [x, y, _, z]: &[F; 4]) -> [F; 4] {
        outlined!(x, {
            let [xx, yy, zz, square] = F::products([Square(x), Square(y), Square(z), Square(&x.add(y))]);
            let (xy2, rest) = (square.sub(&xx).sub(&yy), yy.sub(&self.constants.theta.times(&xx.scale(6))));
            let denominator = zz.double().sub(&rest);
            let [t3, z3, square, half] =
                F::products([Square(&xy2), Square(&denominator), Square(&xy2.add(&denominator)), Product(&yy, &rest)]);
            // The square gives 2·X₃, so the other coordinates are doubled too.
            [
                square.sub(&t3).sub(&z3).tidied(),
                half.double().sub(&z3).double().tidied(),
                t3.double().tidied(),
                z3.double().tidied(),
            ]
        })
    }

    /// The unified law of the same authors. 9M + 2S and three products by constants; no exceptions on points of odd order.
    fn add(&self, [x1, y1, t1, z1]: &[F; 4], [x2, y2, t2, z2]: &[F; 4]) -> [F; 4] {
        outlined!(x1, {
            let Quartic { theta, d } = &self.constants;
            let [xx, yy, tt, zz, xy, tz] = F::products([
                Product(x1, x2),
                Product(y1, y2),
                Product(t1, t2),
                Product(z1, z2),
                Product(&x1.add(y1), &x2.add(y2)),
                Product(&t1.add(z1), &t2.add(z2)),
            ]);
            let (xy, tz, dtt) = (xy.sub(&xx).sub(&yy), tz.sub(&tt).sub(&zz), d.times(&tt));
            let minus = zz.sub(&dtt);
            let [y0, y1, t3, z3, x3] = F::wide_products([
                Product(&yy.add(&theta.times(&xx.scale(6))), &zz.add(&dtt)),
                Product(&d.times(&xx).double(), &tz),
                Square(&xy),
                Square(&minus),
                Product(&xy, &minus),
            ]);
            let wide = [x3, y0.add(&y1), t3, z3];
            array!(|i| F::reduce_tidily(&wide[i]))
        })
    }

    fn neg(&self, [x, y, t, z]: &[F; 4]) -> [F; 4] {
        outlined!(x, [x.neg(), *y, *t, *z])
    }
}

impl<F: Field> Model<Projective<F>> for Loaded<Quartic<Multiplier<F>>, F> {
    fn enter(&self, [x, y, z]: &Projective<F>) -> [F; 4] {
        outlined!(x, {
            let shift = self.constants.theta.times(z);
            let [xx, ss, xs, u] = F::products([Square(x), Square(&shift), Product(x, &shift), Product(y, z)]);
            let (v, w) = (xx.add(&xs.sub(&ss).double()), xx.sub(&xs).add(&ss));
            let mut point = F::products([Product(&u, &w), Product(&v, &w), Square(&u), Square(&w)]);
            point.replace_if(z.is_zero(), &self.identity());
            point
        })
    }

    fn leave(&self, [x, y, t, z]: &[F; 4]) -> Projective<F> {
        outlined!(x, {
            let shift = self.constants.theta.times(t);
            let sum = y.add(z).add(&shift);
            F::products([Product(x, &sum), Product(z, &sum.add(&shift.double())), Product(x, &t.double())])
        })
    }
}
