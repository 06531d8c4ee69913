// Growing and copying the sequences behind arrays, strings and bytes.
#include "internal.h"

#include <string.h>

static size_t words_for(int64_t capacity, size_t element_size) {
  if ((uint64_t)capacity > (uint64_t)1 << 56 ||
      (uint64_t)capacity * element_size > PTRDIFF_MAX)
    dawn_fatal("out of memory");
  return DAWN_SEQUENCE_WORDS + ((size_t)capacity * element_size + 7) / 8;
}

static int64_t capacity_of(size_t words, size_t element_size) {
  size_t bytes = (words - DAWN_SEQUENCE_WORDS) * sizeof(dawn_word);
  return (int64_t)(element_size == 1 ? bytes : bytes / element_size);
}

dawn_ref dawn_sequence_new(int64_t capacity, size_t element_size, int tag) {
  size_t words = words_for(capacity, element_size);
  dawn_ref sequence = dawn_new(words, tag, 0);
  DAWN_LENGTH(sequence) = 0;
  DAWN_CAPACITY(sequence) = capacity_of(words, element_size);
  return sequence;
}

// Appends to an unshared sequence that has the room.
static void copy_elements(dawn_ref sequence, dawn_ref source, int64_t from,
                          int64_t to, size_t element_size, int tag) {
  memcpy(DAWN_ELEMENTS(char, sequence) + DAWN_LENGTH(sequence) * element_size,
         DAWN_ELEMENTS(char, source) + from * element_size,
         (to - from) * element_size);
  DAWN_LENGTH(sequence) += to - from;
  if (tag != DAWN_TAG_REFERENCES) return;
  for (int64_t i = from; i < to; ++i)
    dawn_dup(DAWN_ELEMENTS(dawn_ref, source)[i]);
}

static dawn_ref grow(dawn_ref sequence, int64_t capacity, size_t element_size,
                     int tag) {
  if (sequence->head.words == DAWN_LARGE) {
    size_t words = words_for(capacity, element_size);
    sequence = dawn_reallocate(sequence,
                               sizeof(dawn_header) + words * sizeof(dawn_word));
    DAWN_CAPACITY(sequence) = capacity_of(words, element_size);
    return sequence;
  }
  dawn_ref grown = dawn_sequence_new(capacity, element_size, tag);
  // The elements move, so their counts stay.
  copy_elements(grown, sequence, 0, DAWN_LENGTH(sequence), element_size,
                DAWN_TAG_SCALARS);
  dawn_free(sequence);
  return grown;
}

dawn_ref dawn_sequence_reserve(dawn_ref sequence, int64_t keep, int64_t room,
                               size_t element_size, int tag) {
  if (!dawn_is_unique(sequence)) {
    // A little slack, as a copy that is extended once is often extended again.
    dawn_ref copy = dawn_sequence_new(keep + room +
                                          (room == 0           ? 0
                                           : element_size == 1 ? 16
                                                               : 3),
                                      element_size, tag);
    copy_elements(copy, sequence, 0, keep, element_size, tag);
    --sequence->head.count;
    return copy;
  }
  if (tag == DAWN_TAG_REFERENCES) {
    for (int64_t i = keep; i < DAWN_LENGTH(sequence); ++i)
      dawn_drop(DAWN_ELEMENTS(dawn_ref, sequence)[i]);
  }
  DAWN_LENGTH(sequence) = keep;
  if (keep + room <= DAWN_CAPACITY(sequence)) return sequence;
  return grow(sequence, keep + (room > keep ? room : keep), element_size, tag);
}

dawn_ref dawn_sequence_append(dawn_ref sequence, dawn_ref source, int64_t from,
                              int64_t to, size_t element_size, int tag) {
  int64_t length = DAWN_LENGTH(sequence);
  if (!dawn_is_unique(sequence) ||
      length + (to - from) > DAWN_CAPACITY(sequence)) {
    sequence =
        dawn_sequence_reserve(sequence, length, to - from, element_size, tag);
  }
  copy_elements(sequence, source, from, to, element_size, tag);
  return sequence;
}
