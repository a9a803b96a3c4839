//! Keys, signatures, pairings and sums on bls12-381.

use blst::BLST_ERROR::BLST_SUCCESS;
use blst::{MultiPoint, blst_fp12, min_pk, min_sig};
use sextic::bls::{Augmented, Basic, MinKey, MinSignature, ProofOfPossession, PublicKey, SecretKey, Signature, Suite};
use sextic::{Bls12_381, Element, G1, G2, Scalar, arkworks, pair};

use crate::{random_bytes, rng};

macro_rules! variant {
    ($peer:ident, $variant:ty, $group:literal) => {
        #[test]
        fn $peer() {
            let rng = &mut rng();
            let tag =
                |kind, scheme| format!("BLS_{kind}_BLS12381{}_XMD:SHA-256_SSWU_RO_{scheme}_", $group).into_bytes();
            let possession = Suite::<$variant, ProofOfPossession>::new();
            let (mut signed, mut signatures, mut their_keys, mut their_signatures) = (vec![], vec![], vec![], vec![]);
            for _ in 0..16 {
                let [material, info, message] = [32..80, 0..9, 0..200].map(|lengths| random_bytes(rng, lengths));
                let ours = SecretKey::<$variant>::derive(&material, &info).unwrap();
                let theirs = $peer::SecretKey::key_gen(&material, &info).unwrap();
                let (key, their_key) = (theirs.sk_to_pk().compress(), theirs.sk_to_pk());
                assert_eq!(**ours.to_bytes(), theirs.to_bytes());
                assert_eq!(PublicKey::from_bytes(&key).unwrap(), ours.public_key());
                assert_eq!(*ours.public_key().point().to_uncompressed_bytes(), their_key.serialize());

                let (basic, augmented) = (Suite::<_, Basic>::new(), Suite::<_, Augmented>::new());
                for (signature, tag, prefix, message) in [
                    (basic.sign(&ours, &message), tag("SIG", "NUL"), &[][..], &message[..]),
                    (augmented.sign(&ours, &message), tag("SIG", "AUG"), &key, &message),
                    (possession.sign(&ours, &message), tag("SIG", "POP"), &[], &message),
                    (possession.prove_possession(&ours), tag("POP", "POP"), &[], &key),
                ] {
                    let expected = theirs.sign(message, &tag, prefix);
                    assert_eq!(Signature::from_bytes(&expected.compress()).unwrap(), signature);
                    let read = $peer::Signature::from_bytes(&signature.to_bytes()).unwrap();
                    assert_eq!(read.verify(true, message, &tag, prefix, &their_key, true), BLST_SUCCESS);
                }
                their_keys.push(their_key);
                their_signatures.push(theirs.sign(&message, possession.tag(), &[]));
                signatures.push(possession.sign(&ours, &message));
                signed.push((ours.public_key(), message));
            }
            let sum = $peer::AggregateSignature::aggregate(&Vec::from_iter(&their_signatures), true).unwrap();
            let sum = Signature::from_bytes(&sum.to_signature().compress()).unwrap();
            assert_eq!(sum, Signature::aggregate(&signatures).unwrap());
            assert!(possession.aggregate_verify(&signed, &sum));

            let scalars = [(); 16].map(|()| Scalar::<Bls12_381>::random(rng));
            let expected = their_keys.mult(&scalars.map(|scalar| arkworks::to_bytes(&scalar)).concat(), 255);
            let points = Vec::from_iter(signed.iter().map(|(key, _)| key.point()));
            assert_eq!(
                *Element::msm_vartime(&points, &scalars).unwrap().to_bytes(),
                expected.to_public_key().compress()
            );
        }
    };
}

variant!(min_pk, MinKey<Bls12_381>, "G2");
variant!(min_sig, MinSignature<Bls12_381>, "G1");

#[test]
fn pairings() {
    let rng = &mut rng();
    for _ in 0..8 {
        let (p, q) = (G1::<Bls12_381>::random(rng), G2::random(rng));
        let their_p = min_pk::PublicKey::from_bytes(&p.to_bytes()).unwrap();
        let their_q = min_pk::Signature::from_bytes(&q.to_bytes()).unwrap();
        let expected = blst_fp12::miller_loop(&their_q.into(), &their_p.into()).final_exp().to_bendian();
        // blst writes the coefficients of 1, w, w², … in turn.
        let ours = pair(&p, &q).to_bytes();
        assert_eq!([0, 3, 1, 4, 2, 5].map(|i| &ours[96 * i..][..96]).concat(), expected);
    }
}
