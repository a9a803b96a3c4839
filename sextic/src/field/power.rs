//! Powers with public exponents, and square roots in F_p.

use super::Field;
use crate::arch::Mask;
use crate::int;

const WINDOW: usize = 5;

/// base^⌊exponent/2^shift⌋ by sliding windows. The time depends on the exponent alone.
pub(crate) fn pow_vartime<F: Field>(base: &F, exponent: &[u64], shift: usize) -> F {
    let mut odd_powers = [*base; 1 << (WINDOW - 1)];
    let square = base.square();
    for i in 1..odd_powers.len() {
        odd_powers[i] = odd_powers[i - 1].mul(&square);
    }
    let (mut power, mut end) = (F::one(base.context()), int::bit_length_vartime(exponent));
    while end > shift {
        let width = if int::window(exponent, end - 1, 1) == 0 { 1 } else { WINDOW.min(end - shift) };
        let digit = int::window(exponent, end - width, width);
        let zeros = if digit == 0 { 0 } else { digit.trailing_zeros() as usize };
        for _ in zeros..width {
            power = power.square();
        }
        if digit != 0 {
            power = power.mul(&odd_powers[(digit >> zeros) as usize / 2]);
        }
        end -= width - zeros;
    }
    power
}

/// Tonelli–Shanks in constant time, in a field of `size` = 2^s·t + 1 elements, with a root of unity of order 2^s. With s = 1 it is a^((size+1)/4).
pub(crate) fn sqrt_by_exponentiation<F: Field>(a: &F, size: &[u64], two_adicity: u32, root_of_unity: &F) -> (F, Mask) {
    let context = a.context();
    let half_power = pow_vartime(a, size, two_adicity as usize + 1);
    let mut root = half_power.mul(a);
    // root² = a·error, and each pass halves the greatest order that the error can have.
    let (mut error, mut unity, one) = (half_power.mul(&root), *root_of_unity, F::one(context));
    for order in (1..two_adicity).rev() {
        let needs_fixing = !(1..order).fold(error, |power, _| power.square()).equals(&one);
        root.assign_if(needs_fixing, &root.mul(&unity));
        unity = unity.square();
        error.assign_if(needs_fixing, &error.mul(&unity));
    }
    (root, root.square().equals(a))
}
