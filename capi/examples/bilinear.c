// Checks e([s]P, Q) = e(P, Q)^s for a random s, and shows how an error is reported.

#include <sextic.h>
#include <stdio.h>

int main(int argc, char **argv) {
    sextic_curve *curve = NULL;
    sextic_scalar *s = NULL;
    sextic_g1 *p = NULL, *sp = NULL;
    sextic_g2 *q = NULL;
    sextic_gt *left = NULL, *base = NULL, *right = NULL;
    bool equal = false;

    // Success is 0, so the first failure ends the chain.
    if (sextic_curve_open(&curve, argc > 1 ? argv[1] : "bls12-381")
        || sextic_scalar_random(&s, curve)
        || sextic_g1_generator(&p, curve)
        || sextic_g2_generator(&q, curve)
        || sextic_g1_mul(&sp, p, s, NULL)
        || sextic_pair(&left, sp, q, NULL)
        || sextic_pair(&base, p, q, NULL)
        || sextic_gt_pow(&right, base, s, NULL)
        || sextic_gt_equal(&equal, left, right)) {
        fprintf(stderr, "error: %s\n", sextic_last_error());
    } else {
        printf("%s: %s\n", sextic_curve_name(curve), equal ? "bilinear" : "not bilinear");
    }

    sextic_gt_free(right);
    sextic_gt_free(base);
    sextic_gt_free(left);
    sextic_g2_free(q);
    sextic_g1_free(sp);
    sextic_g1_free(p);
    sextic_scalar_free(s);
    sextic_curve_free(curve);
    return !equal;
}
