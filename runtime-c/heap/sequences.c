// Growing, copying and slicing the sequences behind arrays, strings and bytes.
#include "../internal.h"

#include <string.h>

static char* address_of(dawn_ref sequence, int64_t index, size_t element_size) {
  return DAWN_ELEMENTS(char, sequence) + index * (int64_t)element_size;
}

// The bytes that are free before the first element of what is no view.
static size_t gap_of(dawn_ref sequence) {
  return DAWN_ELEMENTS(char, sequence) -
         (char*)(sequence->w + DAWN_SEQUENCE_WORDS);
}

static void advance(dawn_ref sequence, int64_t count, size_t element_size) {
  sequence->w[2].p = address_of(sequence, count, element_size);
  DAWN_LENGTH(sequence) -= count;
  DAWN_CAPACITY(sequence) -= count;
}

dawn_ref dawn_sequence_new(int64_t capacity, size_t element_size, int tag) {
  return dawn_new_sequence(capacity, element_size, tag);
}

static void copy_elements(char* to, const char* from, int64_t count,
                          size_t element_size, int tag) {
  if (tag != DAWN_TAG_REFERENCES) {
    memcpy(to, from, count * element_size);
    return;
  }
  for (int64_t i = 0; i < count; ++i)
    dawn_dup(((dawn_ref*)to)[i] = ((const dawn_ref*)from)[i]);
}

// Narrows an unshared sequence that is no view.
static void trim(dawn_ref sequence, int64_t from, int64_t to,
                 size_t element_size) {
  if (sequence->head.tag == DAWN_TAG_REFERENCES) {
    dawn_ref* elements = DAWN_ELEMENTS(dawn_ref, sequence);
    for (int64_t i = 0; i < from; ++i) dawn_drop(elements[i]);
    for (int64_t i = to; i < DAWN_LENGTH(sequence); ++i) dawn_drop(elements[i]);
  }
  DAWN_LENGTH(sequence) = to;
  advance(sequence, from, element_size);
}

uint8_t dawn_view_is_alone(dawn_ref object) {
  return dawn_is_writable(object, DAWN_TAG_VIEW) &&
         dawn_is_unique(DAWN_OWNER(object));
}

// A view that is alone gives way to its owner.
static dawn_ref without_view(dawn_ref sequence, size_t element_size) {
  if (!dawn_view_is_alone(sequence)) return sequence;
  dawn_ref owner = DAWN_OWNER(sequence);
  int64_t from = (DAWN_ELEMENTS(char, sequence) - DAWN_ELEMENTS(char, owner)) /
                 (int64_t)element_size;
  trim(owner, from, from + DAWN_LENGTH(sequence), element_size);
  if (DAWN_CAPACITY(owner) < DAWN_CAPACITY(sequence))
    DAWN_CAPACITY(owner) = DAWN_CAPACITY(sequence);
  if (DAWN_CAPACITY(owner) < 0) DAWN_CAPACITY(owner) = 0;
  dawn_free(sequence);
  return owner;
}

// Consumes `sequence`. The result has `gap` free places before its elements.
static dawn_ref relocate(dawn_ref sequence, int64_t keep, int64_t gap,
                         int64_t room, size_t element_size, int tag) {
  dawn_ref moved = dawn_new_sequence(gap + keep + room, element_size, tag);
  advance(moved, gap, element_size);
  DAWN_LENGTH(moved) = keep;
  // Elements that move keep their counts.
  int is_ours = dawn_is_writable(sequence, tag);
  copy_elements(DAWN_ELEMENTS(char, moved), DAWN_ELEMENTS(char, sequence), keep,
                element_size, is_ours ? DAWN_TAG_SCALARS : tag);
  if (is_ours) {
    dawn_free(sequence);
  } else {
    dawn_drop(sequence);
  }
  return moved;
}

dawn_ref dawn_sequence_reserve(dawn_ref sequence, int64_t keep, int64_t room,
                               size_t element_size, int tag) {
  sequence = without_view(sequence, element_size);
  // A little slack, as a copy that is extended once is often extended again.
  int64_t slack = room == 0 ? 0 : element_size == 1 ? 8 : 3;
  if (!dawn_is_writable(sequence, tag))
    return relocate(sequence, keep, 0, room + slack, element_size, tag);
  if (keep < DAWN_LENGTH(sequence)) trim(sequence, 0, keep, element_size);
  if (room == 0 || keep + room <= DAWN_CAPACITY(sequence)) return sequence;
  room = room + slack > keep ? room + slack : keep;
  if (sequence->head.words != DAWN_LARGE || gap_of(sequence) != 0)
    return relocate(sequence, keep, 0, room, element_size, tag);
  size_t words = dawn_words_for(keep + room, element_size);
  sequence = dawn_reallocate(sequence,
                             sizeof(dawn_header) + words * sizeof(dawn_word));
  dawn_lay_out(sequence, words, element_size);
  return sequence;
}

dawn_ref dawn_sequence_append(dawn_ref sequence, dawn_ref source, int64_t from,
                              int64_t to, size_t element_size, int tag) {
  int64_t length = DAWN_LENGTH(sequence);
  if (!dawn_is_unique(sequence) ||
      length + (to - from) > DAWN_CAPACITY(sequence))
    sequence =
        dawn_sequence_reserve(sequence, length, to - from, element_size, tag);
  copy_elements(address_of(sequence, length, element_size),
                address_of(source, from, element_size), to - from, element_size,
                tag);
  DAWN_LENGTH(sequence) += to - from;
  return sequence;
}

dawn_ref dawn_sequence_prepend(dawn_ref sequence, dawn_ref front,
                               size_t element_size, int tag) {
  int64_t more = DAWN_LENGTH(front);
  int64_t length = DAWN_LENGTH(sequence);
  sequence = without_view(sequence, element_size);
  if (!dawn_is_writable(sequence, tag) ||
      gap_of(sequence) < more * element_size)
    sequence = relocate(sequence, length, more + length, length / 4,
                        element_size, tag);
  advance(sequence, -more, element_size);
  copy_elements(DAWN_ELEMENTS(char, sequence), DAWN_ELEMENTS(char, front), more,
                element_size, tag);
  return sequence;
}

dawn_ref dawn_sequence_slice(dawn_ref sequence, int64_t from, int64_t to,
                             size_t element_size) {
  if (!dawn_is_unique(sequence)) {
    --sequence->head.count;
    return dawn_new_view(sequence, address_of(sequence, from, element_size),
                         to - from);
  }
  if (sequence->head.tag != DAWN_TAG_VIEW) {
    trim(sequence, from, to, element_size);
  } else {
    sequence->w[2].p = address_of(sequence, from, element_size);
    DAWN_LENGTH(sequence) = to - from;
  }
  return sequence;
}
