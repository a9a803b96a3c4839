//! Every curve at once, each on a thread with a small stack.

use sextic::dynamic::{Curve, Group};
use sextic::{MulOptions, PairOptions};

const STACK_BYTES: usize = 2 << 20;

fn use_everything(curve: &Curve) {
    let (about, two) = (curve.describe(), curve.scalar(&2.into()));
    for group in &about.groups {
        let generator = curve.generator(group.group).unwrap();
        let twice = curve.element_from_bytes(group.group, &generator.add(&generator).unwrap().to_bytes());
        for &algorithm in &group.algorithms {
            assert_eq!(generator.mul(&two, MulOptions::new().algorithm(algorithm)), twice);
        }
        assert_eq!(curve.msm(group.group, &[&generator], &[&two]), twice);
        assert_eq!(curve.msm_vartime(group.group, &[&generator], &[&two]), twice);
    }
    for &algorithm in about.pairing.iter().flat_map(|pairing| &pairing.algorithms[0].1) {
        let [p, q] = [Group::G1, Group::G2].map(|group| curve.generator(group).unwrap());
        assert_eq!(curve.pair(&p, &q, PairOptions::new().algorithm(algorithm)), curve.generator(Group::Gt));
    }
}

#[test]
fn many_threads_use_different_curves_on_two_mebibytes_each() {
    std::thread::scope(|scope| {
        for name in Curve::names() {
            let thread = std::thread::Builder::new().name(name.into()).stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, move || use_everything(&Curve::named(name).unwrap())).unwrap();
        }
    });
}
