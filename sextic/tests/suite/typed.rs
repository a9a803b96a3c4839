//! The typed API on every curve.

use ff::{Field, PrimeField};
use group::{GroupEncoding, UncompressedEncoding};
use pairing::{MillerLoopResult, MultiMillerLoop};
use rand::Rng;
use sextic::groups::{First, Group, PointGroup, Second, Target};
use sextic::{Affine, Curve, Element, ErrorKind, FixedBase, G1, G2, G2Prepared, Gt, PairingCurve, Scalar};

use crate::support::rng;
use crate::testing::{in_own_process, switching_backends};

on_curves!(pairing: scalars, first_group, other_groups, pairings);
on_curves!(without_pairing: scalars, first_group);

fn scalars<C: Curve>() {
    let (s, one) = (Scalar::<C>::random(&mut rng()), Scalar::<C>::ONE);
    assert_eq!(s * s.invert().unwrap(), one);
    assert_eq!(s.square().sqrt().unwrap().square(), s.square());
    assert_eq!(Scalar::from(i64::MIN) + Scalar::from(1u64 << 63), Scalar::<C>::ZERO);
    assert_eq!((one.to_repr()[0], one.to_bytes().last()), (1, Some(&1)));
    assert_eq!(Scalar::from_repr(s.to_repr()).unwrap(), s);
    let mut r = (-one).to_bytes();
    *r.as_mut().last_mut().unwrap() += 1;
    assert_eq!(Scalar::<C>::from_bytes(&r).unwrap_err().kind(), ErrorKind::NotCanonical);
    assert_eq!(Scalar::<C>::from_bytes(&r[1..]).unwrap_err().kind(), ErrorKind::WrongLength);
    assert_eq!(Scalar::<C>::MODULUS[2..], *format!("{r:x}").trim_start_matches('0'));
    assert_eq!(format!("{s:?}"), format!("Scalar({}, hidden)", C::NAME));

    let (generator, root) = (Scalar::<C>::MULTIPLICATIVE_GENERATOR, Scalar::<C>::ROOT_OF_UNITY);
    let squared = |value: Scalar<C>, times| (0..times).fold(value, |value, _| value.square());
    assert!(bool::from(generator.sqrt().is_none()));
    assert_eq!((squared(root, Scalar::<C>::S - 1), squared(generator, Scalar::<C>::S)), (-one, Scalar::DELTA));
    assert_eq!((root * Scalar::ROOT_OF_UNITY_INV, Scalar::TWO_INV.double()), (one, one));
}

fn any_group<G: Group>() {
    let rng = &mut rng();
    let (a, s) = (Element::<G>::random(rng), Scalar::random(rng));
    let (table, scalars) = (FixedBase::new(&a), [s, Scalar::ZERO, Scalar::ONE, -Scalar::ONE, s + Scalar::ONE]);
    let expected = [a.mul_vartime(&s), Element::identity(), a, -a, a * s + a];
    assert_eq!(table.mul_many(&scalars), expected);
    assert_eq!(Element::mul_many(&[a; 5], &scalars).unwrap(), expected);
    assert_eq!(Element::msm(&[a; 5], &scalars).unwrap(), expected.iter().sum());
    assert_eq!(Element::from_bytes_many(&expected.map(|element| element.to_bytes())).unwrap(), expected);
    assert_eq!(Element::<G>::from_bytes_nonidentity(&expected[1].to_bytes()).unwrap_err().kind(), ErrorKind::Identity);
    assert_eq!(<Element<G> as GroupEncoding>::from_bytes(&GroupEncoding::to_bytes(&expected[1])).unwrap(), expected[1]);
    let text = serde_json::to_string(&(a, s)).unwrap();
    assert_eq!(text, format!(r#"["{a:x}","{:x}"]"#, s.to_bytes()));
    assert_eq!(serde_json::from_str::<(Element<G>, Scalar<G::Curve>)>(&text).unwrap(), (a, s));
    assert!(serde_json::from_str::<Element<G>>(&format!(r#""{}""#, "ff".repeat(a.to_bytes().len()))).is_err());
}

/// Whether [r − 1]P = −P, by doubling and adding, which shares nothing with the subgroup check but the group law.
fn order_divides_r<G: PointGroup>(point: Element<G>) -> bool {
    let r_minus_one = (-Scalar::<G::Curve>::ONE).to_bytes();
    let bits = r_minus_one.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1));
    bits.fold(Element::identity(), |sum, bit| if bit { sum.double() + point } else { sum.double() }) == -point
}

fn point_group<G: PointGroup>() {
    any_group::<G>();
    let rng = &mut rng();
    let points = [
        Element::<G>::random(rng),
        Element::identity(),
        Element::generator(),
        Element::random(rng),
        Element::identity(),
    ];
    let affine = Element::to_affine_many(&points);
    assert_eq!(affine, points.map(|point| point.to_affine()));
    assert_eq!((points[0] - affine[0], Element::from(-affine[3])), (points[1], -points[3]));
    let [x, y] = affine[0].coordinates().unwrap();
    assert_eq!((Affine::from_coordinates(&x, &y).unwrap(), affine[1].coordinates()), (affine[0], None));
    affine.iter().for_each(|point| assert_eq!(Affine::from_uncompressed(&point.to_uncompressed()).unwrap(), *point));

    // Changing the low bytes of x gives a random point of the whole curve about every other time.
    let mut bytes = points[0].to_bytes().to_vec();
    let mut anywhere = || {
        rng.fill_bytes(bytes.last_chunk_mut::<8>().unwrap());
        Element::<G>::from_bytes_unchecked(&bytes).ok()
    };
    let point = std::iter::repeat_with(&mut anywhere).flatten().next().unwrap();
    let cleared = point.clear_cofactor();
    assert!(order_divides_r(cleared) && !bool::from(cleared.is_identity()));
    for point in [point, cleared, point + cleared] {
        assert_eq!(bool::from(point.is_in_subgroup()), order_divides_r(point));
        assert_eq!(Element::<G>::from_bytes(&point.to_bytes()).is_ok(), order_divides_r(point));
    }
}

fn first_group<C: Curve>() {
    point_group::<First<C>>();
}

fn other_groups<C: PairingCurve>() {
    point_group::<Second<C>>();
    any_group::<Target<C>>();
}

fn pairings<C>()
where
    C: PairingCurve + MultiMillerLoop<G1Affine = sextic::G1Affine<C>, G2Prepared = G2Prepared<C>, Gt = Gt<C>>,
{
    let rng = &mut rng();
    let (p, q) = (G1::<C>::random(rng), G2::<C>::random(rng));
    let value = sextic::pair(&p, &q.to_affine());
    assert_eq!(sextic::pair_many(&[(p, q), (-p, q)]), [value, -value]);
    assert_eq!(sextic::pair_product(&[(&p, &q); 2]), value.double());
    let (prepared, nothing) = (G2Prepared::new(&q), G2Prepared::new(&G2::identity()));
    let [once, twice, never] = [p, p.double(), G1::identity()].map(|point| point.to_affine());
    let partial = C::multi_miller_loop(&[(&twice, &prepared), (&once, &nothing), (&never, &prepared)]);
    assert_eq!(
        (partial + C::multi_miller_loop(&[(&-once, &prepared)]) + C::Result::default()).final_exponentiation(),
        value
    );
}

#[test]
fn tables_outlive_a_change_of_backend() {
    in_own_process(&[], || {
        let (g, q, mut kept) = (G1::<sextic::Bn254>::generator(), G2::generator(), Vec::new());
        switching_backends(|| kept.push((FixedBase::new(&g), G2Prepared::new(&q))));
        switching_backends(|| {
            for (table, prepared) in &kept {
                assert_eq!(
                    sextic::miller_loop(&[(table * Scalar::from(2), prepared)]).final_exponentiation(),
                    Gt::generator().double()
                );
            }
        });
    });
}
