// Arrays. One function serves every element, which its last parameter
// describes: see `dawn_kind`. Emitted code reads and writes the elements
// itself.
//
// An update copies a shared array. array_claim changes nothing, but makes its
// result a variable of its own, of which array_can_grow and array_can_set then
// say whether updates are O(1). They may be asked of nothing else. Both are
// false for an object that is no array.
#ifndef DAWN_RUNTIME_ARRAYS_H
#define DAWN_RUNTIME_ARRAYS_H

#include "object.h"

#ifdef __cplusplus
extern "C" {
#endif

// An element's size in bytes, times 256, plus what a header's `references` says
// of it. A lone reference has the size 0, which stands for that of a pointer.
typedef uint32_t dawn_kind;
enum { DAWN_KIND_REFERENCE = 1, DAWN_KIND_BYTE = 1 << 8 };

DAWN_INLINE size_t dawn_size_of(dawn_kind kind) {
  return kind == DAWN_KIND_REFERENCE ? sizeof(dawn_ref) : kind >> 8;
}
// They are an element's first words.
DAWN_INLINE int dawn_references_in(dawn_kind kind) { return (int)(kind & 15); }
DAWN_INLINE int dawn_tag_for(dawn_kind kind) {
  return dawn_references_in(kind) == 0 ? DAWN_TAG_SCALARS : DAWN_TAG_REFERENCES;
}

// A value in an array. As with `dawn_extent`, types of their own tell the C
// compiler that storing one changes nothing else.
typedef struct {
  dawn_ref value;
} dawn_ref_slot;
typedef struct {
  int64_t value;
} dawn_int_slot;
typedef struct {
  double value;
} dawn_float_slot;
typedef struct {
  uint8_t value;
} dawn_byte_slot;

#define DAWN_ELEMENT(layout, array, index) \
  (DAWN_ELEMENTS(dawn_##layout##_slot, array)[index].value)
#define DAWN_PART(layout, array, index, stride, offset)                       \
  (((dawn_##layout##_slot*)(DAWN_ELEMENTS(char, array) + (index) * (stride) + \
                            (offset)))                                        \
       ->value)

dawn_ref dawn_array_new(int64_t capacity, dawn_kind kind);
// An array whose elements the caller must write. It has room for at least one.
dawn_ref dawn_array_blank(int64_t length, dawn_kind kind);
// Copies the first place of a blank array, whose references are borrowed, to
// each element.
void dawn_array_repeat(dawn_ref array, dawn_kind kind);
// Consumes `array`, and gives an unshared one with room for `room` more.
dawn_ref dawn_array_reserve(dawn_ref array, int64_t room, dawn_kind kind);
// Consumes any object, and gives its equal. An array that is empty or unshared
// then has room for `more` elements, or a few thousand.
dawn_ref dawn_array_expect(dawn_ref array, int64_t more, dawn_kind kind);
dawn_ref dawn_array_truncate(dawn_ref array, int64_t length, dawn_kind kind);
dawn_ref dawn_array_append(dawn_ref array, dawn_ref source, int64_t from,
                           int64_t to, dawn_kind kind);
dawn_ref dawn_array_prepend(dawn_ref array, dawn_ref front, dawn_kind kind);
dawn_ref dawn_array_slice_slowly(dawn_ref array, int64_t from, int64_t to,
                                 dawn_kind kind);
// Whether it is a view, and nothing else sees it or its owner.
DAWN_PURE uint8_t dawn_view_is_alone(dawn_ref object);

DAWN_INLINE uint8_t dawn_object_is_array(dawn_ref object) {
  return DAWN_NEARLY_ALWAYS(object->head.tag >= DAWN_TAG_VIEW);
}
DAWN_INLINE int64_t dawn_object_length(dawn_ref object) {
  return dawn_object_is_array(object) ? DAWN_LENGTH(object) : 0;
}
DAWN_INLINE int64_t dawn_array_length(dawn_ref array) {
  return DAWN_LENGTH(array);
}
DAWN_INLINE uint8_t dawn_object_is_counted(void) { return 1; }
DAWN_INLINE int dawn_is_writable(dawn_ref object, int tag) {
  return dawn_is_unique(object) && object->head.tag == tag;
}

DAWN_INLINE uint8_t dawn_array_can_store(dawn_ref array, dawn_kind kind) {
  return DAWN_NEARLY_ALWAYS(dawn_is_writable(array, dawn_tag_for(kind)));
}
DAWN_INLINE uint8_t dawn_array_can_set(dawn_ref array, dawn_kind kind) {
  return dawn_array_can_store(array, kind) ||
         (dawn_unmark(array) && dawn_array_can_store(array, kind)) ||
         DAWN_RARELY(dawn_view_is_alone(array));
}
DAWN_INLINE uint8_t dawn_array_can_grow(dawn_ref array, dawn_kind kind) {
  return dawn_array_can_set(array, kind);
}

// Consumes `array`, and gives one whose elements may be replaced.
DAWN_INLINE dawn_ref dawn_array_unshare(dawn_ref array, dawn_kind kind) {
  return dawn_array_can_store(array, kind)
             ? array
             : DAWN_RARELY(dawn_array_reserve(array, 0, kind));
}

// Consumes `array`, and gives one with a further element, which the caller must
// write.
DAWN_INLINE dawn_ref dawn_array_extend(dawn_ref array, dawn_kind kind) {
  int64_t length = DAWN_LENGTH(array);
  if (!DAWN_NEARLY_ALWAYS(dawn_is_unique(array)) ||
      !DAWN_NEARLY_ALWAYS(length < DAWN_CAPACITY(array)))
    array = DAWN_RARELY(dawn_array_reserve(array, 1, kind));
  DAWN_LENGTH(array) = length + 1;
  return array;
}

// Whether `length` elements would fill under a quarter of the buffer, which is
// not small, of an array that is no view.
DAWN_INLINE int dawn_is_sparse(dawn_ref array, int64_t length, dawn_kind kind) {
  enum { kSmallBytes = 512 };
  return dawn_gap_of(array) +
             (DAWN_CAPACITY(array) - 4 * length) * (int64_t)dawn_size_of(kind) >
         kSmallBytes;
}

DAWN_INLINE dawn_ref dawn_owner_of(dawn_ref sequence) {
  return sequence->head.tag == DAWN_TAG_VIEW ? DAWN_OWNER(sequence) : sequence;
}

// For how many elements the memory that it keeps alive has room.
DAWN_INLINE int64_t dawn_array_extent(dawn_ref array, dawn_kind kind) {
  dawn_ref owner = dawn_owner_of(array);
  if (owner->head.words == 0) return 0;
  return (int64_t)((size_t)dawn_gap_of(owner) / dawn_size_of(kind)) +
         DAWN_CAPACITY(owner);
}

// Adds to a counter that a large buffer's views share, and gives the sum.
int64_t dawn_array_tally(dawn_ref array, int64_t more, dawn_kind kind);

// Amortised O(1). An unshared array moves out of a buffer that is left sparse.
DAWN_INLINE dawn_ref dawn_array_slice(dawn_ref array, int64_t from, int64_t to,
                                      dawn_kind kind) {
  if (dawn_references_in(kind) != 0 || from != 0 ||
      !DAWN_NEARLY_ALWAYS(dawn_is_writable(array, DAWN_TAG_SCALARS)) ||
      !DAWN_NEARLY_ALWAYS(!dawn_is_sparse(array, to, kind)))
    return dawn_array_slice_slowly(array, from, to, kind);
  DAWN_LENGTH(array) = to;
  return array;
}

// Lets go of an element of an unshared array, so that it can be updated in
// place. It must be replaced before it is read.
DAWN_INLINE dawn_ref dawn_array_vacate(dawn_ref array, int64_t index,
                                       dawn_kind kind) {
  if (!dawn_is_writable(array, DAWN_TAG_REFERENCES)) return array;
  for (int i = 0; i < dawn_references_in(kind); ++i) {
    dawn_ref* place = &DAWN_PART(ref, array, index, dawn_size_of(kind),
                                 i * sizeof(dawn_word));
    dawn_drop(*place);
    *place = DAWN_VACANCY;
  }
  return array;
}

#ifdef __cplusplus
}
#endif
#endif
