//! Pools that are busy, missing or crowded, and work that is interrupted.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Barrier, mpsc};
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use sextic::bls::{Basic, MinKey, SecretKey, Suite};
use sextic::dynamic::{Curve, fork_safe, interruptible};
use sextic::{Bls12_381, Bn254, G1, G2, Gt, Scalar, ethereum};

use crate::support::rng;
use crate::testing::in_own_process;

/// What a client does for each transaction or message.
fn short_work() {
    for pairs in [2, 4] {
        assert_eq!(ethereum::bn254::pairing_check(&vec![0; 192 * pairs]).unwrap()[31], 1);
        assert_eq!(ethereum::bls12_381::pairing_check(&vec![0; 384 * pairs]).unwrap()[31], 1);
        assert_eq!(ethereum::bls12_381::g1_msm(&vec![0; 160 * pairs]).unwrap(), [0; 128]);
        assert!(!sextic::pairing_check(&vec![(G1::<Bls12_381>::generator(), G2::generator()); pairs]));
    }
    let (suite, secret) = (Suite::<MinKey<Bls12_381>, Basic>::new(), SecretKey::random(&mut rng()));
    let entry = (secret.public_key(), b"message", suite.sign(&secret, b"message"));
    assert!(suite.verify(&entry.0, entry.1, &entry.2) && suite.batch_verify(&[entry; 2], &mut rng()));
}

fn long_work() {
    let pairs = [(G1::<Bn254>::generator(), G2::generator()); 32];
    assert_eq!(sextic::pair_product(&pairs), Gt::generator() * Scalar::from(32));
}

#[test]
fn short_work_does_not_start_the_global_pool() {
    in_own_process(&[], || {
        short_work();
        ThreadPoolBuilder::new().build_global().unwrap();
    });
}

#[test]
fn long_work_does_use_it() {
    in_own_process(&[], || {
        long_work();
        assert!(ThreadPoolBuilder::new().build_global().is_err());
    });
}

#[test]
fn short_work_does_not_wait_for_a_busy_pool() {
    static ALL_ARE_BUSY: Barrier = Barrier::new(3);
    in_own_process(&[("RAYON_NUM_THREADS", "2")], || {
        let releases = [(); 2].map(|()| {
            let (release, released) = mpsc::channel();
            rayon::spawn(move || {
                ALL_ARE_BUSY.wait();
                // The limit only turns a deadlock into a failure.
                let _ = released.recv_timeout(Duration::from_secs(120));
            });
            release
        });
        ALL_ARE_BUSY.wait();
        short_work();
        assert!(releases.iter().all(|release| release.send(()).is_ok()), "the work waited for the pool");
    });
}

#[test]
fn work_runs_on_the_callers_thread_if_no_other_can_start() {
    // No system has room for a stack of this size.
    in_own_process(&[("RUST_MIN_STACK", &(usize::MAX / 4).to_string())], || {
        assert!(std::thread::Builder::new().spawn(|| ()).is_err());
        long_work();
        long_work();
        fork_safe(long_work);
    });
}

#[test]
fn other_callers_work_does_not_pile_up_on_a_pools_stacks() {
    thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });
    in_own_process(&[("RAYON_NUM_THREADS", "4")], || {
        let deepest = AtomicUsize::new(0);
        let work = || {
            DEPTH.set(DEPTH.get() + 1);
            deepest.fetch_max(DEPTH.get(), Relaxed);
            long_work();
            DEPTH.set(DEPTH.get() - 1);
        };
        std::thread::scope(|scope| (0..200).for_each(|_| _ = scope.spawn(|| fork_safe(work))));
        assert!(deepest.into_inner() <= 2);
    });
}

#[test]
fn an_interruption_ends_a_search_and_a_list_and_leaves_no_trace() {
    // Each of these would take minutes at least.
    assert_eq!(interruptible(|| Err("stop"), || Curve::cocks_pinch(61, 1000, 163, || ())).unwrap_err(), "stop");
    let (p, q) = (G1::<Bls12_381>::generator(), G2::generator());
    assert_eq!(interruptible(|| Err(7), || sextic::pair_product(&vec![(&p, &q); 2_000_000])).unwrap_err(), 7);
    assert_eq!(interruptible(|| Ok::<_, ()>(()), long_work), Ok(()));
    long_work();
}
