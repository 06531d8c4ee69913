// The string primitives, and conversion to and from C's strings.
#include "../internal.h"

#include <stdlib.h>
#include <string.h>

#define TEXT(string) DAWN_ELEMENTS(char, string)

// A string at least this long shares its bytes, rather than copying them.
enum { kSharedBytes = 128 };

dawn_ref dawn_string_new(int64_t capacity) {
  return dawn_new_sequence(capacity, DAWN_KIND_BYTE);
}

static inline uint64_t word_at(const char* bytes) {
  uint64_t word;
  memcpy(&word, bytes, 8);
  return word;
}

// Whether to compare a word at a time. libc is faster on a long run, but for
// WASI's, which takes a byte at a time.
static inline int compares_inline(size_t size) {
#ifdef __wasi__
  (void)size;
  return 1;
#else
  return size <= 32;
#endif
}

// As memcmp.
static inline int order_of(const char* a, const char* b, size_t size) {
  if (!compares_inline(size)) return memcmp(a, b, size);
  size_t at = 0;
  while (at + 8 <= size && word_at(a + at) == word_at(b + at)) at += 8;
  while (at < size && a[at] == b[at]) ++at;
  return at == size ? 0 : (uint8_t)a[at] - (uint8_t)b[at];
}

// Each of up to 8 bytes is somewhere in the word.
static inline uint64_t short_word(const char* bytes, size_t size) {
  if (size >= 4) {
    uint32_t first, last;
    memcpy(&first, bytes, 4);
    memcpy(&last, bytes + size - 4, 4);
    return first | (uint64_t)last << 32;
  }
  const uint8_t* at = (const uint8_t*)bytes;
  return size == 0 ? 0 : at[0] | at[size / 2] << 8 | at[size - 1] << 16;
}

dawn_ref dawn_string_of(const void* bytes, size_t size) {
  dawn_ref string = dawn_new_sequence((int64_t)size, DAWN_KIND_BYTE);
  dawn_copy_bytes(TEXT(string), bytes, size);
  DAWN_LENGTH(string) = (int64_t)size;
  return string;
}

// The newest version of a shared string may still write past its end, where no
// older one can see. A string holds no references, so this makes no cycle.
dawn_ref dawn_string_reserve(dawn_ref string, int64_t room) {
  int64_t length = DAWN_LENGTH(string);
  int64_t capacity = DAWN_CAPACITY(string);
  if (length < kSharedBytes || capacity == 0 || dawn_is_unique(string) ||
      dawn_is_marked(string))
    return dawn_array_reserve(string, room, DAWN_KIND_BYTE);
  DAWN_CAPACITY(string) = 0;
  if (length + room > capacity)
    return dawn_array_reserve(string, length + room, DAWN_KIND_BYTE);
  dawn_ref view = dawn_new_view(string, TEXT(string), length);
  DAWN_CAPACITY(view) = capacity;
  dawn_uncount(string);
  return view;
}

static inline dawn_ref with_bytes(dawn_ref roomy, const void* bytes,
                                  size_t size) {
  char* end = TEXT(roomy) + DAWN_LENGTH(roomy);
  DAWN_LENGTH(roomy) += (int64_t)size;
  dawn_copy_bytes(end, bytes, size);
  return roomy;
}

// Consumes a string that cannot write `more` bytes as it is.
static inline dawn_ref with_room(dawn_ref string, int64_t more) {
  int64_t length = DAWN_LENGTH(string);
  if (length >= kSharedBytes) return dawn_string_reserve(string, more);
  // One that is unshared has been built by appending, and so will grow again.
  int64_t slack = 8 + (dawn_is_unique(string) ? length : 0);
  dawn_ref copy = dawn_new_sequence(length + more + slack, DAWN_KIND_BYTE);
  with_bytes(copy, TEXT(string), length);
  dawn_drop(string);
  return copy;
}

// Nothing may be appended after all, so a long string is not worth a copy.
dawn_ref dawn_string_expect_slowly(dawn_ref string, int64_t more) {
  return more <= 0 || DAWN_LENGTH(string) >= kSharedBytes
             ? string
             : with_room(string, more);
}

DAWN_OUT_OF_LINE static dawn_ref append_elsewhere(dawn_ref string,
                                                  const void* bytes,
                                                  size_t size) {
  return with_bytes(with_room(string, (int64_t)size), bytes, size);
}

static inline dawn_ref append(dawn_ref string, const void* bytes, size_t size) {
  return dawn_is_unique(string) &&
                 DAWN_LENGTH(string) + (int64_t)size <= DAWN_CAPACITY(string)
             ? with_bytes(string, bytes, size)
             : append_elsewhere(string, bytes, size);
}

dawn_ref dawn_string_append(dawn_ref string, const void* bytes, size_t size) {
  return append(string, bytes, size);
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
  uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
  int length = 1 + (value < 0);
  for (uint64_t power = 10; power <= magnitude; power *= 10) ++length;
  dawn_ref string = dawn_new_sequence(length, DAWN_KIND_BYTE);
  DAWN_LENGTH(string) = length;
  char* text = TEXT(string);
  text[0] = '-';
  // Two digits at a time, as each division waits for the last.
  for (; magnitude >= 100; magnitude /= 100) {
    uint32_t pair = (uint32_t)(magnitude % 100);
    text[--length] = (char)('0' + pair % 10);
    text[--length] = (char)('0' + pair / 10);
  }
  text[--length] = (char)('0' + magnitude % 10);
  if (magnitude >= 10) text[--length] = (char)('0' + magnitude / 10);
  return string;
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
  for (; i + 8 <= size; i += 8) {
    uint64_t word = word_at(TEXT(string) + i);
    // Moves a 1 to the bottom of each byte of the form 10xxxxxx, and sums them.
    continuations += (int64_t)(((word >> 7 & ~word >> 6 & 0x0101010101010101u) *
                                0x0101010101010101u) >>
                               56);
  }
  if ((short_word(TEXT(string) + i, size - i) & 0x8080808080808080u) == 0)
    return size - continuations;
  for (; i < size; ++i) continuations += (TEXT(string)[i] & 0xc0) == 0x80;
  return size - continuations;
}

uint8_t dawn_string_same_bytes(dawn_ref a, dawn_ref b) {
  size_t size = DAWN_LENGTH(a);
  if (size <= 8) return short_word(TEXT(a), size) == short_word(TEXT(b), size);
  if (size > 16) return order_of(TEXT(a), TEXT(b), size) == 0;
  return word_at(TEXT(a)) == word_at(TEXT(b)) &&
         word_at(TEXT(a) + size - 8) == word_at(TEXT(b) + size - 8);
}

static inline uint64_t stirred(uint64_t digest, uint64_t word) {
  uint64_t product = (digest ^ word) * 0x9e3779b97f4a7c15u;
  return product ^ product >> 32;
}

int64_t dawn_string_digest(dawn_ref string) {
  const char* bytes = TEXT(string);
  size_t size = DAWN_LENGTH(string);
  uint64_t digest = (uint64_t)size << 56;
  for (; size > 8; bytes += 8, size -= 8)
    digest = stirred(digest, word_at(bytes));
  return (int64_t)stirred(digest, short_word(bytes, size));
}

int64_t dawn_string_compare_slowly(dawn_ref a, dawn_ref b) {
  int64_t longer_by = DAWN_LENGTH(a) - DAWN_LENGTH(b);
  int64_t order =
      order_of(TEXT(a), TEXT(b), DAWN_LENGTH(longer_by < 0 ? a : b));
  if (order == 0) order = longer_by;
  return (order > 0) - (order < 0);
}

// As memchr. WASI's takes a byte at a time up to a word's start, and so is slow
// on short texts.
static inline const char* find_byte(const char* text, char byte, size_t size) {
#ifdef __wasi__
  const uint64_t ones = 0x0101010101010101u;
  for (; size >= 8; text += 8, size -= 8) {
    uint64_t word = word_at(text) ^ ones * (uint8_t)byte;
    // The lowest bit that is left is in the first byte that is zero.
    uint64_t zeros = (word - ones) & ~word & ones << 7;
    if (zeros != 0) return text + __builtin_ctzll(zeros) / 8;
  }
  for (; size > 0; ++text, --size) {
    if (*text == byte) return text;
  }
  return NULL;
#else
  return memchr(text, byte, size);
#endif
}

int64_t dawn_string_find(dawn_ref string, dawn_ref needle, int64_t from) {
  const char* text = TEXT(string) + from;
  size_t size = DAWN_LENGTH(string) - from;
  const char* found =
      DAWN_LENGTH(needle) == 1
          ? find_byte(text, TEXT(needle)[0], size)
          : memmem(text, size, TEXT(needle), DAWN_LENGTH(needle));
  return found == NULL ? -1 : found - TEXT(string);
}

// Only a slice of half the bytes keeps them all alive.
dawn_ref dawn_string_slice(dawn_ref string, int64_t from, int64_t to) {
  if (to - from >= kSharedBytes &&
      2 * (to - from) >= DAWN_LENGTH(dawn_owner_of(string)))
    return dawn_new_view(string, TEXT(string) + from, to - from);
  return dawn_string_of(TEXT(string) + from, to - from);
}

dawn_ref dawn_string_concat(dawn_ref a, dawn_ref b) {
  return DAWN_LENGTH(b) == 0 ? a : append(a, TEXT(b), DAWN_LENGTH(b));
}
