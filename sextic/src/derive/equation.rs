//! Slow, plain arithmetic on y² = x³ + ax + b.

use num_bigint::BigInt;

use super::{Element, Field};

pub type Point = [Element; 2];
type Jacobian = [Element; 3];

pub struct Equation<'a> {
    pub field: &'a Field,
    pub a: &'a Element,
    pub b: &'a Element,
}

impl Equation<'_> {
    fn cubic(&self, x: &Element) -> Element {
        let f = self.field;
        f.add(&f.mul(&f.add(&f.mul(x, x), self.a), x), self.b)
    }

    pub fn contains(&self, [x, y]: &Point) -> bool {
        self.field.mul(y, y) == self.cubic(x)
    }

    /// The points with abscissas `start`, `start` + 1, …, each with the lesser of its ordinates. It ends in a tiny field.
    pub fn points(&self, start: Element) -> impl Iterator<Item = Point> {
        let f = self.field;
        f.count_from(start).filter_map(move |x| f.root(&self.cubic(&x), 2).map(|y| [x, f.scale(&y, -1).min(y)]))
    }

    /// For n ≥ 0. `None` is the identity.
    pub fn multiple(&self, point: &Point, n: &BigInt) -> Option<Point> {
        self.normalize((0..n.bits()).rev().fold(None, |sum, bit| {
            let double = sum.and_then(|sum| self.double(&sum));
            if n.bit(bit) { self.add_affine(double, point) } else { double }
        }))
    }

    pub fn difference(&self, a: &Point, [x, y]: &Point) -> Option<Point> {
        self.normalize(self.add_affine(self.add_affine(None, a), &[x.clone(), self.field.scale(y, -1)]))
    }

    fn normalize(&self, point: Option<Jacobian>) -> Option<Point> {
        let (f, [x, y, z]) = (self.field, point?);
        let inverse = f.invert(&z);
        let square = f.mul(&inverse, &inverse);
        Some([f.mul(&x, &square), f.mul(&y, &f.mul(&square, &inverse))])
    }

    fn double(&self, [x, y, z]: &Jacobian) -> Option<Jacobian> {
        let f = self.field;
        let zz = f.mul(z, z);
        let rise = f.add(&f.scale(&f.mul(x, x), 3), &f.mul(&f.mul(self.a, &zz), &zz));
        self.third_point([x, y, z], &rise, &f.scale(y, 2), &f.scale(x, 2))
    }

    fn add_affine(&self, point: Option<Jacobian>, [other_x, other_y]: &Point) -> Option<Jacobian> {
        let f = self.field;
        let Some(point) = point else { return Some([other_x.clone(), other_y.clone(), f.integer(1)]) };
        let ([x, y, z], zz) = (&point, f.mul(&point[2], &point[2]));
        let (other_x, other_y) = (f.mul(other_x, &zz), f.mul(other_y, &f.mul(&zz, z)));
        if (&other_x, &other_y) == (x, y) {
            return self.double(&point);
        }
        self.third_point([x, y, z], &f.sub(&other_y, y), &f.sub(&other_x, x), &f.add(x, &other_x))
    }

    /// The sum of two points, given one of them, the slope rise/(run·z) and the sum of their abscissas times z².
    fn third_point(
        &self,
        [x, y, z]: [&Element; 3],
        rise: &Element,
        run: &Element,
        abscissas: &Element,
    ) -> Option<Jacobian> {
        let f = self.field;
        let square = f.mul(run, run);
        let x3 = f.sub(&f.mul(rise, rise), &f.mul(abscissas, &square));
        let y3 = f.sub(&f.mul(rise, &f.sub(&f.mul(x, &square), &x3)), &f.mul(y, &f.mul(&square, run)));
        (*run != f.integer(0)).then(|| [x3, y3, f.mul(z, run)])
    }
}
