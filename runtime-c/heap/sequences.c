// Growing, copying and slicing the sequences behind arrays, strings and bytes.
#include "../internal.h"

#include <string.h>

static char* address_of(dawn_ref sequence, int64_t index, dawn_kind kind) {
  return DAWN_ELEMENTS(char, sequence) + index * (int64_t)dawn_size_of(kind);
}

static void advance(dawn_ref sequence, int64_t count, dawn_kind kind) {
  DAWN_EXTENT(sequence)->first = address_of(sequence, count, kind);
  DAWN_LENGTH(sequence) -= count;
  DAWN_CAPACITY(sequence) -= count;
}

dawn_ref dawn_array_new(int64_t capacity, dawn_kind kind) {
  return dawn_new_sequence(capacity, kind);
}

dawn_ref dawn_array_blank(int64_t length, dawn_kind kind) {
  dawn_ref array = dawn_new_sequence(length == 0 ? 1 : length, kind);
  DAWN_LENGTH(array) = length;
  return array;
}

void dawn_array_repeat(dawn_ref array, dawn_kind kind) {
  // Copying doubles what is filled, but reads no more than a cache holds.
  enum { kLongestCopy = 8 << 10 };
  char* first = DAWN_ELEMENTS(char, array);
  for (int i = 0; i < dawn_references_in(kind); ++i)
    dawn_count_more(dawn_child_in(first, i), (uint32_t)DAWN_LENGTH(array));
  size_t total = address_of(array, DAWN_LENGTH(array), kind) - first;
  size_t run = dawn_size_of(kind);
  for (size_t filled = run; filled < total;) {
    dawn_copy_bytes(first + filled, first,
                    run < total - filled ? run : total - filled);
    filled += run;
    if (run < kLongestCopy) run = filled;
  }
}

static void copy_elements(char* to, const char* from, int64_t count,
                          dawn_kind kind) {
  size_t size = dawn_size_of(kind);
  dawn_copy_bytes(to, from, count * size);
  for (int i = 0; i < dawn_references_in(kind); ++i) {
    for (int64_t row = 0; row < count; ++row)
      dawn_dup(dawn_child_in(from + row * size, i));
  }
}

static void drop_elements(dawn_ref sequence, int64_t from, int64_t to,
                          dawn_kind kind) {
  for (; from < to; ++from) {
    for (int i = 0; i < dawn_references_in(kind); ++i)
      dawn_drop(dawn_child_in(address_of(sequence, from, kind), i));
  }
}

// Narrows an unshared sequence that is no view.
static void trim(dawn_ref sequence, int64_t from, int64_t to, dawn_kind kind) {
  if (dawn_references_in(kind) != 0) {
    drop_elements(sequence, 0, from, kind);
    drop_elements(sequence, to, DAWN_LENGTH(sequence), kind);
  }
  DAWN_LENGTH(sequence) = to;
  advance(sequence, from, kind);
}

uint8_t dawn_view_is_alone(dawn_ref object) {
  return dawn_is_writable(object, DAWN_TAG_VIEW) &&
         dawn_is_unique(DAWN_OWNER(object));
}

// Consumes `sequence`. The result has its first `keep` elements, with `gap`
// free places before them and `room` after. An unshared one has no others.
static dawn_ref relocate(dawn_ref sequence, int64_t keep, int64_t gap,
                         int64_t room, dawn_kind kind) {
  dawn_ref moved = dawn_new_sequence(gap + keep + room, kind);
  advance(moved, gap, kind);
  DAWN_LENGTH(moved) = keep;
  char* to = DAWN_ELEMENTS(char, moved);
  const char* from = DAWN_ELEMENTS(char, sequence);
  if (dawn_is_writable(sequence, dawn_tag_for(kind))) {
    // Elements that move keep their counts.
    dawn_copy_bytes(to, from, keep * dawn_size_of(kind));
    dawn_free(sequence);
  } else {
    if (keep > 0) copy_elements(to, from, keep, kind);
    dawn_drop(sequence);
  }
  return moved;
}

// For an unshared sequence that is no view. Whatever made it sparse has paid
// for the copy.
static dawn_ref without_waste(dawn_ref sequence, dawn_kind kind) {
  int64_t length = DAWN_LENGTH(sequence);
  return dawn_is_sparse(sequence, length, kind)
             ? relocate(sequence, length, 0, length, kind)
             : sequence;
}

DAWN_OUT_OF_LINE static dawn_ref owner_in_place_of(dawn_ref view,
                                                   dawn_kind kind) {
  dawn_ref owner = DAWN_OWNER(view);
  int64_t from = (DAWN_ELEMENTS(char, view) - DAWN_ELEMENTS(char, owner)) /
                 (int64_t)dawn_size_of(kind);
  trim(owner, from, from + DAWN_LENGTH(view), kind);
  if (DAWN_CAPACITY(owner) < DAWN_CAPACITY(view))
    DAWN_CAPACITY(owner) = DAWN_CAPACITY(view);
  if (DAWN_CAPACITY(owner) < 0) DAWN_CAPACITY(owner) = 0;
  dawn_free(view);
  return without_waste(owner, kind);
}

// A view that is alone gives way to its owner.
static inline dawn_ref without_view(dawn_ref sequence, dawn_kind kind) {
  return sequence->head.tag == DAWN_TAG_VIEW && dawn_view_is_alone(sequence)
             ? owner_in_place_of(sequence, kind)
             : sequence;
}

dawn_ref dawn_array_reserve(dawn_ref array, int64_t room, dawn_kind kind) {
  dawn_unmark(array);
  array = without_view(array, kind);
  int64_t length = DAWN_LENGTH(array);
  // A little slack, as a copy that is extended once is often extended again.
  int64_t slack = room == 0 ? 0 : kind == DAWN_KIND_BYTE ? 8 : 3;
  if (!dawn_is_writable(array, dawn_tag_for(kind))) {
    if (length != 0) return relocate(array, length, 0, room + slack, kind);
    dawn_drop(array);
    return dawn_new_sequence(room + slack, kind);
  }
  if (room == 0 || length + room <= DAWN_CAPACITY(array)) return array;
  room = room + slack > length ? room + slack : length;
  if (array->head.words != DAWN_LARGE || dawn_gap_of(array) != 0)
    return relocate(array, length, 0, room, kind);
  array = dawn_resize(array, dawn_words_for(length + room, kind));
  dawn_lay_out(array, length + room, kind);
  return array;
}

dawn_ref dawn_array_expect(dawn_ref array, int64_t more, dawn_kind kind) {
  enum { kMostExpected = 4096 };
  if (more <= 0 || !dawn_object_is_array(array)) return array;
  if (more > kMostExpected) more = kMostExpected;
  if (dawn_is_writable(array, dawn_tag_for(kind)))
    return dawn_array_reserve(array, more, kind);
  if (DAWN_LENGTH(array) != 0) return array;
  dawn_drop(array);
  return dawn_new_sequence(more, kind);
}

dawn_ref dawn_array_truncate(dawn_ref array, int64_t length, dawn_kind kind) {
  array = without_view(array, kind);
  if (!dawn_is_writable(array, dawn_tag_for(kind)))
    return relocate(array, length, 0, 0, kind);
  if (length == DAWN_LENGTH(array)) return array;
  trim(array, 0, length, kind);
  return without_waste(array, kind);
}

dawn_ref dawn_array_append(dawn_ref array, dawn_ref source, int64_t from,
                           int64_t to, dawn_kind kind) {
  int64_t length = DAWN_LENGTH(array);
  if (!dawn_is_unique(array) || length + (to - from) > DAWN_CAPACITY(array))
    array = dawn_array_reserve(array, to - from, kind);
  copy_elements(address_of(array, length, kind), address_of(source, from, kind),
                to - from, kind);
  DAWN_LENGTH(array) += to - from;
  return array;
}

dawn_ref dawn_array_prepend(dawn_ref array, dawn_ref front, dawn_kind kind) {
  int64_t more = DAWN_LENGTH(front);
  int64_t length = DAWN_LENGTH(array);
  array = without_view(array, kind);
  if (!dawn_is_writable(array, dawn_tag_for(kind)) ||
      dawn_gap_of(array) < more * (int64_t)dawn_size_of(kind))
    array = relocate(array, length, more + length, length / 4, kind);
  advance(array, -more, kind);
  copy_elements(DAWN_ELEMENTS(char, array), DAWN_ELEMENTS(char, front), more,
                kind);
  return array;
}

int64_t dawn_array_tally(dawn_ref array, int64_t more, dawn_kind kind) {
  (void)kind;
  dawn_ref owner = dawn_owner_of(array);
  if (owner->head.words != DAWN_LARGE) return more;
#ifdef DAWN_THREADS
  return __atomic_add_fetch(&dawn_preface_of(owner)->tally, more,
                            __ATOMIC_RELAXED);
#else
  return dawn_preface_of(owner)->tally += more;
#endif
}

// For an unshared array, or a view that is alone.
DAWN_OUT_OF_LINE static dawn_ref narrowed(dawn_ref array, int64_t from,
                                          int64_t to, dawn_kind kind) {
  array = without_view(array, kind);
  trim(array, from, to, kind);
  return without_waste(array, kind);
}

DAWN_OUT_OF_LINE static dawn_ref viewed(dawn_ref array, int64_t from,
                                        int64_t to, dawn_kind kind) {
  dawn_ref view =
      dawn_new_view(array, address_of(array, from, kind), to - from);
  dawn_uncount(array);
  return view;
}

// A pattern's rest comes here at each step, so the usual cases call nothing.
dawn_ref dawn_array_slice_slowly(dawn_ref array, int64_t from, int64_t to,
                                 dawn_kind kind) {
  if (!dawn_is_unique(array)) return viewed(array, from, to, kind);
  if (array->head.tag == DAWN_TAG_VIEW) {
    if (dawn_is_unique(DAWN_OWNER(array)))
      return narrowed(array, from, to, kind);
  } else if (dawn_references_in(kind) != 0 ||
             dawn_is_sparse(array, to - from, kind)) {
    return narrowed(array, from, to, kind);
  } else {
    DAWN_CAPACITY(array) -= from;
  }
  DAWN_EXTENT(array)->first = address_of(array, from, kind);
  DAWN_LENGTH(array) = to - from;
  return array;
}
