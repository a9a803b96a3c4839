//! The integers that define a curve: p, r, the trace and the embedding degree.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Pow, Signed, Zero};

use super::{CurveFile, Family, Invalid, Number, Result, settle};

pub const MAX_PRIME_BITS: u64 = 2048;
pub const MAX_EMBEDDING_DEGREE: usize = 64;

pub struct Parameters {
    pub p: BigInt,
    pub r: BigInt,
    pub trace: BigInt,
    pub k: Option<usize>,
    /// With the seed.
    pub family: Option<(Family, BigInt)>,
}

/// The Baillie–PSW test, to which no counterexample is known.
pub fn is_prime(value: &BigInt) -> bool {
    value.is_positive()
        && num_prime::nt_funcs::is_prime(value.magnitude(), Some(num_prime::PrimalityTestConfig::bpsw())).probably()
}

pub fn check_limits(p_bits: u64, k: usize) -> Result<()> {
    if p_bits > MAX_PRIME_BITS {
        return Err(Invalid::limit(format!("p has {p_bits} bits, past the limit of 2,048")));
    } else if k > MAX_EMBEDDING_DEGREE {
        return Err(Invalid::limit(format!("k is {k}, past the limit of 64")));
    }
    Ok(())
}

impl Parameters {
    pub fn new(file: &mut CurveFile) -> Result<Self> {
        ensure!(
            file.format.is_none_or(|format| format == 1),
            "this version reads format 1 alone, not {}",
            file.format.unwrap_or(0)
        );
        file.format = Some(1);
        check_limits(file.p.as_ref().map_or(0, |p| p.0.bits()), file.k.unwrap_or(0))?;
        let family = Self::apply_family(file)?;
        let given = |entry: &Option<Number>, key| entry.clone().map(|number| number.0).ok_or_else(|| file.lacks(key));
        let (p, r) = (given(&file.p, "p")?, given(&file.r, "r")?);
        check_limits(p.bits(), 0)?;
        ensure!(p > 3.into() && is_prime(&p), "p is not a prime above 3");
        ensure!(r.bits() <= p.bits() + 1, "r is larger than any curve over F_p has points");
        ensure!(r > 3.into() && r != p && is_prime(&r), "r is not a prime above 3 and other than p");
        check_limits(r.bits(), 0)?;

        let trace = match (&file.trace, &file.h1) {
            (Some(trace), _) => trace.0.clone(),
            (_, Some(h1)) => &p + 1 - &h1.0 * &r,
            _ => {
                ensure!(&r * &r > 16 * &p, "r is too small to fix the number of points, so `trace` or `h1` is needed");
                (&p + 1u8 + &r / 2u8) % &r - &r / 2u8
            }
        };
        ensure!(
            &trace * &trace <= 4 * &p,
            "the number of points is outside Hasse's interval: check `r`, `trace` and `h1`"
        );
        let (h1, remainder) = (&p + 1u8 - &trace).div_rem(&r);
        ensure!(remainder.is_zero(), "r does not divide the number of points, p + 1 − `trace`");
        ensure!(!h1.is_multiple_of(&r), "r² divides the number of points, so G1 is not unique");
        settle(&mut file.trace, "trace", &trace)?;
        settle(&mut file.h1, "h1", &h1)?;
        if let Some(Number(discriminant)) = &file.cm_discriminant {
            let full = &trace * &trace - 4u8 * &p;
            let fits = discriminant.is_negative()
                && full.is_multiple_of(discriminant)
                && Pow::pow((&full / discriminant).sqrt(), 2u8) * discriminant == full;
            ensure!(fits, "trace² − 4p is not `cm_discriminant` times a square");
        }
        file.k = Self::embedding_degree(file, &p, &r)?;
        Ok(Self { k: file.k, p, r, trace, family })
    }

    fn apply_family(file: &mut CurveFile) -> Result<Option<(Family, BigInt)>> {
        let Some(family) = file.family.as_deref().and_then(|name| Family::named(name).ok()) else { return Ok(None) };
        file.family = file.family.as_deref().map(Family::normal_name);
        // Without its seed a family is a note, as an unknown one is.
        let Some(Number(seed)) = file.x.clone() else { return Ok(None) };
        check_limits(seed.bits(), 0)
            .map_err(|_| Invalid::limit("the seed makes p longer than the limit of 2,048 bits"))?;
        let (p, r, trace) = family.evaluate(&seed).ok_or("the seed `x` is not in the family's residue class")?;
        check_limits(p.bits(), 0)?;
        for (entry, key, value) in [(&mut file.p, "p", p), (&mut file.r, "r", r), (&mut file.trace, "trace", trace)] {
            settle(entry, key, &value)?;
        }
        ensure!(file.k.is_none_or(|k| k == family.embedding_degree()), "`k` is not the family's embedding degree");
        file.k = Some(family.embedding_degree());
        Ok(Some((family, seed)))
    }

    fn embedding_degree(file: &CurveFile, p: &BigInt, r: &BigInt) -> Result<Option<usize>> {
        let about_pairing =
            [file.xi.is_some(), file.modulus.is_some(), file.g2.is_some(), file.twist.is_some(), file.tower.is_some()];
        let more = [file.optimal_ate.is_some(), file.h2.is_some(), file.twist_b.is_some(), file.twist_degree.is_some()];
        if file.k.is_none() && !about_pairing.into_iter().chain(more).any(|is_given| is_given) {
            return Ok(None);
        }
        let k = (1..=MAX_EMBEDDING_DEGREE).find(|&k| p.modpow(&k.into(), r).is_one());
        let k = k.ok_or_else(|| Invalid::limit("the embedding degree is past the limit of 64"))?;
        ensure!(file.k.is_none_or(|given| given == k), "the embedding degree is {k}, not `k`");
        ensure!(k > 1, "the embedding degree is 1, so there is no G2 apart from G1");
        Ok(Some(k))
    }

    /// The trace of the Frobenius map of F_(p^n).
    pub fn trace_over(&self, n: usize) -> BigInt {
        (1..n)
            .fold((BigInt::from(2), self.trace.clone()), |(before, last), _| {
                (last.clone(), &self.trace * last - &self.p * before)
            })
            .1
    }
}
