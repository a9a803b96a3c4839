//! Checks that a polynomial behind a KZG commitment has the value y at z, as Ethereum does for blobs.

use sextic::{Bls12_381, Error, G1, G2, Scalar, pairing_check};

/// `tau` is the trusted setup's secret times the generator. Malformed input is an error.
pub fn verify(tau: &G2<Bls12_381>, commitment: &[u8], z: &[u8], y: &[u8], proof: &[u8]) -> Result<bool, Error> {
    let (commitment, proof) = (G1::from_bytes(commitment)?, G1::from_bytes(proof)?);
    // e(C − yG, H) = e(π, τH − zH), with z moved into G1, where it is cheaper.
    let terms = G1::msm_vartime(&[proof, -G1::generator()], &[Scalar::from_bytes(z)?, Scalar::from_bytes(y)?])?;
    Ok(pairing_check(&[(commitment + terms, G2::generator()), (-proof, *tau)]))
}

fn main() -> Result<(), Error> {
    // A toy setup: whoever knows τ can open a commitment to anything.
    let tau = Scalar::<Bls12_381>::random(&mut rand::rng());
    let (g, setup) = (G1::generator(), G2::generator() * tau);
    // f(X) = X² + 1 has f(3) = 10, and (f(X) − 10)/(X − 3) = X + 3.
    let (commitment, proof) = (g * tau.square() + g, g * (tau + Scalar::from(3)));
    for y in [10, 11] {
        let [z_bytes, y_bytes] = [3, y].map(|value| Scalar::<Bls12_381>::from(value).to_bytes());
        let holds = verify(&setup, &commitment.to_bytes(), &z_bytes, &y_bytes, &proof.to_bytes())?;
        println!("f(3) = {y}: {holds}");
        assert_eq!(holds, y == 10);
    }
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
