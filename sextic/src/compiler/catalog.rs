//! Which function each `Formula` is, and on which fields of a curve it runs.

use bumpalo::Bump;

use super::bounds::SHRUNK;
use super::symbol::{Symbol, Symbols};
use super::tables::{Builder, Observer};
use crate::backend::residues::Tables;
use crate::derive::{self, Result};
use crate::exponent::Law;
use crate::field::formula::{Formula, MAX_COPIES};
use crate::field::{Additive, Field, Tower};
use crate::group::{GroupData, InModel, Model, Weierstrass, bulk};
use crate::lowering::Lowering;
use crate::net::block::{self, Block};
use crate::pairing::general::steps;
use crate::pairing::{PairingData, lines, sextic};
use crate::tower::{Degree, Formulas, Sextic, Sparse, cyclotomic, mul_by_base};

/// Compiles formulas on one field. The arguments are the operands, in the order in which the function hands them over.
/// After `each`, there are programs for copies side by side: up to that many in F_p, and fewer above it.
macro_rules! compile {
    ($builder:expr, $field:ty: $($formula:ident = |$($name:ident: $type:ty),+| $body:expr;)+) => {
        $(compile!(@copies $builder, $field, 1, $formula = |$($name: $type),+| $body);)+
    };
    ($builder:expr, each $copies:expr, $field:ty: $($formula:ident = |$($name:ident: $type:ty),+| $body:expr;)+) => {
        $(compile!(@copies $builder, $field, $copies / <$field>::DEGREE, $formula = |$($name: $type),+| $body);)+
    };
    (@copies $builder:expr, $field:ty, $copies:expr, $formula:ident = |$($name:ident: $type:ty),+| $body:expr) => {
        let recorder = $builder.recorder;
        add::<$field>($builder, Formula::$formula, $copies, &|| {
            $(let $name = &<$type as Symbols>::input(recorder);)+
            Symbols::output(&$body);
        })?;
    };
}

fn add<F: Additive>(builder: &mut Builder<'_, '_>, name: Formula, copies: usize, formula: &dyn Fn()) -> Result<()> {
    let size = if let Formula::Smallest = name { SHRUNK } else { builder.bounds.standard };
    (1..=copies.max(1)).try_for_each(|count| {
        let added = builder.add(name.key::<F>(), size, &|| (0..count).for_each(|_| formula()));
        added.map_err(|error| format!("the formula {name:?} in degree {} does not fit: {error}", F::DEGREE).into())
    })
}

/// A field of symbols.
pub(super) trait Recorded<'a>: Field<Prime = Symbol<'a>> + Symbols<'a> {
    /// The arithmetic of this field and of all below it.
    fn compile_arithmetic(builder: &mut Builder<'a, '_>) -> Result<()>;
}

fn ring<'a, F: Recorded<'a>>(builder: &mut Builder<'a, '_>) -> Result<()> {
    compile!(builder, F:
        Sum = |a: F, b: F| a.add(b);
        Difference = |a: F, b: F| a.sub(b);
        Square = |a: F| a.square();
    );
    compile!(builder, each MAX_COPIES, F: Product = |a: F, b: F| a.mul(b););
    Ok(())
}

impl<'a> Recorded<'a> for Symbol<'a> {
    fn compile_arithmetic(builder: &mut Builder<'a, '_>) -> Result<()> {
        compile!(builder, Self: Smallest = |a: Self| *a;);
        ring::<Self>(builder)
    }
}

impl<'a, F: Recorded<'a>, const D: usize> Recorded<'a> for [F; D]
where
    Degree<D>: Formulas<D>,
{
    fn compile_arithmetic(builder: &mut Builder<'a, '_>) -> Result<()> {
        F::compile_arithmetic(builder)?;
        compile!(builder, Self:
            TimesPrime = |a: Self, factor: Symbol| a.mul_by_prime(factor);
            TimesBase = |a: Self, factor: F| mul_by_base(a, factor);
        );
        if D == 2 {
            compile!(builder, Self: Norm = |a: Self| Degree::<D>::norm(a, a););
        } else {
            compile!(builder, Self:
                Adjugate = |a: Self| Degree::<D>::adjugate(a);
                Norm = |a: Self, adjugate: Self| Degree::<D>::norm(a, adjugate);
            );
        }
        if Self::LEVEL < builder.recorder.tower.nonresidues.len() {
            compile!(builder, Self: TimesNonresidue = |a: Self| a.mul_by_nonresidue(););
        }
        ring::<Self>(builder)
    }
}

fn points<'a, F: Recorded<'a>>(builder: &mut Builder<'a, '_>, data: &GroupData<'_>) -> Result<()> {
    let curve = &Weierstrass::<F> { context: builder.recorder, data };
    compile!(builder, each 4, F:
        WeierstrassDouble = |p: [F; 3]| curve.double(p);
        WeierstrassSum = |p: [F; 3], q: [F; 3]| curve.add(p, q);
    );
    compile!(builder, each MAX_COPIES, F:
        TimesRun = |product: F, x1: F, x2: F| bulk::times_run(product, x1, x2);
        AffineSum = |earlier: F, inverse: F, p: [F; 2], q: [F; 2]| bulk::affine_sum(earlier, inverse, p, q);
    );
    if let Some(endomorphism) = data.endomorphism {
        compile!(builder, F:
            AffineImage = |p: [F; 2]| endomorphism.apply(p);
            ProjectiveImage = |p: [F; 3]| endomorphism.apply(p);
        );
    }
    macro_rules! model {
        ($constants:ident, $element:ty: $double:ident, $sum:ident, $entry:ident, $exit:ident) => {
            if let Some(constants) = &data.$constants {
                let model = InModel { constants, curve };
                compile!(builder, F:
                    $double = |p: $element| model.double(p);
                    $sum = |p: $element, q: $element| model.add(p, q);
                    $entry = |p: [F; 3]| model.image_of_finite(p);
                    $exit = |p: $element| model.leave(p);
                );
            }
        };
    }
    model!(hessian, [F; 3]: HessianDouble, HessianSum, HessianEntry, HessianExit);
    model!(quartic, [F; 4]: QuarticDouble, QuarticSum, QuarticEntry, QuarticExit);
    model!(edwards, [F; 4]: EdwardsDouble, EdwardsSum, EdwardsEntry, EdwardsExit);
    compile!(builder, F: SixMoments = |terms: [F; 8]| Block(*terms).moments(true););
    compile!(builder, each MAX_COPIES, F: Cross = |a: F, b: F, c: F, d: F| block::cross([a, b, c, d], true););
    Ok(())
}

/// The steps of the general algorithms, on either group.
fn general_steps<'a, F: Recorded<'a>>(builder: &mut Builder<'a, '_>) -> Result<()> {
    compile!(builder, F:
        JacobianTangent = |p: [F; 4]| steps::jacobian_tangent(p, None);
        JacobianDifferences = |p: [F; 4], q: [F; 2]| steps::jacobian_differences(p, q);
        JacobianChord = |p: [F; 4], q: [F; 2], differences: [F; 2]| steps::jacobian_chord(p, q, differences);
        TangentSlope = |p: [F; 2], a: F| steps::tangent_slope(p, a);
        AffineStep = |p: [F; 2], rise: F, inverse: F, abscissas: F| steps::affine_step(p, rise, inverse, abscissas);
        FiveMoments = |terms: [F; 8]| Block(*terms).moments(false);
    );
    Ok(())
}

/// Everything, for a curve whose G2 is over F.
fn pairing<'a, F: Recorded<'a>>(builder: &mut Builder<'a, '_>, data: &PairingData<'_>) -> Result<()> {
    Sextic::<F>::compile_arithmetic(builder)?;
    points::<F>(builder, data.twist)?;
    general_steps::<Symbol>(builder)?;
    general_steps::<F>(builder)?;
    let twist = &Weierstrass::<F> { context: builder.recorder, data: data.twist };
    let own = data.loops.multiplicative_twist;
    fn line<F>(multiplicative: bool, coefficients: &[F; 3]) -> Sparse<'_, F> {
        Sparse { multiplicative, coefficients }
    }
    compile!(builder, F:
        SexticFrobenius = |f: Sextic<F>| data.target.frobenius.apply(f);
        SexticMultiple = |f: Sextic<F>, factor: F| sextic::scale(f, factor);
        SexticCross = |f: Sextic<F>, g: Sextic<F>, a: F, b: F| sextic::cross([f, g], [a, b], true);
        CyclotomicSquare = |f: Sextic<F>| changed(f, |f| cyclotomic::cyclotomic_square(f, 1));
        CompressedSquare = |f: [[F; 2]; 2]| changed(f, |f| cyclotomic::square_compressed(f, 1));
        MissingFractions = |f: [[F; 2]; 2]| cyclotomic::missing_fractions(f);
        Decompression = |f: [[F; 2]; 2], numerator: F, inverse: F| cyclotomic::decompress(f, numerator, inverse);
        TimesMultiplicativeLine = |f: Sextic<F>, a: [F; 3]| changed(f, |f| line(true, a).multiply(f));
        TimesDivisiveLine = |f: Sextic<F>, a: [F; 3]| changed(f, |f| line(false, a).multiply(f));
        TwoLines = |a: [F; 3], b: [F; 3]| line(own, a).times_sparse(&line(own, b));
        TimesTwoLines = |f: Sextic<F>, a: [F; 3], b: [F; 3]| changed(f, |f| line(own, a).multiply_both(&line(own, b), f));
        TimesTwoMonicLines = |f: Sextic<F>, a: [F; 3], b: [F; 3]| {
            changed(f, |f| line(own, a).multiply_both_monic(&line(own, b), f))
        };
        Tangent = |p: [F; 3]| lines::tangent(twist, p);
        Chord = |p: [F; 3], q: [F; 2]| lines::chord(p, q);
        MultiplicativeValue = |a: [F; 3], at: [Symbol; 2]| changed(a, |a| lines::evaluate(a, at, true));
        DivisiveValue = |a: [F; 3], at: [Symbol; 2]| changed(a, |a| lines::evaluate(a, at, false));
        MonicValue = |a: [F; 2], at: [Symbol; 2]| changed(&[a[0]; 3], |value| lines::evaluate_monic(value, a, at, own));
        TangentValue = |p: [F; 3], at: [Symbol; 2]| changed(&[*p; 2], |state| lines::double_and_evaluate(twist, state, at, own));
    );
    Ok(())
}

/// What a formula that works in place gives.
fn changed<T: Copy>(value: &T, change: impl FnOnce(&mut T)) -> T {
    let mut result = *value;
    change(&mut result);
    result
}

pub(super) fn compile<'a>(arena: &'a Bump, curve: &derive::Curve, observe: Observer<'_>) -> Result<Tables<'a>> {
    let lowering = Lowering { arena, curve };
    let small_tower = |pairing: &derive::Pairing| Some(lowering.tower(pairing.sextic.as_ref()?.tower.as_ref()?));
    let tower = curve.pairing.as_ref().map_or(Some(Tower::NONE), small_tower).ok_or("the tower has no small form")?;
    let recorder = Builder::recorder(&curve.p, lowering.signed(&curve.p).magnitude, tower);
    let (builder, g1) = (&mut Builder::new(&recorder, observe)?, lowering.group(&curve.g1));
    points::<Symbol>(builder, g1)?;
    match &curve.pairing {
        None => Symbol::compile_arithmetic(builder)?,
        Some(derived) => {
            let on_twist = match derived.g2.field.steps[..] {
                [(2, _)] => pairing::<[Symbol; 2]>,
                [(3, _)] => pairing::<[Symbol; 3]>,
                [(2, _), (2, _)] => pairing::<[[Symbol; 2]; 2]>,
                [(2, _), (2, _), (2, _)] => pairing::<[[[Symbol; 2]; 2]; 2]>,
                _ => return Err("the field of G2 has no formulas on residues".into()),
            };
            on_twist(builder, lowering.pairing(g1, derived))?;
        }
    }
    Ok(builder.finish(arena))
}
