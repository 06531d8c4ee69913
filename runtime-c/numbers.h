// Int, Float and Bool. Int arithmetic wraps, and a divisor is never zero.
#ifndef DAWN_RUNTIME_NUMBERS_H
#define DAWN_RUNTIME_NUMBERS_H

#include "object.h"

#ifdef __cplusplus
extern "C" {
#endif

double fmod(double, double);
double sqrt(double);
double fma(double, double, double);

DAWN_INLINE int64_t dawn_int_add(int64_t a, int64_t b) {
  return (int64_t)((uint64_t)a + (uint64_t)b);
}
DAWN_INLINE int64_t dawn_int_subtract(int64_t a, int64_t b) {
  return (int64_t)((uint64_t)a - (uint64_t)b);
}
DAWN_INLINE int64_t dawn_int_multiply(int64_t a, int64_t b) {
  return (int64_t)((uint64_t)a * (uint64_t)b);
}
DAWN_INLINE int64_t dawn_int_negate(int64_t a) {
  return dawn_int_subtract(0, a);
}
// GCC may know that both fit 32 bits, and yet not use the cheaper division.
DAWN_INLINE int dawn_are_known_small(int64_t a, int64_t b) {
  int are_small = (uint64_t)(a | b) >> 32 == 0;
  return DAWN_IS_CONSTANT(are_small) && are_small;
}
DAWN_INLINE int64_t dawn_int_divide(int64_t a, int64_t b) {
  if (dawn_are_known_small(a, b)) return (uint32_t)a / (uint32_t)b;
  return b == -1 ? dawn_int_negate(a) : a / b;
}
DAWN_INLINE int64_t dawn_int_remainder(int64_t a, int64_t b) {
  if (dawn_are_known_small(a, b)) return (uint32_t)a % (uint32_t)b;
  return b == -1 ? 0 : a % b;
}
DAWN_INLINE int64_t dawn_int_and(int64_t a, int64_t b) { return a & b; }
DAWN_INLINE int64_t dawn_int_or(int64_t a, int64_t b) { return a | b; }
DAWN_INLINE int64_t dawn_int_xor(int64_t a, int64_t b) { return a ^ b; }
DAWN_INLINE int64_t dawn_int_not(int64_t a) { return ~a; }
DAWN_INLINE int64_t dawn_int_shift_left(int64_t a, int64_t b) {
  return (int64_t)((uint64_t)a << (b & 63));
}
DAWN_INLINE int64_t dawn_int_shift_right(int64_t a, int64_t b) {
  return a < 0 ? ~(~a >> (b & 63)) : a >> (b & 63);
}
DAWN_INLINE int64_t dawn_int_shift_right_unsigned(int64_t a, int64_t b) {
  return (int64_t)((uint64_t)a >> (b & 63));
}
DAWN_INLINE int64_t dawn_int_count_ones(int64_t a) {
  uint64_t bits = (uint64_t)a;
  bits -= bits >> 1 & 0x5555555555555555u;
  bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
  bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu;
  return (int64_t)(bits * 0x0101010101010101u >> 56);
}
DAWN_INLINE uint8_t dawn_int_equal(int64_t a, int64_t b) { return a == b; }
DAWN_INLINE uint8_t dawn_int_less(int64_t a, int64_t b) { return a < b; }
DAWN_INLINE uint8_t dawn_int_less_unsigned(int64_t a, int64_t b) {
  return (uint64_t)a < (uint64_t)b;
}
DAWN_INLINE uint8_t dawn_int_within(int64_t index, int64_t length) {
  return DAWN_NEARLY_ALWAYS((uint64_t)index < (uint64_t)length);
}
DAWN_INLINE double dawn_int_to_float(int64_t a) { return (double)a; }
DAWN_INLINE uint8_t dawn_bool_not(uint8_t a) { return !a; }
DAWN_INLINE uint8_t dawn_bool_equal(uint8_t a, uint8_t b) { return a == b; }
DAWN_INLINE double dawn_float_add(double a, double b) { return a + b; }
DAWN_INLINE double dawn_float_subtract(double a, double b) { return a - b; }
DAWN_INLINE double dawn_float_multiply(double a, double b) { return a * b; }
DAWN_INLINE double dawn_float_divide(double a, double b) { return a / b; }
DAWN_INLINE double dawn_float_remainder(double a, double b) {
  return fmod(a, b);
}
DAWN_INLINE double dawn_float_negate(double a) { return -a; }
DAWN_INLINE uint8_t dawn_float_equal(double a, double b) { return a == b; }
DAWN_INLINE uint8_t dawn_float_less(double a, double b) { return a < b; }
DAWN_INLINE uint8_t dawn_float_less_equal(double a, double b) { return a <= b; }
// Truncates and saturates. NaN gives 0.
DAWN_INLINE int64_t dawn_float_to_int(double a) {
  if (a >= 0x1p63) return INT64_MAX;
  if (a > -0x1p63) return (int64_t)a;
  return a < 0 ? INT64_MIN : 0;
}
DAWN_INLINE int64_t dawn_float_to_bits(double a) {
  dawn_word word;
  word.f = a;
  return word.i;
}
// IEEE 754 rounds these two exactly, so every host agrees.
DAWN_INLINE double dawn_float_sqrt(double a) { return sqrt(a); }
DAWN_INLINE double dawn_float_fma(double a, double b, double c) {
  return fma(a, b, c);
}
DAWN_INLINE double dawn_float_from_bits(int64_t bits) {
  dawn_word word;
  word.i = bits;
  return word.f;
}

#ifdef __cplusplus
}
#endif
#endif
