// Arrays and cells, once for each layout: ref, int, float and byte.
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
#ifndef DAWN_RUNTIME_ARRAYS_H
#define DAWN_RUNTIME_ARRAYS_H

#include "object.h"

#ifdef __cplusplus
extern "C" {
#endif

// Consumes `sequence`, and gives an unshared one with its first `keep` elements
// and room for `room` more.
dawn_ref dawn_sequence_reserve(dawn_ref sequence, int64_t keep, int64_t room,
                               size_t element_size, int tag);
dawn_ref dawn_sequence_new(int64_t capacity, size_t element_size, int tag);
dawn_ref dawn_sequence_append(dawn_ref sequence, dawn_ref source, int64_t from,
                              int64_t to, size_t element_size, int tag);
dawn_ref dawn_sequence_prepend(dawn_ref sequence, dawn_ref front,
                               size_t element_size, int tag);
dawn_ref dawn_sequence_slice(dawn_ref sequence, int64_t from, int64_t to,
                             size_t element_size);
// Whether it is a view, and nothing else sees it or its owner.
uint8_t dawn_view_is_alone(dawn_ref object);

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
  DAWN_INLINE uint8_t dawn_array_can_store_##layout(dawn_ref array) {          \
    return DAWN_NEARLY_ALWAYS(dawn_is_writable(array, tag));                   \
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

#ifdef __cplusplus
}
#endif
#endif
