// The string primitives, and conversion to and from C's strings.
#include "internal.h"

#include <stdlib.h>
#include <string.h>

#define TEXT(string) DAWN_ELEMENTS(char, string)

dawn_ref dawn_string_new(int64_t capacity) {
  return dawn_array_new_byte(capacity);
}

dawn_ref dawn_string_of(const void* bytes, size_t size) {
  dawn_ref string = dawn_string_new((int64_t)size);
  memcpy(TEXT(string), bytes, size);
  DAWN_LENGTH(string) = (int64_t)size;
  return string;
}

dawn_ref dawn_string_append(dawn_ref string, const void* bytes, size_t size) {
  string = dawn_sequence_reserve(string, DAWN_LENGTH(string), (int64_t)size, 1,
                                 DAWN_TAG_SCALARS);
  memcpy(TEXT(string) + DAWN_LENGTH(string), bytes, size);
  DAWN_LENGTH(string) += (int64_t)size;
  return string;
}

dawn_ref dawn_string_of_c(const char* text) {
  return text == NULL ? dawn_string_new(0) : dawn_string_of(text, strlen(text));
}

char* dawn_copy_to_c(dawn_ref string) {
  size_t size = DAWN_LENGTH(string);
  char* copy = dawn_reallocate(NULL, size + 1);
  memcpy(copy, TEXT(string), size);
  copy[size] = '\0';
  return copy;
}

char* dawn_name_to_c(dawn_ref name) {
  dawn_enter_directory();
  char* copy = dawn_copy_to_c(name);
  if (strlen(copy) != (size_t)DAWN_LENGTH(name)) copy[0] = '\0';
#ifdef __wasi__
  // wasi-libc would take the empty path for the working directory.
  static const char nowhere[] = "/\1 no such folder/name";
  if (copy[0] == '\0')
    copy =
        memcpy(dawn_reallocate(copy, sizeof nowhere), nowhere, sizeof nowhere);
#endif
  return copy;
}

dawn_ref dawn_int_to_string(int64_t value) {
  char digits[20];
  size_t first = sizeof digits;
  uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
  do {
    digits[--first] = (char)('0' + magnitude % 10);
    magnitude /= 10;
  } while (magnitude != 0);
  if (value < 0) digits[--first] = '-';
  return dawn_string_of(digits + first, sizeof digits - first);
}

double dawn_float_parse(dawn_ref text) {
  char* copy = dawn_copy_to_c(text);
  double value = strtod(copy, NULL);
  dawn_deallocate(copy);
  return value;
}

int64_t dawn_string_count(dawn_ref string) {
  int64_t size = DAWN_LENGTH(string);
  int64_t continuations = 0;
  int64_t i = 0;
  for (uint64_t word; i + 8 <= size; i += 8) {
    memcpy(&word, TEXT(string) + i, 8);
    // Moves a 1 to the bottom of each byte of the form 10xxxxxx, and sums them.
    continuations += (int64_t)(((word >> 7 & ~word >> 6 & 0x0101010101010101u) *
                                0x0101010101010101u) >>
                               56);
  }
  for (; i < size; ++i) continuations += (TEXT(string)[i] & 0xc0) == 0x80;
  return size - continuations;
}

uint8_t dawn_string_equal(dawn_ref a, dawn_ref b) {
  return a == b || (DAWN_LENGTH(a) == DAWN_LENGTH(b) &&
                    memcmp(TEXT(a), TEXT(b), DAWN_LENGTH(a)) == 0);
}

int64_t dawn_string_compare(dawn_ref a, dawn_ref b) {
  int64_t longer_by = DAWN_LENGTH(a) - DAWN_LENGTH(b);
  int64_t order = memcmp(TEXT(a), TEXT(b), DAWN_LENGTH(longer_by < 0 ? a : b));
  if (order == 0) order = longer_by;
  return (order > 0) - (order < 0);
}

int64_t dawn_string_find(dawn_ref string, dawn_ref needle, int64_t from) {
  const char* found = memmem(TEXT(string) + from, DAWN_LENGTH(string) - from,
                             TEXT(needle), DAWN_LENGTH(needle));
  return found == NULL ? -1 : found - TEXT(string);
}

dawn_ref dawn_string_slice(dawn_ref string, int64_t from, int64_t to) {
  return dawn_string_of(TEXT(string) + from, to - from);
}

dawn_ref dawn_string_concat(dawn_ref a, dawn_ref b) {
  return DAWN_LENGTH(b) == 0 ? a
                             : dawn_array_append_byte(a, b, 0, DAWN_LENGTH(b));
}
