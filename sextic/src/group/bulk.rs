//! Many additions at once, for the bucket method: points share one inversion in affine form. Variable-time.

use alloc::vec::Vec;

use super::{Affine, Cyclotomic, Projective, Weierstrass};
use crate::backend::Mask;
use crate::exponent::Law;
use crate::exponent::buckets::Bulk;
use crate::field::formula::MAX_COPIES;
use crate::field::{Field, invert_nonzero, scratch_length};

/// One more factor in Montgomery's trick: the run of the line through two points.
#[inline(always)]
pub(crate) fn times_run<F: Field>(product: &F, x1: &F, x2: &F) -> F {
    product.mul(&x2.sub(x1))
}

/// The sum of two points from the slope of their line. 1M + 1S.
#[inline(always)]
fn sum_by_slope<F: Field>(slope: &F, [x1, y1]: &Affine<F>, x2: &F) -> Affine<F> {
    let x3 = slope.square().sub(x1).sub(x2);
    round!(x3);
    [x3, slope.mul(&x1.sub(&x3)).sub(y1)]
}

/// One step back in Montgomery's trick, from the product of the earlier runs and the inverse of that times this run. It
/// gives the coordinates of the sum, and then the inverse of the earlier runs.
#[inline(always)]
pub(crate) fn affine_sum<F: Field>(earlier: &F, inverse: &F, p @ [x1, y1]: &Affine<F>, [x2, y2]: &Affine<F>) -> [F; 3] {
    let [x3, y3] = sum_by_slope(&earlier.mul(inverse).mul(&y2.sub(y1)), p, x2);
    [x3, y3, times_run(inverse, x1, x2)]
}

/// Inverts all, and says whether none was zero.
fn invert_together<F: Field>(elements: &mut [F]) -> bool {
    let Some(&first) = elements.first() else { return true };
    invert_nonzero(elements, &mut alloc::vec![first; scratch_length(elements.len())]);
    !elements[0].is_zero().reveal()
}

impl<F: Field> Weierstrass<'_, F> {
    /// The same as `add_pairs`, where some pair is equal or opposite.
    #[cold]
    fn add_pairs_with_tangents(&self, points: &mut [Affine<F>], pairs: &[[u32; 2]]) -> Vec<u32> {
        let (mut vanished, mut lines, mut runs) = (Vec::new(), Vec::new(), Vec::new());
        for pair in pairs {
            let [[x1, y1], [x2, y2]] = pair.map(|place| &points[place as usize]);
            let (run, rise) = if !x1.equals(x2).reveal() {
                (x2.sub(x1), y2.sub(y1))
            } else if y1.equals(y2).reveal() {
                (y1.double(), x1.square().scale(3).add(&self.data.a.value(self.context)))
            } else {
                vanished.push(pair[0]);
                continue;
            };
            runs.push(run);
            lines.push((pair.map(|place| place as usize), rise));
        }
        invert_together(&mut runs);
        for (&([i, j], rise), inverse) in lines.iter().zip(&runs) {
            points[i] = sum_by_slope(&rise.mul(inverse), &points[i], &points[j][0]);
        }
        vanished
    }
}

impl<F: Field> Bulk for Weierstrass<'_, F> {
    type Item = Affine<F>;
    type Element = Projective<F>;
    type Scratch = Vec<F>;

    #[inline(always)]
    fn push(&self, points: &mut Vec<Affine<F>>, point: &Affine<F>, negative: bool) {
        // The sign is as likely one way as the other, so a branch would cost more than the selection.
        points.extend_from_slice(core::slice::from_ref(point));
        points.last_mut().into_iter().for_each(|[_, y]| y.negate_if(Mask::from_bool(negative)));
    }

    fn image(&self, point: &Affine<F>) -> Affine<F> {
        Weierstrass::image(self, point).unwrap_or(*point)
    }

    fn lift(&self, [x, y]: &Affine<F>) -> Projective<F> {
        [*x, *y, F::one(self.context)]
    }

    /// 5M + 1S each. The runs are multiplied up in several chains, whose steps do not wait for each other: product
    /// i + `chains` is product i times run i. On the way back, each gives way to its inverse.
    #[inline(never)]
    fn add_pairs(&self, points: &mut [Affine<F>], pairs: &[[u32; 2]], products: &mut Vec<F>) -> Vec<u32> {
        let (one, chains) = (F::one(self.context), (MAX_COPIES / F::DEGREE).clamp(1, pairs.len().div_ceil(4).max(1)));
        products.resize(products.len().max(pairs.len() + chains), one);
        products[..chains].fill(one);
        let rows = || pairs.chunks(chains).enumerate().map(|(row, pairs)| (row * chains, pairs));
        for (start, pairs) in rows() {
            let (earlier, later) = products[start..].split_at_mut(chains);
            let x = |i: usize, side: usize| &points[pairs[i][side] as usize][0];
            side_by_side!(F: TimesRun, &mut later[..pairs.len()], |i| (&earlier[i], x(i, 0), x(i, 1)), |product, x1, x2| {
                times_run(product, x1, x2)
            });
        }
        if !invert_together(&mut products[pairs.len()..][..chains]) {
            return self.add_pairs_with_tangents(points, pairs);
        }
        let mut results = [[one; 3]; MAX_COPIES];
        for (start, pairs) in rows().rev() {
            let (earlier, inverses) = products[start..].split_at_mut(chains);
            let point = |i: usize, side: usize| &points[pairs[i][side] as usize];
            side_by_side!(
                F: AffineSum,
                &mut results[..pairs.len()],
                |i| (&earlier[i], &inverses[i], point(i, 0), point(i, 1)),
                |earlier, inverse, p, q| affine_sum(earlier, inverse, p, q)
            );
            for ((pair, product), [x, y, inverse]) in pairs.iter().zip(earlier).zip(&results) {
                let [old_x, old_y] = &mut points[pair[0] as usize];
                (*old_x, *old_y, *product) = (*x, *y, *inverse);
            }
        }
        Vec::new()
    }
}

/// A multiplicative group has no cheaper form than its own.
pub(crate) trait Multiplicative: Law {}

impl<F: Field> Multiplicative for Cyclotomic<'_, F> {}

#[cfg(feature = "dynamic")]
impl<K: Field> Multiplicative for super::Units<'_, K> where Self: Law {}

impl<L: Multiplicative> Bulk for L {
    type Item = L::Element;
    type Element = L::Element;
    type Scratch = ();

    fn push(&self, items: &mut Vec<L::Element>, f: &L::Element, negative: bool) {
        items.push(if negative { self.neg(f) } else { *f });
    }

    fn image(&self, f: &L::Element) -> L::Element {
        self.endomorphism(f).unwrap_or(*f)
    }

    fn lift(&self, f: &L::Element) -> L::Element {
        *f
    }

    fn add_pairs(&self, items: &mut [L::Element], pairs: &[[u32; 2]], (): &mut ()) -> Vec<u32> {
        for &[i, j] in pairs {
            items[i as usize] = self.add(&items[i as usize], &items[j as usize]);
        }
        Vec::new()
    }
}
