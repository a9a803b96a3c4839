//! The Hessian U³ + V³ + 2αW³ = 0 of y² = x³ + α² (Bos–Costello–Naehrig, §4), with the identity at (1 : −1 : 0).

use super::{Endomorphism, Loaded, Model, Projective, Weierstrass};
use crate::exponent::Law;
use crate::field::{Additive, Constant, Field, Multiplier, Product, Square};

#[derive(Clone, Copy)]
pub(crate) struct Hessian<C> {
    pub alpha: C,
    /// √−3.
    pub sigma: C,
    pub alpha_sigma: C,
}

impl Hessian<Constant<'_>> {
    pub fn load<F: Field>(&self, curve: &Weierstrass<'_, F>) -> Loaded<Hessian<Multiplier<F>>, F> {
        let [alpha, sigma, alpha_sigma] =
            [self.alpha, self.sigma, self.alpha_sigma].map(|constant| constant.multiplier(curve.context));
        let zeta = if let Some(Endomorphism::CubeRoot(zeta)) = curve.endomorphism { Some(zeta) } else { None };
        Loaded { constants: Hessian { alpha, sigma, alpha_sigma }, context: curve.context, zeta }
    }
}

impl<F: Field> Law for Loaded<Hessian<Multiplier<F>>, F> {
    type Element = [F; 3];

    fn identity(&self) -> [F; 3] {
        let one = F::one(self.context);
        [one, one.neg(), F::zero(self.context)]
    }

    /// 5M + 2S, with 2αW³ = −U³ − V³; no exceptions.
    fn double(&self, [u, v, w]: &[F; 3]) -> [F; 3] {
        outlined!(u, {
            let [uu, vv] = F::products([Square(u), Square(v)]);
            let [u3, v3] = F::products([Product(&uu, u), Product(&vv, v)]);
            let sum = u3.add(&v3);
            // All three coordinates are negated, which saves a negation.
            F::products([Product(v, &sum.add(&u3)), Product(u, &sum.add(&v3).neg()), Product(w, &v3.sub(&u3))]).tidied()
        })
    }

    /// The unified law. 12M and one product by a constant; no exceptions on points of order prime to 3.
    fn add(&self, [u1, v1, w1]: &[F; 3], [u2, v2, w2]: &[F; 3]) -> [F; 3] {
        outlined!(u1, {
            let [uu, vv, ww, vu, wv, uw] = F::products([
                Product(u1, u2),
                Product(v1, v2),
                Product(w1, w2),
                Product(v1, u2),
                Product(w1, v2),
                Product(u1, w2),
            ]);
            let cww = self.constants.alpha.times(&ww).double();
            let products = F::wide_grid(&[
                [Product(&wv, &cww), Product(&uu, &vu)],
                [Product(&vu, &vv), Product(&uw, &cww)],
                [Product(&uu, &uw), Product(&vv, &wv)],
            ]);
            array!(|i| F::reduce_tidily(&products[i][0].sub(&products[i][1])))
        })
    }

    fn neg(&self, [u, v, w]: &[F; 3]) -> [F; 3] {
        outlined!(u, [*v, *u, *w])
    }

    fn endomorphism(&self, [u, v, w]: &[F; 3]) -> Option<[F; 3]> {
        self.zeta.as_ref().map(|zeta| [*u, *v, w.mul(zeta)])
    }
}

/// The paper's maps (6) and (7) do not send the identity to (1 : −1 : 0); these do.
impl<F: Field> Model<Projective<F>> for Loaded<Hessian<Multiplier<F>>, F> {
    fn enter(&self, [x, y, z]: &Projective<F>) -> [F; 3] {
        outlined!(x, {
            let (middle, offset) = (self.constants.alpha.times(z).scale(3), self.constants.sigma.times(y));
            [middle.sub(&offset), middle.add(&offset), x.scale(3)].tidied()
        })
    }

    fn leave(&self, [u, v, w]: &[F; 3]) -> Projective<F> {
        let Hessian { alpha, sigma, alpha_sigma } = &self.constants;
        outlined!(u, [alpha_sigma.times(&w.double()), alpha.times(&v.sub(u).scale(3)), sigma.times(&u.add(v))])
    }
}
