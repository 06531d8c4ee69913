// Cells, the only mutable objects, once for each layout: ref, int, float and
// byte.
#ifndef DAWN_RUNTIME_CELLS_H
#define DAWN_RUNTIME_CELLS_H

#include "object.h"

#ifdef __cplusplus
extern "C" {
#endif

DAWN_INLINE dawn_ref dawn_cell_new_ref(dawn_ref value) {
  dawn_ref cell = dawn_new(1, DAWN_TAG_CELL, 1);
  cell->w[0].r = value;
  return cell;
}
// A cell that is freed even when nothing but its own value reaches it.
dawn_ref dawn_cell_new_watched_ref(dawn_ref value);
DAWN_INLINE dawn_ref dawn_cell_get_ref(dawn_ref cell) {
  dawn_ref value = cell->w[0].r;
  dawn_dup(value);
  return value;
}
DAWN_INLINE uint8_t dawn_cell_set_ref(dawn_ref cell, dawn_ref value) {
  dawn_ref old = cell->w[0].r;
  cell->w[0].r = value;
  dawn_drop(old);
  return 0;
}

#define DAWN_DEFINE_SCALAR_CELL(layout, type, member)                     \
  DAWN_INLINE dawn_ref dawn_cell_new_##layout(type value) {               \
    dawn_ref cell = dawn_new(1, DAWN_TAG_CELL, 0);                        \
    cell->w[0].member = value;                                            \
    return cell;                                                          \
  }                                                                       \
  DAWN_INLINE dawn_ref dawn_cell_new_watched_##layout(type value) {       \
    return dawn_cell_new_##layout(value);                                 \
  }                                                                       \
  DAWN_INLINE type dawn_cell_get_##layout(dawn_ref cell) {                \
    return cell->w[0].member;                                             \
  }                                                                       \
  DAWN_INLINE uint8_t dawn_cell_set_##layout(dawn_ref cell, type value) { \
    cell->w[0].member = value;                                            \
    return 0;                                                             \
  }

DAWN_DEFINE_SCALAR_CELL(int, int64_t, i)
DAWN_DEFINE_SCALAR_CELL(float, double, f)
DAWN_DEFINE_SCALAR_CELL(byte, uint8_t, b[0])

#ifdef __cplusplus
}
#endif
#endif
