// What emitted C sees of the runtime: objects, and one function for each entry
// of ir-schema/primitives.h. The hot paths are inline. It includes little, as
// every build parses it.
#ifndef DAWN_RUNTIME_DAWN_H
#define DAWN_RUNTIME_DAWN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(__TINYC__)
#define DAWN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define DAWN_UNREACHABLE() __builtin_unreachable()
#define DAWN_INLINE static inline __attribute__((unused))
#define DAWN_COLD __attribute__((cold))
#define DAWN_COPY __builtin_memcpy
#else
#define DAWN_LIKELY(condition) (condition)
#define DAWN_UNREACHABLE() dawn_fatal("unreachable code was reached")
#define DAWN_INLINE static inline
#define DAWN_COLD
#define DAWN_COPY memcpy
void* memcpy(void*, const void*, size_t);
#endif

// What is only likely still gets a tenth of the say in which values stay in
// registers.
#if defined(__GNUC__) && !defined(__TINYC__) && \
    (__GNUC__ >= 9 || __clang_major__ >= 11)
#define DAWN_NEARLY_ALWAYS(condition) \
  __builtin_expect_with_probability(!!(condition), 1, 0.9999)
#else
#define DAWN_NEARLY_ALWAYS DAWN_LIKELY
#endif

// Counting is a seventh of a program's code, unless it is left as calls.
#if defined(__wasm__) && defined(__OPTIMIZE_SIZE__)
#define DAWN_FREQUENT static __attribute__((unused, noinline))
#else
#define DAWN_FREQUENT DAWN_INLINE
#endif

// With DAWN_CHECKED each object comes from malloc, where a sanitizer can watch
// it, and a leak fails the program.
#if defined(__SANITIZE_ADDRESS__) && !defined(DAWN_CHECKED)
#define DAWN_CHECKED 1
#endif

// ---- Objects

typedef struct dawn_object* dawn_ref;
typedef void (*dawn_code)(void);

typedef union {
  dawn_ref r;
  int64_t i;
  double f;
  dawn_code c;
  void* p;
  uint8_t b[8];
} dawn_word;

typedef struct {
  uint32_t count;
  // A constructor's tag, or one of the DAWN_TAG values.
  uint16_t tag;
  // The words that hold references. They come first, after any code label. It
  // is 1 for a sequence that may hold any.
  uint8_t references;
  // The size class, or DAWN_LARGE.
  uint8_t words;
} dawn_header;

struct dawn_object {
  dawn_header head;
  dawn_word w[];
};

enum {
  // Word 0 is a code label.
  DAWN_TAG_CLOSURE = 0xffff,
  // Sequences: a length, a capacity and the address of the first element. The
  // elements follow, maybe after a gap.
  DAWN_TAG_REFERENCES = 0xfffe,
  DAWN_TAG_SCALARS = 0xfffd,
  // A sequence whose elements lie in another, which its next word holds. Its
  // capacity is 0, unless it is a string that may write past its end.
  DAWN_TAG_VIEW = 0xfffc,
  DAWN_SEQUENCE_WORDS = 3,
  // As `references`: a word before the references holds their number.
  DAWN_MANY = 255,
  DAWN_LARGE = 255,
  DAWN_MAX_SMALL_WORDS = 40,
};

// A constant starts with a count that can never fall to one, so that counting
// needs no test for it.
#define DAWN_STATIC(tag, references) \
  { 0x80000000u, tag, references, 0 }
#define DAWN_OBJECT(words) \
  struct {                 \
    dawn_header head;      \
    dawn_word w[words];    \
  }
#define DAWN_SEQUENCE(type, length)   \
  struct {                            \
    dawn_header head;                 \
    dawn_word w[DAWN_SEQUENCE_WORDS]; \
    type elements[length];            \
  }
#define DAWN_LENGTH(sequence) ((sequence)->w[0].i)
#define DAWN_CAPACITY(sequence) ((sequence)->w[1].i)
#define DAWN_ELEMENTS(type, sequence) ((type*)(sequence)->w[2].p)
#define DAWN_OWNER(view) ((view)->w[DAWN_SEQUENCE_WORDS].r)

extern dawn_ref dawn_free_lists[DAWN_MAX_SMALL_WORDS + 1];
// Stands in a slot whose value has been moved out.
extern dawn_ref const dawn_vacancy;

dawn_ref dawn_allocate_slowly(size_t words);
void dawn_free_slowly(dawn_ref object);
// Frees an object whose count is zero, and what only it held. Never recurses.
void dawn_destroy(dawn_ref object);
// Prints the message and exits.
void dawn_fatal(const char* message);
// Runs `entry` on a large stack, and gives the exit status.
int dawn_start(int argc, char** argv, void (*entry)(void));
void dawn_set_arguments(int count, char** arguments);
void dawn_flush(void);
// From now on a signal that ends the program first lets out what this thread
// has printed. One that is ignored or handled stays so.
void dawn_flush_on_signals(void);
// These go around each call of an `extern c` stub.
void dawn_stub_enter(void);
void dawn_stub_leave(void);

DAWN_INLINE dawn_ref dawn_initialize(dawn_ref object, size_t words, int tag,
                                     int references) {
  dawn_header head = {
      1, (uint16_t)tag, (uint8_t)references,
      (uint8_t)(words <= DAWN_MAX_SMALL_WORDS ? words : (size_t)DAWN_LARGE)};
  object->head = head;
  return object;
}

// `words` is at least 1.
DAWN_FREQUENT dawn_ref dawn_new(size_t words, int tag, int references) {
  dawn_ref object =
      words <= DAWN_MAX_SMALL_WORDS ? dawn_free_lists[words] : NULL;
  if (DAWN_LIKELY(object != NULL)) {
    dawn_free_lists[words] = object->w[0].r;
  } else {
    object = dawn_allocate_slowly(words);
  }
  return dawn_initialize(object, words, tag, references);
}

DAWN_INLINE dawn_ref dawn_reuse(dawn_ref token, size_t words, int tag,
                                int references) {
  return token != NULL ? dawn_initialize(token, words, tag, references)
                       : dawn_new(words, tag, references);
}

// Frees the object's memory, and nothing that it refers to.
DAWN_INLINE void dawn_free_sized(dawn_ref object, size_t words) {
#ifndef DAWN_CHECKED
  if (DAWN_LIKELY(words <= DAWN_MAX_SMALL_WORDS)) {
    object->w[0].r = dawn_free_lists[words];
    dawn_free_lists[words] = object;
    return;
  }
#endif
  (void)words;
  dawn_free_slowly(object);
}

DAWN_INLINE void dawn_free(dawn_ref object) {
  dawn_free_sized(object, object->head.words);
}

DAWN_INLINE int dawn_is_unique(dawn_ref object) {
  return object->head.count == 1;
}
DAWN_FREQUENT void dawn_dup(dawn_ref object) { ++object->head.count; }
DAWN_FREQUENT void dawn_drop(dawn_ref object) {
  if (--object->head.count == 0) dawn_destroy(object);
}

// ---- Numbers. Int arithmetic wraps, and a divisor is never zero.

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
DAWN_INLINE int64_t dawn_int_divide(int64_t a, int64_t b) {
  return b == -1 ? dawn_int_negate(a) : a / b;
}
DAWN_INLINE int64_t dawn_int_remainder(int64_t a, int64_t b) {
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

// ---- Strings and Bytes, which are the same object. Positions count bytes.

dawn_ref dawn_string_of(const void* bytes, size_t size);
dawn_ref dawn_int_to_string(int64_t value);
// Rounds decimal text that std has already checked.
double dawn_float_parse(dawn_ref text);
// The number of code points.
int64_t dawn_string_count(dawn_ref string);
uint8_t dawn_string_equal(dawn_ref a, dawn_ref b);
// A hash for tables. A constant may hold one, so every backend gives the same.
int64_t dawn_string_digest(dawn_ref string);
// -1, 0 or 1, by unsigned bytes.
int64_t dawn_string_compare(dawn_ref a, dawn_ref b);
// The first position of `needle` at or after `from`, or -1.
int64_t dawn_string_find(dawn_ref string, dawn_ref needle, int64_t from);
dawn_ref dawn_string_slice(dawn_ref string, int64_t from, int64_t to);
// An empty string with room to grow.
dawn_ref dawn_string_new(int64_t capacity);
dawn_ref dawn_string_concat(dawn_ref a, dawn_ref b);

// Consumes `sequence`, and gives an unshared one with its first `keep` elements
// and room for `room` more.
dawn_ref dawn_sequence_reserve(dawn_ref sequence, int64_t keep, int64_t room,
                               size_t element_size, int tag);
// The same for a whole string, of which the result may be a view.
dawn_ref dawn_string_reserve(dawn_ref string, int64_t room);
dawn_ref dawn_sequence_new(int64_t capacity, size_t element_size, int tag);
dawn_ref dawn_sequence_append(dawn_ref sequence, dawn_ref source, int64_t from,
                              int64_t to, size_t element_size, int tag);
dawn_ref dawn_sequence_prepend(dawn_ref sequence, dawn_ref front,
                               size_t element_size, int tag);
dawn_ref dawn_sequence_slice(dawn_ref sequence, int64_t from, int64_t to,
                             size_t element_size);
// Whether it is a view, and nothing else sees it or its owner.
uint8_t dawn_view_is_alone(dawn_ref object);

// ---- Arrays and cells, once for each layout: ref, int, float and byte.
//
// array_set, array_push, array_append and array_prepend copy a shared array,
// and array_slice is always O(1). array_store is array_set for a fresh
// array_filled that nothing else has seen.
// array_claim changes nothing, but makes its result a variable of its own, of
// which array_can_grow and array_can_set then say whether those updates are
// O(1). Both are false for an object that is no array.
// array_vacate lets go of an element of an unshared array, so that it can be
// updated in place; array_set must follow.
// array_lend gives its second argument, which the first holds at some depth, as
// borrowed from the first.

DAWN_INLINE uint8_t dawn_object_is_array(dawn_ref object) {
  return DAWN_NEARLY_ALWAYS(object->head.tag >= DAWN_TAG_VIEW);
}
DAWN_INLINE int64_t dawn_object_length(dawn_ref object) {
  return dawn_object_is_array(object) ? DAWN_LENGTH(object) : 0;
}
DAWN_INLINE uint8_t dawn_object_is_counted(void) { return 1; }
DAWN_INLINE int dawn_is_writable(dawn_ref object, int tag) {
  return object->head.count == 1 && object->head.tag == tag;
}

#define DAWN_SCALAR_OWNERSHIP(value) ((void)(value))
#define DAWN_UNCOUNT(value) (--(value)->head.count)

#define DAWN_DEFINE_GENERICS(layout, type, member, tag, dup, drop, uncount,    \
                             vacancy)                                          \
  DAWN_INLINE dawn_ref dawn_array_new_##layout(int64_t capacity) {             \
    return dawn_sequence_new(capacity, sizeof(type), tag);                     \
  }                                                                            \
  DAWN_INLINE dawn_ref dawn_array_filled_##layout(int64_t length,              \
                                                  type value) {                \
    dawn_ref array = dawn_array_new_##layout(length);                          \
    for (int64_t i = 0; i < length; ++i) {                                     \
      dup(value);                                                              \
      DAWN_ELEMENTS(type, array)[i] = value;                                   \
    }                                                                          \
    DAWN_LENGTH(array) = length;                                               \
    return array;                                                              \
  }                                                                            \
  DAWN_INLINE int64_t dawn_array_length_##layout(dawn_ref array) {             \
    return DAWN_LENGTH(array);                                                 \
  }                                                                            \
  /* The element is borrowed from the array. */                                \
  DAWN_INLINE type dawn_array_get_##layout(dawn_ref array, int64_t index) {    \
    return DAWN_ELEMENTS(type, array)[index];                                  \
  }                                                                            \
  DAWN_INLINE dawn_ref dawn_array_set_##layout(dawn_ref array, int64_t index,  \
                                               type value) {                   \
    if (!DAWN_LIKELY(dawn_is_writable(array, tag)))                            \
      array = dawn_sequence_reserve(array, DAWN_LENGTH(array), 0,              \
                                    sizeof(type), tag);                        \
    drop(DAWN_ELEMENTS(type, array)[index]);                                   \
    DAWN_ELEMENTS(type, array)[index] = value;                                 \
    return array;                                                              \
  }                                                                            \
  DAWN_INLINE dawn_ref dawn_array_store_##layout(dawn_ref array,               \
                                                 int64_t index, type value) {  \
    return dawn_array_set_##layout(array, index, value);                       \
  }                                                                            \
  DAWN_INLINE dawn_ref dawn_array_push_##layout(dawn_ref array, type value) {  \
    int64_t length = DAWN_LENGTH(array);                                       \
    if (!DAWN_LIKELY(dawn_is_unique(array) && length < DAWN_CAPACITY(array)))  \
      array = dawn_sequence_reserve(array, length, 1, sizeof(type), tag);      \
    DAWN_ELEMENTS(type, array)[length] = value;                                \
    DAWN_LENGTH(array) = length + 1;                                           \
    return array;                                                              \
  }                                                                            \
  DAWN_INLINE dawn_ref dawn_array_append_##layout(                             \
      dawn_ref array, dawn_ref source, int64_t from, int64_t to) {             \
    return dawn_sequence_append(array, source, from, to, sizeof(type), tag);   \
  }                                                                            \
  DAWN_INLINE dawn_ref dawn_array_truncate_##layout(dawn_ref array,            \
                                                    int64_t length) {          \
    return dawn_sequence_reserve(array, length, 0, sizeof(type), tag);         \
  }                                                                            \
  DAWN_INLINE dawn_ref dawn_array_claim_##layout(dawn_ref array) {             \
    return array;                                                              \
  }                                                                            \
  DAWN_INLINE uint8_t dawn_array_can_set_##layout(dawn_ref array) {            \
    return DAWN_NEARLY_ALWAYS(dawn_is_writable(array, tag)) ||                 \
           dawn_view_is_alone(array);                                          \
  }                                                                            \
  DAWN_INLINE uint8_t dawn_array_can_grow_##layout(dawn_ref array) {           \
    return dawn_array_can_set_##layout(array);                                 \
  }                                                                            \
  DAWN_INLINE dawn_ref dawn_array_prepend_##layout(dawn_ref array,             \
                                                   dawn_ref front) {           \
    return dawn_sequence_prepend(array, front, sizeof(type), tag);             \
  }                                                                            \
  DAWN_INLINE dawn_ref dawn_array_slice_##layout(dawn_ref array, int64_t from, \
                                                 int64_t to) {                 \
    if ((tag) != DAWN_TAG_SCALARS || from != 0 ||                              \
        !dawn_is_writable(array, tag))                                         \
      return dawn_sequence_slice(array, from, to, sizeof(type));               \
    DAWN_LENGTH(array) = to;                                                   \
    return array;                                                              \
  }                                                                            \
  DAWN_INLINE type dawn_array_lend_##layout(dawn_ref array, type value) {      \
    (void)array;                                                               \
    uncount(value);                                                            \
    return value;                                                              \
  }                                                                            \
  DAWN_INLINE dawn_ref dawn_array_vacate_##layout(dawn_ref array,              \
                                                  int64_t index) {             \
    if (!dawn_is_writable(array, tag)) return array;                           \
    dup(vacancy);                                                              \
    return dawn_array_set_##layout(array, index, vacancy);                     \
  }                                                                            \
  DAWN_INLINE dawn_ref dawn_cell_new_##layout(type value) {                    \
    dawn_ref cell = dawn_new(1, 0, (tag) == DAWN_TAG_REFERENCES);              \
    cell->w[0].member = value;                                                 \
    return cell;                                                               \
  }                                                                            \
  DAWN_INLINE type dawn_cell_get_##layout(dawn_ref cell) {                     \
    dup(cell->w[0].member);                                                    \
    return cell->w[0].member;                                                  \
  }                                                                            \
  DAWN_INLINE uint8_t dawn_cell_set_##layout(dawn_ref cell, type value) {      \
    drop(cell->w[0].member);                                                   \
    cell->w[0].member = value;                                                 \
    return 0;                                                                  \
  }

DAWN_DEFINE_GENERICS(ref, dawn_ref, r, DAWN_TAG_REFERENCES, dawn_dup, dawn_drop,
                     DAWN_UNCOUNT, dawn_vacancy)
#define DAWN_DEFINE_SCALAR_GENERICS(layout, type, member)            \
  DAWN_DEFINE_GENERICS(layout, type, member, DAWN_TAG_SCALARS,       \
                       DAWN_SCALAR_OWNERSHIP, DAWN_SCALAR_OWNERSHIP, \
                       DAWN_SCALAR_OWNERSHIP, 0)
DAWN_DEFINE_SCALAR_GENERICS(int, int64_t, i)
DAWN_DEFINE_SCALAR_GENERICS(float, double, f)
DAWN_DEFINE_SCALAR_GENERICS(byte, uint8_t, b[0])

DAWN_INLINE int64_t dawn_string_size(dawn_ref string) {
  return DAWN_LENGTH(string);
}
DAWN_INLINE int64_t dawn_string_byte(dawn_ref string, int64_t index) {
  return dawn_array_get_byte(string, index);
}
DAWN_INLINE dawn_ref dawn_string_push_byte(dawn_ref string, int64_t byte) {
  int64_t length = DAWN_LENGTH(string);
  if (!DAWN_LIKELY(dawn_is_unique(string) && length < DAWN_CAPACITY(string)))
    string = dawn_string_reserve(string, 1);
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
    string = dawn_string_reserve(string, 8);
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
  for (int64_t i = 0; i < width; ++i)
    word |= dawn_string_byte(string, at + i) << 8 * i;
  return word;
}
DAWN_INLINE dawn_ref dawn_string_to_bytes(dawn_ref string) { return string; }
DAWN_INLINE dawn_ref dawn_bytes_to_string(dawn_ref bytes) { return bytes; }

// A cell is equal only to itself. A Java object has methods for these two.
DAWN_INLINE uint8_t dawn_host_equal(dawn_ref a, dawn_ref b) { return a == b; }
DAWN_INLINE int64_t dawn_host_hash(dawn_ref object) { return object->head.tag; }

DAWN_INLINE uint8_t dawn_is_comptime(void) { return 0; }

// ---- The one value that outlives a reactor's turn.

extern dawn_ref dawn_root;

DAWN_INLINE uint8_t dawn_root_is_set(void) { return dawn_root != NULL; }
DAWN_INLINE dawn_ref dawn_root_get(void) {
  dawn_dup(dawn_root);
  return dawn_root;
}
// Called at most once.
DAWN_INLINE uint8_t dawn_root_set(dawn_ref root) {
  dawn_root = root;
  return 0;
}

// ---- Suspension: what `resumable` makes of control arms.

extern dawn_ref dawn_suspension;

DAWN_INLINE uint8_t dawn_suspension_set(dawn_ref chain) {
  dawn_suspension = chain;
  return 0;
}
DAWN_INLINE uint8_t dawn_suspension_pending(void) {
  return dawn_suspension != NULL;
}
DAWN_INLINE dawn_ref dawn_suspension_take(void) {
  dawn_ref chain = dawn_suspension;
  dawn_suspension = NULL;
  return chain;
}
// For two function values of one type.
DAWN_INLINE uint8_t dawn_closure_same_code(dawn_ref a, dawn_ref b) {
  return a->w[0].c == b->w[0].c;
}

// ---- Failure: what `unwind` makes of `raise` and `try`.

extern dawn_ref dawn_failure;
extern int64_t dawn_guard_depth;

// What was caught is of kind 0 for a panic's message, and 3 for the object that
// `discard` raises. Only Java raises 1, a fault, and 2, an Error.
DAWN_INLINE int64_t dawn_caught_kind(dawn_ref caught) {
  return dawn_object_is_array(caught) ? 0 : 3;
}
DAWN_INLINE dawn_ref dawn_caught_message(dawn_ref caught) {
  dawn_dup(caught);
  return caught;
}
// These two describe a fault. The cause is empty when there is none.
DAWN_INLINE dawn_ref dawn_caught_name(dawn_ref caught) {
  (void)caught;
  return dawn_string_new(0);
}
DAWN_INLINE dawn_ref dawn_caught_cause(dawn_ref caught) {
  return dawn_caught_name(caught);
}

#ifdef DAWN_BACKTRACES
uint8_t dawn_stack_note(void);
uint8_t dawn_stack_print(void);
#else
DAWN_INLINE uint8_t dawn_stack_note(void) { return 0; }
DAWN_INLINE uint8_t dawn_stack_print(void) { return 0; }
#endif

DAWN_INLINE uint8_t dawn_is_guarded(void) { return dawn_guard_depth > 0; }
DAWN_INLINE uint8_t dawn_guard_enter(void) {
  ++dawn_guard_depth;
  return 0;
}
DAWN_INLINE uint8_t dawn_guard_leave(void) {
  --dawn_guard_depth;
  return 0;
}
DAWN_INLINE uint8_t dawn_failure_set(dawn_ref failure) {
  dawn_failure = failure;
  return 0;
}
DAWN_INLINE uint8_t dawn_failure_pending(void) {
  return !DAWN_LIKELY(dawn_failure == NULL);
}
DAWN_INLINE dawn_ref dawn_failure_take(void) {
  dawn_ref failure = dawn_failure;
  dawn_failure = NULL;
  return failure;
}

// ---- Io. A list of names is one string, with a NUL after each name.

// 0 when the last io primitive that can fail did not.
int64_t dawn_io_status(void);
dawn_ref dawn_io_status_text(int64_t status);
uint8_t dawn_io_status_is_missing(int64_t status);

uint8_t dawn_console_write(uint8_t to_stderr, dawn_ref text);
uint8_t dawn_console_flush(void);
// -1 at the end of input. These three end the program if stdin cannot be read.
int64_t dawn_console_read_byte(void);
// Without its line end. Fails at the end of input.
dawn_ref dawn_console_read_line(void);
uint8_t dawn_console_ready(int64_t timeout_ms);

dawn_ref dawn_process_arguments(void);
dawn_ref dawn_process_directory(void);
dawn_ref dawn_process_variable(dawn_ref name);
// An empty path leaves that stream as it is. Gives the exit status, or after a
// failure what is at fault: 0 the program, 1 `out_path` and 2 `err_path`.
int64_t dawn_process_run(dawn_ref arguments, dawn_ref out_path,
                         dawn_ref err_path);
uint8_t dawn_process_exit(int64_t status);

// Nanoseconds since 1970, or else on a clock that never goes back.
int64_t dawn_clock_read(uint8_t is_wall);
uint8_t dawn_clock_sleep(int64_t nanoseconds);

// A session with a GPU, or 0 where there can be none. It loads nothing yet.
int64_t dawn_cuda_open(void);
// Serves one of the requests that cuda.c names. "close" ends the session.
dawn_ref dawn_cuda_request(int64_t handle, dawn_ref request, dawn_ref numbers,
                           dawn_ref data, dawn_ref names);
// Of the last request: nothing, or a kind, a newline and a message.
dawn_ref dawn_cuda_failure(int64_t handle);

// A link to one of the standard streams, such as /dev/stdout, stands for that
// stream: it is not opened anew, and so keeps its place and what it holds.

// 0 absent, 1 a directory, 2 a symbolic link, 3 anything else.
int64_t dawn_file_kind(dawn_ref path, uint8_t follow_links);
dawn_ref dawn_file_read(dawn_ref path);
uint8_t dawn_file_write(dawn_ref path, dawn_ref content);
// In one write, so that two processes' appends do not mix.
uint8_t dawn_file_append(dawn_ref path, dawn_ref content);
// Neither number is negative. Fails for a pipe, which has no positions.
dawn_ref dawn_file_read_range(dawn_ref path, int64_t offset, int64_t most);
// -1 for anything but a regular file.
int64_t dawn_file_size(dawn_ref path);
// The bytes of the file system that holds the path: all, or those still usable.
int64_t dawn_file_space(dawn_ref path, uint8_t is_total);
uint8_t dawn_file_make_directory(dawn_ref path);
// Creates a file or directory whose path starts with `prefix`.
dawn_ref dawn_file_make_temporary(dawn_ref prefix, uint8_t is_directory);
uint8_t dawn_file_delete(dawn_ref path);
uint8_t dawn_file_rename(dawn_ref from, dawn_ref to);
uint8_t dawn_file_copy_permissions(dawn_ref from, dawn_ref to);
dawn_ref dawn_file_list(dawn_ref path);
dawn_ref dawn_file_real_path(dawn_ref path);

#ifdef __cplusplus
}
#endif
#endif
