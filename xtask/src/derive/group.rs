//! The constants of G1 or G2.

use anyhow::{Context, Result, ensure};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::lattice::rotations;
use super::models::Models;
use super::{Element, Family, Field, Lattice, Polynomial, declaration};

pub enum Endomorphism {
    /// (x, y) ↦ (ζx, y).
    CubeRoot(Element),
    /// (x, y) ↦ (x^p·`x`, y^p·`y`).
    Frobenius { x: Element, y: Element },
}

pub struct Group {
    pub field: Field,
    pub a: Element,
    pub b: Element,
    pub generator: [Element; 2],
    pub cofactor: BigInt,
    pub endomorphism: Option<Endomorphism>,
    pub lattice: Option<Lattice>,
    /// Vanishes on exactly the subgroup of order r; absent if the curve has no other points.
    pub membership: Option<Polynomial>,
    /// A number of doublings, then a polynomial, that together map the curve onto that subgroup.
    pub clearing: Option<(u64, Polynomial)>,
    pub models: Models,
}

type Jacobian = [Element; 3];

impl Group {
    pub fn new(
        field: Field,
        a: Element,
        b: Element,
        generator: &declaration::Point,
        r: &BigInt,
        order: &BigInt,
    ) -> Result<Self> {
        let [x, y] = [field.element(generator.x.flat())?, field.element(generator.y.flat())?];
        let cubic = field.add(&field.mul(&field.add(&field.mul(&x, &x), &a), &x), &b);
        ensure!(field.mul(&y, &y) == cubic, "a generator is not on its curve");
        let models = if a == field.integer(0) { Models::new(&field, &b, order)? } else { Models::default() };
        let cofactor = order / r;
        let group = Self {
            field,
            a,
            b,
            generator: [x, y],
            cofactor,
            endomorphism: None,
            lattice: None,
            membership: None,
            clearing: None,
            models,
        };
        let [x, y] = &group.generator;
        ensure!(group.is_multiple(&(r - 1), x, &group.field.scale(y, -1)), "a generator does not have order r");
        Ok(group)
    }

    /// Sets up GLV on G1, with the cube root of unity that the family's relation needs.
    pub fn use_cube_root_of_unity(&mut self, family: Family, seed: &BigInt, r: &BigInt) -> Result<()> {
        let (field, relation) = (&self.field, family.glv_relation(seed));
        ensure!(relation.norm(&(-1).into(), &1.into()) == *r, "the GLV relation does not have degree r");
        let row = relation.vector(2);
        let eigenvalue = (-&row[0] * row[1].modinv(r).context("r is not prime")?).mod_floor(r);
        let zeta = field.pow(&field.non_power(3), &((field.size() - 1) / 3));
        let [x, y] = &self.generator;
        let acts_so = |zeta: &Element| self.is_multiple(&eigenvalue, &field.mul(zeta, x), y);
        let zeta = [field.mul(&zeta, &zeta), zeta].into_iter().find(acts_so).context("G1 has no GLV endomorphism")?;
        self.endomorphism = Some(Endomorphism::CubeRoot(zeta));
        self.lattice = Some(Lattice::new(rotations(row, -1), &eigenvalue, r)?);
        if !self.cofactor.is_one() {
            self.membership = Some(relation);
            let multiplier = family.g1_cofactor_multiplier(seed, &self.cofactor);
            let doublings = multiplier.trailing_zeros().unwrap_or(0);
            self.clearing = Some((doublings, Polynomial::integer(&(multiplier >> doublings))));
        }
        Ok(())
    }

    /// The addition law has exceptions at points of even order, so doublings remove those first.
    pub fn clear_with(&mut self, multiplier: Polynomial) {
        self.clearing = Some((self.cofactor.trailing_zeros().unwrap_or(0), multiplier));
    }

    /// Whether (x, y) is [n] times the generator, for 0 < n < r.
    fn is_multiple(&self, n: &BigInt, x: &Element, y: &Element) -> bool {
        let field = &self.field;
        let [gx, gy] = self.generator.clone();
        let [tx, ty, tz] = (0..n.bits() - 1).rev().fold([gx, gy, field.integer(1)], |point, bit| {
            let double = self.double(&point);
            if n.bit(bit) { self.add_generator(&double) } else { double }
        });
        let zz = field.mul(&tz, &tz);
        tz != field.integer(0) && tx == field.mul(x, &zz) && ty == field.mul(y, &field.mul(&zz, &tz))
    }

    fn double(&self, [x, y, z]: &Jacobian) -> Jacobian {
        let f = &self.field;
        let zz = f.mul(z, z);
        let rise = f.add(&f.scale(&f.mul(x, x), 3), &f.mul(&self.a, &f.mul(&zz, &zz)));
        self.third_point([x, y, z], &rise, &f.scale(y, 2), &f.scale(x, 2))
    }

    fn add_generator(&self, [x, y, z]: &Jacobian) -> Jacobian {
        let f = &self.field;
        let zz = f.mul(z, z);
        let (other_x, other_y) = (f.mul(&self.generator[0], &zz), f.mul(&self.generator[1], &f.mul(&zz, z)));
        self.third_point([x, y, z], &f.sub(&other_y, y), &f.sub(&other_x, x), &f.add(x, &other_x))
    }

    /// The sum of two points, given one of them, the slope rise/(run·z) and the sum of their abscissas times z².
    fn third_point(&self, [x, y, z]: [&Element; 3], rise: &Element, run: &Element, abscissas: &Element) -> Jacobian {
        let f = &self.field;
        let square = f.mul(run, run);
        let x3 = f.sub(&f.mul(rise, rise), &f.mul(abscissas, &square));
        let y3 = f.sub(&f.mul(rise, &f.sub(&f.mul(x, &square), &x3)), &f.mul(y, &f.mul(&square, run)));
        [x3, y3, f.mul(z, run)]
    }
}
