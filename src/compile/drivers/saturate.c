// GCC's -ftrapv calls these for signed arithmetic. Its own abort on overflow; these give the nearest value that fits.

#include <limits.h>

#define SATURATING(Type, width, LOWEST, HIGHEST)                                                  \
    Type __addv##width##3(Type a, Type b) {                                                       \
        Type sum;                                                                                 \
        return __builtin_add_overflow(a, b, &sum) ? (a < 0 ? LOWEST : HIGHEST) : sum;             \
    }                                                                                             \
    Type __subv##width##3(Type a, Type b) {                                                       \
        Type difference;                                                                          \
        return __builtin_sub_overflow(a, b, &difference) ? (a < 0 ? LOWEST : HIGHEST) : difference; \
    }                                                                                             \
    Type __mulv##width##3(Type a, Type b) {                                                       \
        Type product;                                                                             \
        return __builtin_mul_overflow(a, b, &product) ? ((a < 0) != (b < 0) ? LOWEST : HIGHEST) : product; \
    }                                                                                             \
    Type __negv##width##2(Type a) { return __subv##width##3(0, a); }                              \
    Type __absv##width##2(Type a) { return a < 0 ? __subv##width##3(0, a) : a; }

#ifdef __cplusplus
extern "C" {
#endif

SATURATING(int, si, INT_MIN, INT_MAX)
SATURATING(long long, di, LLONG_MIN, LLONG_MAX)

#ifdef __cplusplus
}
#endif
