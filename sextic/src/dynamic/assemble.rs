//! Builds an engine for a derived curve in an arena: what `cargo xtask gen` writes as constants for a built-in one.

use bumpalo::Bump;
use num_bigint::BigInt;
use num_traits::{One, Zero};

use crate::backend::slices::SliceModulus;
use crate::derive::{self, Element, word_count};
use crate::engine::{Backends, Engine, Info, Paired, PairingInfo, PointEngine, Points};
use crate::field::runtime::{Base, Factor, Fields, Level, LinearMap, Prime, Step, Tally, Target, Twist};
use crate::field::{SquareRoot, Tower};
use crate::group::{Cyclotomic, GroupData, Units, UnitsData, Weierstrass};
use crate::lowering::{Lowering, twos_complement};
use crate::pairing::OptimalAte;
use crate::pairing::plain_field::{PlainData, PlainSetting};

// The words that an element has room for. Each size is one more copy of the code, and a small one is faster.
const COMMON_PRIME: usize = 6;
const SMALL_PRIME: usize = 12;
const LARGE_PRIME: usize = 32;
const MEDIUM_TARGET: usize = 256;
const LARGE_TARGET: usize = 64 * LARGE_PRIME;

/// The degrees of the steps up to G2's field.
enum Shape {
    Two,
    Three,
    TwoTwo,
    TwoTwoTwo,
}

/// The tower of a curve that can run on the built-in curves' own loops and final exponentiations.
fn stacked(curve: &derive::Curve) -> Option<(&derive::SmallTower, Shape)> {
    let pairing = curve.pairing.as_ref().filter(|_| word_count(&curve.p) <= SMALL_PRIME)?;
    let shape = match pairing.g2.field.steps[..] {
        [(2, _)] => Shape::Two,
        [(3, _)] => Shape::Three,
        [(2, _), (2, _)] => Shape::TwoTwo,
        [(2, _), (2, _), (2, _)] => Shape::TwoTwoTwo,
        _ => return None,
    };
    Some((pairing.sextic.as_ref()?.tower.as_ref()?, shape))
}

/// With a tally, the engine counts its operations there.
pub(super) fn engine<'a>(arena: &'a Bump, curve: &derive::Curve, tally: Option<&'a Tally>) -> Engine<'a> {
    type Fp<'a> = Base<'a, SMALL_PRIME>;
    let assembler = Assembler { lowering: Lowering { arena, curve }, tally };
    let (fields, g1, words) = (assembler.fields(), assembler.group(&curve.g1), word_count(&curve.p));
    let paired = curve.pairing.as_ref().map(|pairing| match stacked(curve) {
        Some((_, Shape::Two)) if words <= COMMON_PRIME => {
            assembler.sextic::<[Base<COMMON_PRIME>; 2], false, false>(fields, g1, pairing)
        }
        Some((_, Shape::Two)) => assembler.sextic::<[Fp; 2], false, false>(fields, g1, pairing),
        Some((_, Shape::Three)) => assembler.sextic::<[Fp; 3], true, false>(fields, g1, pairing),
        Some((_, Shape::TwoTwo)) => assembler.sextic::<[[Fp; 2]; 2], false, true>(fields, g1, pairing),
        Some((_, Shape::TwoTwoTwo)) => assembler.sextic::<[[[Fp; 2]; 2]; 2], false, true>(fields, g1, pairing),
        None if words > SMALL_PRIME || words * pairing.k > MEDIUM_TARGET => {
            assembler.plain::<LARGE_PRIME, LARGE_TARGET>(fields, g1, pairing)
        }
        None => assembler.plain::<SMALL_PRIME, MEDIUM_TARGET>(fields, g1, pairing),
    });
    Engine {
        info: assembler.info(),
        base: &fields.prime,
        scalars: arena.alloc(assembler.prime(&curve.r)),
        g1: if words <= SMALL_PRIME {
            assembler.points::<Base<SMALL_PRIME>, true, true>(fields, g1)
        } else {
            assembler.points::<Base<LARGE_PRIME>, true, true>(fields, g1)
        },
        paired,
    }
}

struct Assembler<'a, 'b> {
    lowering: Lowering<'a, 'b>,
    tally: Option<&'a Tally>,
}

impl<'a, 'b> core::ops::Deref for Assembler<'a, 'b> {
    type Target = Lowering<'a, 'b>;

    fn deref(&self) -> &Self::Target {
        &self.lowering
    }
}

impl<'a> Assembler<'a, '_> {
    fn prime(&self, p: &BigInt) -> Prime<'a> {
        let (count, word) = (word_count(p), BigInt::one() << 64);
        let modulus = SliceModulus::new(
            self.slice(p.iter_u64_digits().chain(twos_complement(&(-p).modinv(&word).unwrap_or_default(), 1))),
        );
        Prime {
            modulus,
            tally: self.tally,
            powers: [1, 2, 3].map(|power| self.words([&((BigInt::one() << (64 * count * power)) % p)], count)),
        }
    }

    /// From the images of the basis.
    fn linear_map(&self, images: &[Element]) -> LinearMap<'a> {
        let entries = images
            .iter()
            .enumerate()
            .flat_map(|(column, image)| image.iter().enumerate().map(move |(row, entry)| (row, column, entry)));
        LinearMap(self.slice(entries.filter(|(.., entry)| !entry.is_zero()).map(|(row, column, entry)| {
            let small = self.curve.g1.field.small(entry).filter(|small| small.abs() <= 5);
            (
                row,
                column,
                small.map_or_else(
                    || Factor::General(self.element(core::slice::from_ref(entry))),
                    |small| Factor::Small(small as i8),
                ),
            )
        })))
    }

    fn level(&self, field: &derive::Field, frobenius: &[Element]) -> Level<'a> {
        let step = |(level, (degree, tail)): (usize, &(usize, Element))| {
            let below = field.level(level);
            let parts = tail.chunks(below.degree()).enumerate().filter(|(_, part)| part.iter().any(|c| !c.is_zero()));
            Step { degree: *degree, tail: self.slice(parts.map(|(i, part)| (i, self.linear_map(&below.matrix(part))))) }
        };
        Level {
            steps: self.slice(field.steps.iter().enumerate().map(step)),
            degree: field.degree(),
            frobenius: self.linear_map(frobenius),
            size: self.signed(&field.size()).magnitude,
            non_square: self.element(&field.non_power(2)),
        }
    }

    fn fields(&self) -> &'a Fields<'a> {
        let derive::Curve { p, g1, pairing, .. } = self.curve;
        let (base, nothing) = (self.level(&g1.field, &g1.field.frobenius()), LinearMap(&[]));
        let mut fields = Fields {
            prime: self.prime(p),
            tower: Tower::NONE,
            levels: [base; 3],
            nonresidue: nothing,
            conjugation: nothing,
        };
        if let Some((tower, _)) = stacked(self.curve) {
            fields.tower = self.tower(tower);
        } else if let Some(pairing) = pairing {
            fields.levels[1..].fill(self.level(&pairing.g2.field, &pairing.twist_frobenius));
            fields.nonresidue = pairing.xi.as_ref().map_or(nothing, |xi| self.linear_map(&pairing.g2.field.matrix(xi)));
            let frobenius =
                if pairing.twist_degree == 1 { pairing.twist_frobenius.clone() } else { pairing.target.frobenius() };
            fields.levels[2] = self.level(&pairing.target, &frobenius);
            fields.conjugation = self.linear_map(&pairing.conjugation(&frobenius));
        }
        self.arena.alloc(fields)
    }

    fn on_integers<T>(&self, integers: T) -> &'a Backends<T, T> {
        self.arena.alloc(Backends { integers, residues: None })
    }

    fn points<F: SquareRoot + 'a, const ORDER_3: bool, const ORDER_2: bool>(
        &self,
        context: F::Context,
        data: &'a GroupData<'a>,
    ) -> &'a dyn PointEngine {
        self.on_integers(Points::<F, ORDER_3, ORDER_2>(Weierstrass { context, data }))
    }

    /// The two flags say which orders the family's twists can have, as for `Points`.
    fn sextic<F: SquareRoot<Context = &'a Fields<'a>> + 'a, const ORDER_3: bool, const ORDER_2: bool>(
        &self,
        fields: &'a Fields<'a>,
        g1: &'a GroupData<'a>,
        pairing: &derive::Pairing,
    ) -> Paired<'a> {
        let data = self.pairing(g1, pairing);
        Paired {
            g2: self.points::<F, ORDER_3, ORDER_2>(fields, data.twist),
            gt: self.on_integers(Cyclotomic::<F> { context: fields, data: &data.target }),
            pairing: self.on_integers(OptimalAte::<F>::new(fields, data)),
        }
    }

    fn plain<const P: usize, const N: usize>(
        &self,
        fields: &'a Fields<'a>,
        g1: &'a GroupData<'a>,
        pairing: &derive::Pairing,
    ) -> Paired<'a> {
        let (easy, hard) = pairing.final_exponent(&self.curve.r);
        let data: &PlainData = self.arena.alloc(PlainData {
            loops: self.loops(g1, pairing),
            twist: self.group(&pairing.g2),
            target: UnitsData { exponents: self.exponents(pairing.g2.lattice.as_ref()), r: self.signed(&self.curve.r) },
            easy_part: self.slice(easy),
            hard_part: self.slice(hard.iter().map(|digit| self.signed(digit).magnitude)),
            power: self.signed(&pairing.power),
        });
        Paired {
            g2: self.points::<Twist<P, N>, false, false>(fields, data.twist),
            gt: self.on_integers(Units::<Target<P, N>> { context: fields, data: &data.target }),
            pairing: self.arena.alloc(PlainSetting::<P, N>::new(fields, data)),
        }
    }

    fn info(&self) -> &'a Info<'a> {
        let derive::Curve { declaration: file, g1, pairing, .. } = self.curve;
        let text = |text: &Option<String>| text.as_deref().map(|text| &*self.arena.alloc_str(text));
        let numbers = |values: &[BigInt]| self.slice(g1.field.signed(values).iter().map(|value| self.signed(value)));
        let pairing = pairing.as_ref().map(|pairing| PairingInfo {
            seed: file.x.as_ref().map(|seed| self.signed(&seed.0)),
            tower: self.slice(file.tower.iter().flatten().map(|step| (step.degree, numbers(&step.nonresidue.0)))),
            xi: numbers(pairing.xi.as_deref().unwrap_or_default()),
            modulus: file.modulus.as_ref().map_or(&[], |modulus| numbers(&modulus.0)),
            g2_cofactor: self.signed(&pairing.g2.cofactor),
            power: self.signed(&pairing.power),
        });
        self.arena.alloc(Info {
            name: self.arena.alloc_str(&file.name),
            family: text(&file.family).unwrap_or("none"),
            a: numbers(&g1.a)[0],
            b: numbers(&g1.b)[0],
            g1_cofactor: self.signed(&g1.cofactor),
            pairing,
            source: text(&file.source).unwrap_or("a curve file"),
            generators: text(&file.generators).unwrap_or("a curve file"),
            security_bits: file.security_bits,
            security_source: text(&file.security_source),
            insecure: self.curve.is_insecure(),
        })
    }
}
