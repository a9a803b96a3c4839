// A caller who has changed the rounding mode gets the usual answers, and gets the mode back. No subnormal occurs.

#include <assert.h>
#include <fenv.h>
#include <sextic.h>
#include <string.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#define OK(call) assert((call) == SEXTIC_STATUS_OK)
#define TEXT(literal) ((sextic_bytes){(const uint8_t *)literal, sizeof literal - 1})

typedef struct {
    uint8_t bytes[2][8192];
} answers;

// Hashes, multiplies, pairs and exponentiates, with a zero scalar too. Objects are not freed here.
static answers compute(sextic_curve *curve) {
    answers found = {0};
    sextic_g1 *p, *multiple;
    sextic_g2 *q;
    sextic_gt *value, *power;
    sextic_scalar *scalar;
    OK(sextic_g1_hash(&p, curve, TEXT("p"), TEXT("TAG")));
    OK(sextic_g2_hash(&q, curve, TEXT("q"), TEXT("TAG")));
    for (int i = 0; i < 2; i++) {
        OK(sextic_scalar_from_int(&scalar, curve, 123456789 * i));
        OK(sextic_g1_mul(&multiple, p, scalar, NULL));
        OK(sextic_pair(&value, multiple, q, NULL));
        OK(sextic_gt_pow(&power, value, scalar, NULL));
        OK(sextic_gt_to_bytes(&(sextic_buffer){found.bytes[i], sizeof found.bytes[i], 0}, power));
    }
    return found;
}

// Which way two divisions round tells all four modes apart. Some libraries' fegetround reads the x87 unit alone.
static int observed_rounding(void) {
    volatile double one = 1, ten = 10, tenth = one / ten, negative = -one / ten;
    return (tenth == 0x1.999999999999ap-4) + 2 * (negative == -0x1.999999999999ap-4);
}

int main(int count, char **names) {
    for (int i = 1; i < count; i++) {
        sextic_curve *curve;
        OK(sextic_curve_open(&curve, names[i]));
        answers usual = compute(curve);
#ifdef __x86_64__
        assert(!(_mm_getcsr() & (_MM_EXCEPT_DENORM | _MM_EXCEPT_UNDERFLOW | _MM_EXCEPT_OVERFLOW | _MM_EXCEPT_INVALID)));
#endif
        int modes[] = {FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD, FE_TONEAREST};
        for (int mode = 0; mode < 4; mode++) {
            assert(!fesetround(modes[mode]));
            answers found = compute(curve);
            assert(observed_rounding() == mode && !memcmp(&found, &usual, sizeof usual));
        }
    }
    return 0;
}
