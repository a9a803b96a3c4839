//! Many additions at once, for the bucket method: points share one inversion in affine form. Variable-time.

use alloc::vec::Vec;

use super::{Affine, Cyclotomic, Projective, Weierstrass};
use crate::arch::Mask;
use crate::exponent::Law;
use crate::exponent::buckets::Bulk;
use crate::field::{Field, Product, Square, invert_nonzero, scratch_length};

pub(crate) struct Slopes<F> {
    runs: Vec<F>,
    scratch: Vec<F>,
}

impl<F> Default for Slopes<F> {
    fn default() -> Self {
        Self { runs: Vec::new(), scratch: Vec::new() }
    }
}

impl<F: Field> Slopes<F> {
    /// Inverts the runs, and says whether none was zero.
    fn invert(&mut self) -> bool {
        let first = self.runs[0];
        if self.scratch.len() < scratch_length(self.runs.len()) {
            self.scratch.resize(scratch_length(self.runs.len()), first);
        }
        invert_nonzero(&mut self.runs, &mut self.scratch);
        !self.runs[0].is_zero().reveal()
    }
}

/// Finishes N additions from the rises of their lines and the inverses of the runs. 2M + 1S each.
#[inline(always)]
fn finish<F: Field, const N: usize>(points: &mut [Affine<F>], pairs: &[[u32; 2]; N], rises: &[F; N], inverses: &[F]) {
    outlined!(&rises[0], {
        let point = |i: usize, side: usize| &points[pairs[i][side] as usize];
        let slopes = F::products::<N>(array!(|i| Product(&rises[i], &inverses[i])));
        let squares = F::products::<N>(array!(|i| Square(&slopes[i])));
        let xs: [F; N] = array!(|i| squares[i].sub(&point(i, 0)[0]).sub(&point(i, 1)[0]));
        let runs: [F; N] = array!(|i| point(i, 0)[0].sub(&xs[i]));
        let heights = F::products::<N>(array!(|i| Product(&slopes[i], &runs[i])));
        for (i, pair) in pairs.iter().enumerate() {
            let [x, y] = &mut points[pair[0] as usize];
            (*x, *y) = (xs[i].tidied(), heights[i].sub(y));
        }
    });
}

impl<F: Field> Weierstrass<'_, F> {
    /// The same as `add_pairs`, where some pair is equal or opposite.
    #[cold]
    fn add_pairs_with_tangents(
        &self,
        points: &mut [Affine<F>],
        pairs: &[[u32; 2]],
        slopes: &mut Slopes<F>,
    ) -> Vec<u32> {
        let (mut vanished, mut lines) = (Vec::new(), Vec::new());
        slopes.runs.clear();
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
            slopes.runs.push(run);
            lines.push((*pair, rise));
        }
        if !lines.is_empty() {
            slopes.invert();
        }
        for (i, (pair, rise)) in lines.iter().enumerate() {
            finish(points, &[*pair], &[*rise], &slopes.runs[i..]);
        }
        vanished
    }
}

impl<F: Field> Bulk for Weierstrass<'_, F> {
    type Item = Affine<F>;
    type Element = Projective<F>;
    type Scratch = Slopes<F>;

    #[inline(always)]
    fn push(&self, points: &mut Vec<Affine<F>>, [x, y]: &Affine<F>, negative: bool) {
        // The sign is as likely one way as the other, so a branch would cost more than the selection.
        outlined!(x, points.push([*x, F::select(Mask::from_bool(negative), &y.neg(), y)]));
    }

    fn image(&self, point: &Affine<F>) -> Affine<F> {
        outlined!(point, Weierstrass::image(self, point).unwrap_or(*point))
    }

    fn lift(&self, [x, y]: &Affine<F>) -> Projective<F> {
        [*x, *y, F::one(self.context)]
    }

    /// 5M + 1S each.
    fn add_pairs(&self, points: &mut [Affine<F>], pairs: &[[u32; 2]], slopes: &mut Slopes<F>) -> Vec<u32> {
        if pairs.is_empty() {
            return Vec::new();
        }
        outlined!(&F::Prime::zero(self.context), {
            slopes.runs.clear();
            for &[i, j] in pairs {
                slopes.runs.push(points[j as usize][0].sub(&points[i as usize][0]));
            }
            if !slopes.invert() {
                return self.add_pairs_with_tangents(points, pairs, slopes);
            }
            let (fours, rest) = pairs.as_chunks::<4>();
            for (k, four) in fours.iter().enumerate() {
                let rises = array!(|i| points[four[i][1] as usize][1].sub(&points[four[i][0] as usize][1]));
                finish(points, four, &rises, &slopes.runs[4 * k..]);
            }
            for (k, &[i, j]) in rest.iter().enumerate() {
                let rise = points[j as usize][1].sub(&points[i as usize][1]);
                finish(points, &[[i, j]], &[rise], &slopes.runs[4 * fours.len() + k..]);
            }
            Vec::new()
        })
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
