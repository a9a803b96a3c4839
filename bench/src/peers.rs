//! The other libraries' operations, and one pairing in each.

#![allow(unsafe_code, reason = "blst offers these operations through its C functions alone")]

use ark_ec::AffineRepr;
use ark_ec::pairing::Pairing;
use blst::*;
use mcl_rust::CurveType;
use sextic::bls::{MinKey, PublicKey, Signature};
use sextic::dynamic::Curve;
use sextic::{Bls12_381, G1Affine, G2Affine, Scalar};
use sextic_lab::timing::{Task, race, task};
use sextic_lab::workload::Work;

use crate::{PATIENCE, print_heading};

pub type Signed = (PublicKey<MinKey<Bls12_381>>, [u8; 32], Signature<MinKey<Bls12_381>>);

fn generators() -> (&'static blst_p1, &'static blst_p2) {
    // SAFETY: blst returns the addresses of constants.
    unsafe { (&*blst_p1_generator(), &*blst_p2_generator()) }
}

/// The unit B.
pub fn blst_pairing() -> Task<'static> {
    // SAFETY: blst returns the addresses of constants.
    let (p, q) = unsafe { (&*blst_p1_affine_generator(), &*blst_p2_affine_generator()) };
    task(move || blst_fp12::miller_loop(q, p).final_exp())
}

fn little_endian(scalar: &Scalar<Bls12_381>) -> Vec<u8> {
    scalar.to_bytes().iter().rev().copied().collect()
}

/// In G1 and in G2.
pub fn blst_multiplications(scalar: &Scalar<Bls12_381>) -> [Task<'static>; 2] {
    let ((p, q), first, second) = (generators(), little_endian(scalar), little_endian(scalar));
    [
        // SAFETY: the scalar has 255 bits, and the other arguments are references.
        task(move || unsafe { blst_p1_mult(&mut blst_p1::default(), p, first.as_ptr(), 255) }),
        // SAFETY: the same.
        task(move || unsafe { blst_p2_mult(&mut blst_p2::default(), q, second.as_ptr(), 255) }),
    ]
}

/// In G1 and in G2.
pub fn blst_subgroup_checks() -> [Task<'static>; 2] {
    let (p, q) = generators();
    // SAFETY: the arguments are references.
    [task(move || unsafe { blst_p1_in_g1(p) }), task(move || unsafe { blst_p2_in_g2(q) })]
}

/// To G1 and to G2.
pub fn blst_hashes(message: &'static [u8], tag: &'static [u8]) -> [Task<'static>; 2] {
    let ([text, dst, none], [length, dst_length]) =
        ([message, tag, &[]].map(<[u8]>::as_ptr), [message.len(), tag.len()]);
    [
        // SAFETY: each pointer goes with its slice's length.
        task(move || unsafe { blst_hash_to_g1(&mut blst_p1::default(), text, length, dst, dst_length, none, 0) }),
        // SAFETY: the same.
        task(move || unsafe { blst_hash_to_g2(&mut blst_p2::default(), text, length, dst, dst_length, none, 0) }),
    ]
}

/// Of the first signature, and of all at once. The points have been checked beforehand, as ours have.
pub fn blst_verifications<'a>(signed: &'a [Signed], tag: &'a [u8]) -> [Task<'a>; 2] {
    let read = |(key, _, signature): &Signed| {
        min_pk::PublicKey::from_bytes(&key.to_bytes())
            .ok()
            .zip(min_pk::Signature::from_bytes(&signature.to_bytes()).ok())
    };
    let (keys, signatures): (Vec<_>, Vec<_>) =
        signed.iter().map(|one| read(one).expect("blst reads our points")).unzip();
    let (key, signature, messages) = (keys[0], signatures[0], Vec::from_iter(signed.iter().map(|one| &one.1[..])));
    let batch = move || {
        let weights = Vec::from_iter(keys.iter().map(|_| blst_scalar { b: rand::random() }));
        let (keys, signatures) = (Vec::from_iter(&keys), Vec::from_iter(&signatures));
        min_pk::Signature::verify_multiple_aggregate_signatures(
            &messages,
            tag,
            &keys,
            false,
            &signatures,
            false,
            &weights,
            64,
        )
    };
    [
        task(move || {
            assert_eq!(signature.verify(false, &signed[0].1, tag, &[], &key, false), BLST_ERROR::BLST_SUCCESS)
        }),
        task(move || assert_eq!(batch(), BLST_ERROR::BLST_SUCCESS)),
    ]
}

pub fn blst_msm(points: &[G1Affine<Bls12_381>], scalars: &[Scalar<Bls12_381>]) -> Task<'static> {
    let convert = |point: &G1Affine<Bls12_381>| {
        blst_p1_affine::from(
            min_pk::PublicKey::deserialize(&point.to_uncompressed_bytes()).expect("blst reads our points"),
        )
    };
    let (points, scalars): (Vec<_>, Vec<u8>) =
        (points.iter().map(convert).collect(), scalars.iter().flat_map(little_endian).collect());
    task(move || points.mult(&scalars, 255))
}

pub fn blst_g2_msm(points: &[G2Affine<Bls12_381>], scalars: &[Scalar<Bls12_381>]) -> Task<'static> {
    let read = |point: &G2Affine<Bls12_381>| min_pk::Signature::deserialize(&point.to_uncompressed_bytes());
    let points =
        Vec::from_iter(points.iter().map(|point| blst_p2_affine::from(read(point).expect("blst reads our points"))));
    let scalars = Vec::from_iter(scalars.iter().flat_map(little_endian));
    task(move || points.mult(&scalars, 255))
}

/// The product of two pairings whose lines have been computed beforehand.
pub fn blst_prepared_pairs() -> Task<'static> {
    // SAFETY: blst returns the addresses of constants.
    let (p, q) = unsafe { (&*blst_p1_affine_generator(), &*blst_p2_affine_generator()) };
    let mut lines = vec![blst_fp6::default(); 68];
    // SAFETY: blst writes 68 lines.
    unsafe { blst_precompute_lines(lines.as_mut_ptr(), q) };
    let miller_loop = move || {
        let mut value = blst_fp12::default();
        // SAFETY: blst reads the 68 lines.
        unsafe { blst_miller_loop_lines(&mut value, lines.as_ptr(), p) };
        value
    };
    task(move || (miller_loop() * miller_loop()).final_exp())
}

/// mcl has one current curve, so only the task made last may run.
fn mcl_pairing(curve: CurveType) -> Task<'static> {
    assert!(mcl_rust::init(curve));
    let (mut p, mut q, mut value) = (mcl_rust::G1::zero(), mcl_rust::G2::zero(), mcl_rust::GT::zero());
    assert!(p.set_hash_of(b"p") && q.set_hash_of(b"q"));
    task(move || mcl_rust::pairing(&mut value, &p, &q))
}

fn arkworks_pairing<E: Pairing>() -> Option<Task<'static>> {
    Some(task(|| {
        E::pairing(std::hint::black_box(E::G1Affine::generator()), std::hint::black_box(E::G2Affine::generator()))
    }))
}

pub fn print() {
    print_heading(&["One pairing, in B", "Sextic", "mcl", "arkworks"]);
    for (name, mcl, arkworks) in [
        ("bls12-381", CurveType::BLS12_381, arkworks_pairing::<ark_bls12_381::Bls12_381>()),
        ("bn254", CurveType::SNARK, arkworks_pairing::<ark_bn254::Bn254>()),
        ("bn254-nogami", CurveType::BN254, None),
        ("bls12-377", CurveType::BLS12_377, arkworks_pairing::<ark_bls12_377::Bls12_377>()),
    ] {
        let ours = Curve::named(name).and_then(|curve| Work::PAIRING.task(&curve)).expect("this build has every curve");
        let mut tasks: Vec<Task> = [blst_pairing(), ours, mcl_pairing(mcl)].into_iter().chain(arkworks).collect();
        let seconds = race(&mut tasks, PATIENCE);
        let cell = |i: usize| seconds.get(i).map_or("".into(), |time| format!("{:.2}", time / seconds[0]));
        println!("| {name} | {} | {} | {} |", cell(1), cell(2), cell(3));
    }
}
