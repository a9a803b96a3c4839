//! What a pairing-friendly curve has beyond G1: the twist, G2, the field of GT, and the loops.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Pow, Signed, Zero};

use super::equation::Equation;
use super::group::{has_order, settle_generator};
use super::models::Models;
use super::{
    Coefficients, CurveFile, Element, Endomorphism, Family, Field, Group, Lattice, Parameters, Polynomial, Result,
};
use super::{SmallTower, construct, file, linear, optimal, settle};

pub struct Pairing {
    pub k: usize,
    pub g2: Group,
    /// 1 if there is no twist.
    pub twist_degree: usize,
    pub xi: Option<Element>,
    pub multiplicative_twist: bool,
    /// F_(p^k), built on the field of G2.
    pub target: Field,
    /// The images of the basis of G2's field under the Frobenius map.
    pub twist_frobenius: Vec<Element>,
    /// The loop lengths: t − 1, the optimal ate pairing's cᵢ, and on a BN curve r − (t − 1)² with the seed.
    pub ate: BigInt,
    pub optimal: Vec<BigInt>,
    pub twisted: Option<[BigInt; 2]>,
    pub has_zero_pivot: bool,
    pub degenerate: Degenerate,
    /// The power of the exact pairing that is returned by default.
    pub power: BigInt,
    pub sextic: Option<Sextic>,
}

/// Which pairings are 1 on all of G1 × G2. The Weil pairing never is. Nor is an optimal ate pairing: a file's is checked,
/// and a family's is the Tate pairing on G2 × G1 to a power whose resultant with r has no prime factor above 7.
pub struct Degenerate {
    pub ate: bool,
    pub tate: bool,
    pub twisted_ate: bool,
}

impl Degenerate {
    /// A loop of length n, with n^k − 1 = Lr, gives a Tate pairing to the power L. That on G2 × G1 is never
    /// degenerate, since r² does not divide the number of points over F_p. That on G1 × G2 is degenerate if G2 consists
    /// of multiples of r in E(F_(p^k)), which means that r³ divides that group's order.
    fn new(parameters: &Parameters, k: usize, ate: &BigInt, twisted_ate: Option<&BigInt>) -> Self {
        let Parameters { p, r, .. } = parameters;
        let loses_r = |length: &BigInt| length.modpow(&k.into(), &(r * r)).is_one();
        let order: BigInt = Pow::pow(p, k) + 1 - parameters.trace_over(k);
        let tate = order.is_multiple_of(&Pow::pow(r, 3u8));
        Self { ate: loses_r(ate), tate, twisted_ate: twisted_ate.is_some_and(|length| tate || loses_r(length)) }
    }
}

/// What the fast code needs, for a BN, BLS or KSS18 curve in the form of a sextic twist.
pub struct Sextic {
    pub family: Family,
    pub seed: BigInt,
    /// w^(i(p−1)) for i = 1…5.
    pub frobenius: Vec<Element>,
    pub tower: Option<SmallTower>,
    pub gls: Lattice,
    pub gt_membership: Polynomial,
}

/// The curve that holds G2.
struct Twist {
    field: Field,
    degree: usize,
    xi: Option<Element>,
    is_multiplicative: bool,
    coefficients: [Element; 2],
    order: BigInt,
}

impl Pairing {
    pub(super) fn new(file: &mut CurveFile, parameters: &Parameters, k: usize, g1: &Group) -> Result<Self> {
        let Parameters { p, r, trace, family, .. } = parameters;
        let family = family.as_ref().filter(|(family, _)| family.has_sextic_twist());
        let given = file.optimal_ate.as_ref().map(|list| list.iter().map(|c| c.0.clone()).collect::<Vec<_>>());
        given.as_ref().map(|list| optimal::check(list, p, r, k)).transpose()?;
        let is_twisted = file.modulus.is_none()
            && (file.twist.is_some() || file.xi.is_some() || (file.g2.is_none() && k.is_multiple_of(2)));
        let twist =
            if is_twisted { Twist::new(file, parameters, k, g1) } else { Twist::none(file, parameters, k, g1) }?;
        let (g2, twist_frobenius) = twist.group(file, parameters)?;

        let power = family.map_or(BigInt::one(), |(family, seed)| family.final_power(seed));
        ensure!(!power.is_multiple_of(r), "the family's final exponentiation is trivial on this curve");
        let optimal = given.clone().or(family.map(|(family, seed)| family.optimal_ate(seed))).unwrap_or_default();
        let ate: BigInt = trace - 1;
        let twisted =
            family.filter(|(family, _)| *family == Family::Bn).map(|(_, seed)| [r - &ate * &ate, seed.clone()]);
        let passes_multiple = |n: &BigInt| {
            (1..n.bits()).any(|shift| [0u8, 1].map(|up| (n.abs() >> shift) + up).iter().any(|i| i.is_multiple_of(r)))
        };
        let has_zero_pivot = optimal.iter().chain([&ate]).chain(twisted.iter().flatten()).any(passes_multiple);
        let degenerate = Degenerate::new(parameters, k, &ate, twisted.as_ref().map(|[length, _]| length));
        let Twist { degree: twist_degree, is_multiplicative: multiplicative_twist, .. } = twist;
        let (target, xi) = (twist.target(), twist.xi);
        let mut pairing = Self {
            k,
            g2,
            twist_degree,
            xi,
            multiplicative_twist,
            target,
            twist_frobenius,
            ate,
            optimal,
            twisted,
            has_zero_pivot,
            degenerate,
            power,
            sextic: None,
        };
        if let (Some((family, seed)), 6, None) = (family, twist_degree, given) {
            pairing.specialise(*family, seed, parameters, &twist.order)?;
        }
        Ok(pairing)
    }

    fn specialise(
        &mut self,
        family: Family,
        seed: &BigInt,
        Parameters { p, r, trace, .. }: &Parameters,
        order: &BigInt,
    ) -> Result<()> {
        let (g2, relation) = (&mut self.g2, family.frobenius_relation(seed));
        let gls = Lattice::new(family.gls_basis(seed), p, r)?;
        g2.lattice = Some(gls.clone());
        g2.models = Models::new(&g2.field, &g2.b, order)?;
        g2.membership = vec![relation.or_order(r, &relation.norm(trace, p), order)];
        // The addition law has exceptions at points of even order, so doublings remove those first.
        g2.clearing = Some((g2.cofactor.trailing_zeros().unwrap_or(0), family.g2_cofactor_multiplier(seed)));

        let (field, q) = (&g2.field, g2.field.size());
        let xi = self.xi.as_ref().ok_or("`xi` is missing")?;
        let (gamma, tower) = (field.pow(xi, &((p - 1) / 6)), SmallTower::new(field, xi));
        let frobenius = (1..6).map(|i| field.pow(&gamma, &i.into())).collect();
        let gt_membership = relation.or_order(r, &relation.at(p), &(&q * &q - &q + 1));
        self.sextic = Some(Sextic { family, seed: seed.clone(), frobenius, tower, gls, gt_membership });
        Ok(())
    }

    /// The inverse of `power` modulo r.
    pub fn inverse_power(&self, r: &BigInt) -> BigInt {
        self.power.mod_floor(r).modinv(r).unwrap_or_default()
    }

    /// The images of the basis of F_(p^k) under the power p^(k/2), given those under the power p. None for odd k.
    pub fn conjugation(&self, frobenius: &[Element]) -> Vec<Element> {
        let field = &self.target;
        if self.twist_degree > 1 {
            return field
                .basis()
                .enumerate()
                .map(|(i, unit)| field.scale(&unit, if 2 * i < self.k { 1 } else { -1 }))
                .collect();
        }
        let image = (0..self.k / 2).fold(field.generator(), |image, _| linear::apply(frobenius, &image, &field.p));
        core::iter::successors(Some(field.integer(1)), |power| Some(field.mul(power, &image)))
            .take(if self.k.is_multiple_of(2) { self.k } else { 0 })
            .collect()
    }

    /// The coefficients of (p^k − 1)/Φ_k(p) as a polynomial in p, and the digits of Φ_k(p)/r in base p; lowest first.
    pub fn final_exponent(&self, r: &BigInt) -> (Vec<i8>, Vec<BigInt>) {
        let (easy, p) = (optimal::cyclotomic_cofactor(self.k), &self.target.p);
        let hard = (self.target.size() - 1u8) / easy.iter().rev().fold(BigInt::zero(), |sum, c| sum * p + c) / r;
        (
            easy,
            core::iter::successors(Some(hard), |rest| Some(rest / p))
                .take_while(|rest| !rest.is_zero())
                .map(|rest| rest % p)
                .collect(),
        )
    }
}

impl Twist {
    /// G2 on the curve itself, over F_p[z]/(`modulus`).
    fn none(file: &mut CurveFile, parameters: &Parameters, k: usize, g1: &Group) -> Result<Self> {
        let about_twist = [
            file.twist.is_some(),
            file.xi.is_some(),
            file.tower.is_some(),
            file.twist_b.is_some(),
            file.twist_a.is_some(),
        ];
        ensure!(
            !about_twist.contains(&true) && file.twist_degree.is_none_or(|d| d == 1),
            "`modulus` is for a curve without a twist; a twist needs `xi`"
        );
        ensure!(
            file.modulus.is_some() || file.g2.is_none(),
            "`g2` is given, but not its field: `modulus`, or `tower` and `xi`"
        );
        let prime = &g1.field;
        let modulus = file.modulus.get_or_insert_with(|| Coefficients(construct::irreducible(prime, k))).flat();
        ensure!(
            modulus.len() == k + 1 && prime.integer(modulus[k].clone())[0].is_one(),
            "`modulus` must be monic of degree k, with its {} coefficients lowest first",
            k + 1
        );
        let field = prime.adjoin(k, prime.scale(&modulus[..k], -1));
        let coefficients = [&g1.a, &g1.b].map(|c| field.integer(c[0].clone()));
        Ok(Self {
            order: field.size() + 1 - parameters.trace_over(k),
            field,
            degree: 1,
            xi: None,
            is_multiplicative: false,
            coefficients,
        })
    }

    fn new(file: &mut CurveFile, parameters: &Parameters, k: usize, g1: &Group) -> Result<Self> {
        let (p, degree) = (
            &parameters.p,
            *file.twist_degree.get_or_insert(if g1.b[0].is_zero() && file.xi.is_none() { 4 } else { 6 }),
        );
        ensure!(
            [2, 4, 6].contains(&degree) && k.is_multiple_of(degree),
            "`twist_degree` must be 2, 4 or 6, and divide k; it is {degree}"
        );
        let suits = (p % degree).is_one() && (degree != 6 || g1.a[0].is_zero()) && (degree != 4 || g1.b[0].is_zero());
        ensure!(
            suits,
            "a twist of degree {degree} needs {} = 0 and p ≡ 1 mod {degree}",
            if degree == 6 { "a" } else { "b" }
        );
        ensure!(file.g2.is_none() || file.xi.is_some(), "`g2` is given, but not `xi`");
        if file.tower.is_none() && file.xi.is_none() {
            file.tower = Some(construct::tower(&g1.field, k / degree)?);
        }
        let mut field = g1.field.clone();
        for file::Step { degree: step, nonresidue } in file.tower.iter().flatten() {
            ensure!(
                (2..=k).contains(step) && field.degree() * step <= k / degree,
                "`tower` must have degree {} in all, in steps of at least 2",
                k / degree
            );
            field = field.adjoin(
                *step,
                field.element(nonresidue.flat()).map_err(|error| format!("a non-residue of `tower`: {error}"))?,
            );
        }
        ensure!(field.degree() == k / degree, "`tower` must have degree {} in all", k / degree);
        ensure!(field.is_field(&field.frobenius()), "a step of `tower` is reducible");
        let xi = file.xi.get_or_insert_with(|| Coefficients(construct::nonresidue(&field, degree))).flat();
        let xi = field.element(xi).map_err(|error| format!("`xi`: {error}"))?;
        let is_reducible = xi == field.integer(0) || field.is_power(&xi, 2) || (degree == 6 && field.is_power(&xi, 3));
        ensure!(!is_reducible, "w^{degree} − `xi` is reducible");

        let order = twist_order(parameters, k, degree)?;
        let twisted = |is_multiplicative: bool| {
            let factor = if is_multiplicative { xi.clone() } else { field.invert(&xi) };
            [(&g1.a, 4), (&g1.b, 6)].map(|(c, power)| {
                field.mul(&field.integer(c[0].clone()), &field.pow(&factor, &(power / degree).into()))
            })
        };
        let is_multiplicative = match file.twist.as_deref() {
            Some(kind @ ("M" | "D")) => kind == "M",
            Some(_) => return Err("`twist` must be \"M\", \"D\" or null".into()),
            None => {
                let [a, b] = &twisted(false);
                !has_order(&Equation { field: &field, a, b }, &order)
            }
        };
        file.twist = Some(if is_multiplicative { "M" } else { "D" }.into());
        let coefficients = twisted(is_multiplicative);
        for (entry, key, value) in
            [(&mut file.twist_a, "twist_a", &coefficients[0]), (&mut file.twist_b, "twist_b", &coefficients[1])]
        {
            ensure!(
                entry.as_ref().is_none_or(|given| field.element(given.flat()).is_ok_and(|given| given == *value)),
                "`{key}` does not fit `xi` and `twist`"
            );
            *entry = (*value != field.integer(0)).then(|| Coefficients(value.clone()));
        }
        Ok(Self { field, degree, xi: Some(xi), is_multiplicative, coefficients, order })
    }

    /// G2, and the Frobenius map of its field.
    fn group(&self, file: &mut CurveFile, Parameters { p, r, .. }: &Parameters) -> Result<(Group, Vec<Element>)> {
        let (field, [a, b]) = (&self.field, &self.coefficients);
        let cofactor = &self.order / if self.degree == 1 { r * r } else { r.clone() };
        settle(&mut file.h2, "h2", &cofactor)?;
        let (equation, frobenius) = (Equation { field, a, b }, field.frobenius());
        ensure!(field.is_field(&frobenius), "`modulus` is reducible");
        let gamma = self.xi.as_ref().map_or(field.integer(1), |xi| field.pow(xi, &((p - 1) / self.degree)));
        let gamma = if self.is_multiplicative { field.invert(&gamma) } else { gamma };
        let factors = [2, 3].map(|power| field.pow(&gamma, &power.into()));
        let psi =
            |point: &[Element; 2]| [0, 1].map(|i| field.mul(&linear::apply(&frobenius, &point[i], p), &factors[i]));

        // Without a twist, ψ − 1 removes the part in G1.
        let start = if self.degree == 1 { field.generator() } else { field.integer(0) };
        // Abscissas in F_p may all give points over a subfield, which has none of order r, so both searches must end.
        let tries = 4 + 64 / r.bits() as usize;
        let points = [start, field.generator()].into_iter().flat_map(|start| equation.points(start).take(tries));
        let multiples = points.filter_map(|point| equation.multiple(&point, &cofactor));
        let candidates = multiples
            .filter_map(|point| if self.degree == 1 { equation.difference(&psi(&point), &point) } else { Some(point) });
        let generator = settle_generator(&mut file.g2, "g2", &equation, r, candidates)?;
        ensure!(
            equation.multiple(&generator, &(p % r)) == Some(psi(&generator)),
            "the Frobenius map does not multiply `g2` by p, so it is not in G2"
        );

        let mut group = Group::new(equation, generator, r, cofactor);
        if self.degree == 1 {
            group.membership.push(Polynomial::new(&(p % r), &[&[0, -1], &[1]]));
        }
        let [x, y] = factors;
        group.endomorphism = Some(Endomorphism::Frobenius { x, y });
        Ok((group, frobenius))
    }

    /// v^(d/2) = ξ and w² = v, which puts the even powers of w before the odd.
    fn target(&self) -> Field {
        match (&self.xi, self.degree) {
            (None, _) => self.field.clone(),
            (Some(xi), 2) => self.field.adjoin(2, xi.clone()),
            (Some(xi), degree) => {
                let half = self.field.adjoin(degree / 2, xi.clone());
                half.adjoin(2, half.generator())
            }
        }
    }
}

/// The order of the twist of that degree which has points of order r (Hess–Smart–Vercauteren).
fn twist_order(parameters: &Parameters, k: usize, degree: usize) -> Result<BigInt> {
    let (q, t, r): (BigInt, _, _) =
        (Pow::pow(&parameters.p, k / degree), parameters.trace_over(k / degree), &parameters.r);
    let gap = &q * 4u8 - &t * &t;
    let traces: Vec<BigInt> = match degree {
        2 => vec![-t],
        4 => vec![gap.sqrt(), -gap.sqrt()],
        _ => [3, -3].map(|c| (&t + c * (&gap / 3u8).sqrt()) / 2).into(),
    };
    let order = traces.into_iter().map(|trace| &q + 1u8 - trace).find(|order| order.is_multiple_of(r));
    Ok(order.ok_or(format!("no twist of degree {degree} has a point of order r"))?)
}
