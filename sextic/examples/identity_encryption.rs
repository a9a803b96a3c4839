//! Boneh–Franklin identity-based encryption, at two security levels by changing one type.
//!
//! This is the paper's FullIdent, which refuses a ciphertext that has been changed.

use sextic::hash::{Xof, expand};
use sextic::{Bls12_381, Bls24_509, Error, G1, G2, PairingCurve, Scalar, pair};
use zeroize::Zeroizing;

struct Ciphertext<C: PairingCurve> {
    commitment: G2<C>,
    seed: Vec<u8>,
    body: Vec<u8>,
}

fn point_of<C: PairingCurve>(name: &str) -> Result<G1<C>, Error> {
    G1::hash(name.as_bytes(), b"IBE-EXAMPLE-NAME")
}

fn nonce<C: PairingCurve>(seed: &[u8], message: &[u8]) -> Result<Scalar<C>, Error> {
    Scalar::hash(&[seed, message].concat(), b"IBE-EXAMPLE-NONCE")
}

fn masked(bytes: &[u8], key: &[u8], tag: &[u8]) -> Result<Vec<u8>, Error> {
    let mut mask = vec![0; bytes.len()];
    expand::<Xof<shake::Shake256, 256>>(&mut mask, key, tag)?;
    Ok(bytes.iter().zip(mask).map(|(byte, mask)| byte ^ mask).collect())
}

fn encrypt<C: PairingCurve>(authority: &G2<C>, name: &str, message: &[u8]) -> Result<Ciphertext<C>, Error> {
    let seed: [u8; 32] = rand::random();
    let nonce = nonce(&seed, message)?;
    let shared = pair(&(point_of(name)? * nonce), authority);
    Ok(Ciphertext {
        commitment: G2::generator() * nonce,
        seed: masked(&seed, &shared.to_bytes(), b"IBE-EXAMPLE-SEED")?,
        body: masked(message, &seed, b"IBE-EXAMPLE-BODY")?,
    })
}

fn decrypt<C: PairingCurve>(key: &G1<C>, ciphertext: &Ciphertext<C>) -> Result<Option<Vec<u8>>, Error> {
    let seed = masked(&ciphertext.seed, &pair(key, &ciphertext.commitment).to_bytes(), b"IBE-EXAMPLE-SEED")?;
    let message = masked(&ciphertext.body, &seed, b"IBE-EXAMPLE-BODY")?;
    Ok((G2::generator() * nonce(&seed, &message)? == ciphertext.commitment).then_some(message))
}

fn demonstrate<C: PairingCurve>() -> Result<(), Error> {
    let master = Zeroizing::new(Scalar::<C>::random(&mut rand::rng()));
    let authority = G2::generator() * *master;
    let (alice, bob) = (point_of("alice")? * *master, point_of("bob")? * *master);

    let mut ciphertext = encrypt(&authority, "alice", b"at noon")?;
    assert_eq!(decrypt(&alice, &ciphertext)?.as_deref(), Some(&b"at noon"[..]));
    assert_eq!(decrypt(&bob, &ciphertext)?, None);
    ciphertext.body[0] ^= 1;
    assert_eq!(decrypt(&alice, &ciphertext)?, None);
    println!("{}: only alice can read the message", C::NAME);
    Ok(())
}

fn main() -> Result<(), Error> {
    demonstrate::<Bls12_381>()?;
    demonstrate::<Bls24_509>()
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
