// Strings and Bytes, which are the same object. Positions count bytes. As
// strings.h, this file would hide the C library's.
#ifndef DAWN_RUNTIME_TEXT_H
#define DAWN_RUNTIME_TEXT_H

#include "arrays.h"

#ifdef __cplusplus
extern "C" {
#endif

dawn_ref dawn_string_of(const void* bytes, size_t size);
dawn_ref dawn_int_to_string(int64_t value);
// Rounds decimal text that std has already checked.
double dawn_float_parse(dawn_ref text);
// The number of code points.
DAWN_PURE int64_t dawn_string_count(dawn_ref string);
// For two of one size.
DAWN_PURE uint8_t dawn_string_same_bytes(dawn_ref a, dawn_ref b);
// A hash for tables. A constant may hold one, so every backend gives the same.
DAWN_PURE int64_t dawn_string_digest(dawn_ref string);
DAWN_PURE int64_t dawn_string_compare_slowly(dawn_ref a, dawn_ref b);
// The first position of `needle` at or after `from`, or -1.
DAWN_PURE int64_t dawn_string_find(dawn_ref string, dawn_ref needle,
                                   int64_t from);
dawn_ref dawn_string_slice(dawn_ref string, int64_t from, int64_t to);
// An empty string with room to grow.
dawn_ref dawn_string_new(int64_t capacity);
dawn_ref dawn_string_concat(dawn_ref a, dawn_ref b);
// Consumes `string`, and gives one that may write `room` more bytes. It may be
// a view.
dawn_ref dawn_string_reserve(dawn_ref string, int64_t room);
dawn_ref dawn_string_expect_slowly(dawn_ref string, int64_t more);

// Consumes `string`, and gives its equal. A short one then has room for `more`
// bytes.
DAWN_INLINE dawn_ref dawn_string_expect(dawn_ref string, int64_t more) {
  return dawn_is_unique(string) &&
                 more <= DAWN_CAPACITY(string) - DAWN_LENGTH(string)
             ? string
             : dawn_string_expect_slowly(string, more);
}
DAWN_INLINE int64_t dawn_string_size(dawn_ref string) {
  return DAWN_LENGTH(string);
}
DAWN_INLINE int64_t dawn_string_byte(dawn_ref string, int64_t index) {
  return DAWN_ELEMENTS(uint8_t, string)[index];
}
// Parsers compare many strings of one character, so these two need no call.
DAWN_FREQUENT uint8_t dawn_string_equal(dawn_ref a, dawn_ref b) {
  if (DAWN_LENGTH(a) != DAWN_LENGTH(b)) return 0;
  if (DAWN_LENGTH(a) == 1)
    return dawn_string_byte(a, 0) == dawn_string_byte(b, 0);
  return a == b || dawn_string_same_bytes(a, b);
}
// -1, 0 or 1, by unsigned bytes.
DAWN_FREQUENT int64_t dawn_string_compare(dawn_ref a, dawn_ref b) {
  if (DAWN_LENGTH(a) != 1 || DAWN_LENGTH(b) != 1)
    return dawn_string_compare_slowly(a, b);
  int64_t order = dawn_string_byte(a, 0) - dawn_string_byte(b, 0);
  return (order > 0) - (order < 0);
}
DAWN_INLINE dawn_ref dawn_string_push_byte(dawn_ref string, int64_t byte) {
  int64_t length = DAWN_LENGTH(string);
  if (!DAWN_NEARLY_ALWAYS(dawn_is_unique(string)) ||
      !DAWN_NEARLY_ALWAYS(length < DAWN_CAPACITY(string)))
    string = DAWN_RARELY(dawn_string_reserve(string, 1));
  DAWN_ELEMENTS(uint8_t, string)[length] = (uint8_t)byte;
  DAWN_LENGTH(string) = length + 1;
  return string;
}
// A word is the low `width` bytes of an Int, little-endian as every target is.
DAWN_INLINE dawn_ref dawn_string_push_word(dawn_ref string, int64_t word,
                                           int64_t width) {
  int64_t length = DAWN_LENGTH(string);
  if (!DAWN_LIKELY(dawn_is_unique(string) &&
                   length + 8 <= DAWN_CAPACITY(string)))
    string = DAWN_RARELY(dawn_string_reserve(string, 8));
  DAWN_COPY(DAWN_ELEMENTS(char, string) + length, &word, 8);
  DAWN_LENGTH(string) = length + width;
  return string;
}
DAWN_INLINE int64_t dawn_string_word(dawn_ref string, int64_t at,
                                     int64_t width) {
  int64_t word = 0;
  if (width == 8) {
    DAWN_COPY(&word, DAWN_ELEMENTS(char, string) + at, 8);
    return word;
  }
  if (width == 4) {
    uint32_t half;
    DAWN_COPY(&half, DAWN_ELEMENTS(char, string) + at, 4);
    return half;
  }
  for (int64_t i = 0; i < width; ++i)
    word |= dawn_string_byte(string, at + i) << 8 * i;
  return word;
}
DAWN_INLINE dawn_ref dawn_string_to_bytes(dawn_ref string) { return string; }
DAWN_INLINE dawn_ref dawn_bytes_to_string(dawn_ref bytes) { return bytes; }

#ifdef __cplusplus
}
#endif
#endif
