// Objects: their layout, allocation and counts.
//
// An object is an 8-byte header and then words. Its references come first, so
// the header alone says what to drop when it dies. A small object comes from
// the free list of its size, which is threaded through word 0.
#ifndef DAWN_RUNTIME_OBJECT_H
#define DAWN_RUNTIME_OBJECT_H

#include <stddef.h>
#include <stdint.h>

#include "compiler.h"

#ifdef __cplusplus
extern "C" {
#endif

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
  // The words that hold references. They come first, after any code label. In
  // a sequence the low four bits count those of an element, and the high four
  // are its size in words less one.
  uint8_t references;
  // The size class, DAWN_LARGE, or 0 for a constant.
  uint8_t words;
} dawn_header;

struct dawn_object {
  dawn_header head;
  dawn_word w[];
};

// A sequence's first words. With a type of their own, the C compiler knows that
// storing an element leaves them as they are, and can vectorise a loop.
typedef struct {
  int64_t length;
  int64_t capacity;
  void* first;
} dawn_extent;

enum {
  // Word 0 is a code label.
  DAWN_TAG_CLOSURE = 0xffff,
  // Sequences: a `dawn_extent`, and then the elements, maybe after a gap.
  DAWN_TAG_REFERENCES = 0xfffe,
  DAWN_TAG_SCALARS = 0xfffd,
  // A sequence whose elements lie in another, which its next word holds. Its
  // capacity is 0, unless it is a string that may write past its end.
  DAWN_TAG_VIEW = 0xfffc,
  // The only mutable objects, which no other thread may reach.
  DAWN_TAG_CELL = 0xfffb,
  DAWN_SEQUENCE_WORDS = 3,
  // As `references`: a word before the references holds their number.
  DAWN_MANY = 255,
  DAWN_LARGE = 255,
  DAWN_MAX_SMALL_WORDS = 40,
};

// A constant starts with a count that can never fall to one, so that counting
// needs no test for it. One without fields is not even counted where it is
// known. Its count may then reach zero, but freeing it has no effect.
// Among threads no constant is counted.
#define DAWN_TOP_COUNT_BIT 0x80000000u
#define DAWN_STATIC(tag, references) \
  { DAWN_TOP_COUNT_BIT, tag, references, 0 }
#define DAWN_OBJECT(words) \
  struct {                 \
    dawn_header head;      \
    dawn_word w[words];    \
  }
#define DAWN_SEQUENCE(type, length) \
  struct {                          \
    dawn_header head;               \
    dawn_extent extent;             \
    type elements[length];          \
  }
#define DAWN_EXTENT(sequence) ((dawn_extent*)(void*)(sequence)->w)
#define DAWN_LENGTH(sequence) (DAWN_EXTENT(sequence)->length)
#define DAWN_CAPACITY(sequence) (DAWN_EXTENT(sequence)->capacity)
#define DAWN_ELEMENTS(type, sequence) ((type*)DAWN_EXTENT(sequence)->first)
#define DAWN_OWNER(view) ((view)->w[DAWN_SEQUENCE_WORDS].r)

// A stub is compiled alike for every program, so it never sees a thread's
// lists.
extern dawn_ref dawn_free_lists[DAWN_MAX_SMALL_WORDS + 1];
#ifdef DAWN_THREADS
extern _Thread_local dawn_ref dawn_own_free_lists[DAWN_MAX_SMALL_WORDS + 1];
#define DAWN_FREE_LISTS dawn_own_free_lists
#else
#define DAWN_FREE_LISTS dawn_free_lists
#endif

// Stands where no value is looked at.
typedef DAWN_OBJECT(1) dawn_vacant_object;
extern dawn_vacant_object dawn_vacancy;
#define DAWN_VACANCY ((dawn_ref)&dawn_vacancy)

dawn_ref dawn_allocate_slowly(size_t words);
void dawn_free_slowly(dawn_ref object);
// Frees an object whose count is zero, and what only it held. Never recurses.
DAWN_OUT_OF_LINE void dawn_destroy(dawn_ref object);
// Prints the message and exits.
void dawn_fatal(const char* message);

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
      words <= DAWN_MAX_SMALL_WORDS ? DAWN_FREE_LISTS[words] : NULL;
  if (DAWN_NEARLY_ALWAYS(object != NULL)) {
    // A list that many frees have shuffled leads all over the heap.
    dawn_ref next = object->w[0].r;
    DAWN_PREFETCH((void*)((uintptr_t)next + sizeof(dawn_header)));
    DAWN_FREE_LISTS[words] = next;
  } else {
    object = DAWN_RARELY(dawn_allocate_slowly(words));
  }
  return dawn_initialize(object, words, tag, references);
}

// Frees the object's memory, and nothing that it refers to.
DAWN_INLINE void dawn_free_sized(dawn_ref object, size_t words) {
#ifndef DAWN_CHECKED
  if (DAWN_LIKELY(words <= DAWN_MAX_SMALL_WORDS)) {
    object->w[0].r = DAWN_FREE_LISTS[words];
    DAWN_FREE_LISTS[words] = object;
    return;
  }
#endif
  (void)words;
  DAWN_RARELY(dawn_free_slowly(object));
}

DAWN_INLINE void dawn_free(dawn_ref object) {
  dawn_free_sized(object, object->head.words);
}

#ifdef DAWN_THREADS
// The top bit of a count marks an object that several threads may reach, and
// then all that it reaches is marked too. Such a count changes atomically.
DAWN_INLINE int32_t dawn_count_of(dawn_ref object) {
  return (int32_t)__atomic_load_n(&object->head.count, __ATOMIC_RELAXED);
}
void dawn_count_marked(dawn_ref object, uint32_t more);
// For a count that is one, or marked.
void dawn_drop_slowly(dawn_ref object);
// For an object on which the caller has a count. If that is the only one, the
// mark goes, so that it can be updated in place again. Gives whether it went.
int dawn_unmark(dawn_ref object);

DAWN_INLINE int dawn_is_marked(dawn_ref object) {
  return dawn_count_of(object) < 0;
}
DAWN_INLINE int dawn_is_unique(dawn_ref object) {
  return dawn_count_of(object) == 1;
}
DAWN_INLINE void dawn_count_more(dawn_ref object, uint32_t more) {
  int32_t count = dawn_count_of(object);
  if (DAWN_LIKELY(count > 0)) {
    object->head.count = (uint32_t)count + more;
  } else if (count != INT32_MIN) {
    dawn_count_marked(object, more);
  }
}
DAWN_INLINE void dawn_drop(dawn_ref object) {
  int32_t count = dawn_count_of(object);
  if (count > 1) {
    object->head.count = (uint32_t)count - 1;
  } else if (count != INT32_MIN) {
    dawn_drop_slowly(object);
  }
}
// The other owners may be threads that have just let go.
DAWN_INLINE void dawn_uncount(dawn_ref object) { dawn_drop(object); }
#else
DAWN_INLINE int dawn_is_marked(dawn_ref object) {
  (void)object;
  return 0;
}
DAWN_INLINE int dawn_unmark(dawn_ref object) { return dawn_is_marked(object); }
DAWN_INLINE int dawn_is_unique(dawn_ref object) {
  return object->head.count == 1;
}
DAWN_INLINE void dawn_count_more(dawn_ref object, uint32_t more) {
  object->head.count += more;
}
DAWN_FREQUENT void dawn_drop(dawn_ref object) {
  if (--object->head.count == 0) dawn_destroy(object);
}
// For an object that is not unique.
DAWN_INLINE void dawn_uncount(dawn_ref object) { --object->head.count; }
#endif
DAWN_FREQUENT void dawn_dup(dawn_ref object) { dawn_count_more(object, 1); }

// The bytes that are free before the first element of what is no view.
DAWN_INLINE int64_t dawn_gap_of(dawn_ref sequence) {
  return DAWN_ELEMENTS(char, sequence) -
         (char*)(sequence->w + DAWN_SEQUENCE_WORDS);
}

// A cell is equal only to itself. A Java object has methods for these two.
DAWN_INLINE uint8_t dawn_host_equal(dawn_ref a, dawn_ref b) { return a == b; }
DAWN_INLINE int64_t dawn_host_hash(dawn_ref object) {
  (void)object;
  return 0;
}

#ifdef __cplusplus
}
#endif
#endif
