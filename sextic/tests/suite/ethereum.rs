//! The precompiles, on the EIPs' and go-ethereum's vectors.

use sextic::ethereum::{bls12_381, bn254};
use sextic::{Bn254, Error, ErrorKind, G2Affine};

use crate::support::{bytes, public_cases};

fn check<const N: usize>(precompile: fn(&[u8]) -> Result<[u8; N], Error>, folder: &str, files: &[&str]) {
    for case in files.iter().flat_map(|file| public_cases(&format!("{folder}/{file}.json"))) {
        let expected = match case["ExpectedError"].as_str() {
            None => Ok(bytes(&case["Expected"])),
            Some("invalid input length") => Err(ErrorKind::WrongLength),
            Some("invalid point: not on curve") => Err(ErrorKind::NotOnCurve),
            Some(text) if text.ends_with("subgroup") => Err(ErrorKind::NotInSubgroup),
            Some(_) => Err(ErrorKind::NotCanonical),
        };
        let found = precompile(&bytes(&case["Input"])).map(Vec::from).map_err(|error| error.kind());
        assert_eq!(found, expected, "{}", case["Name"]);
    }
}

#[test]
fn eip_2537() {
    let folder = "eip2537";
    check(bls12_381::g1_add, folder, &["add_G1_bls", "fail-add_G1_bls"]);
    check(bls12_381::g2_add, folder, &["add_G2_bls", "fail-add_G2_bls"]);
    check(bls12_381::g1_msm, folder, &["mul_G1_bls", "fail-mul_G1_bls", "msm_G1_bls.subset", "fail-msm_G1_bls"]);
    check(bls12_381::g2_msm, folder, &["mul_G2_bls", "fail-mul_G2_bls", "msm_G2_bls.constantine", "fail-msm_G2_bls"]);
    check(bls12_381::pairing_check, folder, &["pairing_check_bls", "fail-pairing_check_bls"]);
    check(bls12_381::map_to_g1, folder, &["map_fp_to_G1_bls", "fail-map_fp_to_G1_bls"]);
    check(bls12_381::map_to_g2, folder, &["map_fp2_to_G2_bls", "fail-map_fp2_to_G2_bls"]);
}

#[test]
fn eip_196_and_197() {
    check(bn254::add, "eip196-197", &["bn256Add"]);
    check(bn254::mul, "eip196-197", &["bn256ScalarMul"]);
    check(bn254::pairing_check, "eip196-197", &["bn256Pairing"]);
}

/// The published vectors have no failures.
#[test]
fn bn254_failures() {
    let word = |value: u8| [&[0; 31][..], &[value]].concat();
    let p = hex::decode("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47").unwrap();
    for (point, kind) in [([word(1), word(3)], ErrorKind::NotOnCurve), ([p, word(0)], ErrorKind::NotCanonical)] {
        let point = point.concat();
        assert_eq!(bn254::add(&point).unwrap_err().kind(), kind);
        assert_eq!(bn254::add(&[&[0; 64], &point[..]].concat()).unwrap_err().kind(), kind);
        assert_eq!(bn254::mul(&point).unwrap_err().kind(), kind);
        assert_eq!(bn254::pairing_check(&[&point[..], &[0; 128]].concat()).unwrap_err().kind(), kind);
    }
    assert_eq!(bn254::pairing_check(&[0; 191]).unwrap_err().kind(), ErrorKind::WrongLength);

    // A point of the twist outside G2 fails even beside the identity.
    let on_twist = |x| G2Affine::<Bn254>::from_bytes_unchecked(&[&[0x80], &word(0)[..], &word(x)].concat()).ok();
    let outside = (1..=u8::MAX).find_map(on_twist).unwrap().to_uncompressed_bytes();
    let error = bn254::pairing_check(&[&[0; 64], &outside[1..]].concat()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotInSubgroup);
}
