// The counts of marked objects.
//
// Threads that wrote to the counts of what they all read would pass its cache
// lines to and fro, and be slower than one. So inside a job a thread notes its
// changes in a table of its own, where most of them cancel.
//
// A noted increment is safe while whatever the reference was read from keeps
// its true count. So all increments are written before any decrement is, and
// before another thread is given anything.
#include "../internal.h"

#ifdef DAWN_THREADS
enum { kNoteCount = 128, kMostWaitingDecrements = 256 };

typedef struct {
  dawn_ref object;
  int64_t change;
} note;

// How many jobs the thread is inside.
static _Thread_local int noting_depth;
static _Thread_local note notes[kNoteCount];
// The decrements that have lost their places in `notes`.
static _Thread_local note* decrements;
static _Thread_local size_t decrement_count;
static _Thread_local size_t decrement_room;

// A stub may have counted a constant, which then looks like a marked object.
static int is_constant(dawn_ref object) { return object->head.words == 0; }

static void count_up(dawn_ref object, uint32_t more) {
  if (!is_constant(object))
    __atomic_fetch_add(&object->head.count, more, __ATOMIC_RELAXED);
}

// No other thread can add to a count that is only the caller's.
static int has_only(dawn_ref object, uint32_t count) {
  return __atomic_load_n(&object->head.count, __ATOMIC_ACQUIRE) ==
         DAWN_TOP_COUNT_BIT + count;
}

// Gives whether they were the last.
static int count_down(dawn_ref object, uint32_t fewer) {
  return !is_constant(object) &&
         (has_only(object, fewer) ||
          __atomic_fetch_sub(&object->head.count, fewer, __ATOMIC_ACQ_REL) ==
              DAWN_TOP_COUNT_BIT + fewer);
}

static note* place_of(dawn_ref object) {
  return &notes[(uintptr_t)object / 16 % kNoteCount];
}

static void vacate(note* place) {
  if (place->change > 0) {
    count_up(place->object, (uint32_t)place->change);
  } else {
    if (decrement_count == decrement_room) {
      decrement_room = 2 * decrement_room + kMostWaitingDecrements;
      decrements = dawn_reallocate(decrements, decrement_room * sizeof(note));
    }
    decrements[decrement_count++] = *place;
  }
  place->change = 0;
}

DAWN_OUT_OF_LINE static void replace_note(note* place, dawn_ref object,
                                          int64_t change) {
  vacate(place);
  *place = (note){object, change};
}

static inline void add_note(dawn_ref object, int64_t change) {
  note* place = place_of(object);
  if (DAWN_LIKELY(place->change == 0 || place->object == object)) {
    *place = (note){object, place->change + change};
  } else {
    replace_note(place, object, change);
  }
}

static void write_noted_counts(void) {
  if (noting_depth == 0) return;
  for (int i = 0; i < kNoteCount; ++i) {
    if (notes[i].change != 0) vacate(&notes[i]);
  }
  // What these free is counted at once.
  int depth = noting_depth;
  noting_depth = 0;
  while (decrement_count > 0) {
    note last = decrements[--decrement_count];
    if (count_down(last.object, (uint32_t)-last.change))
      dawn_destroy(last.object);
  }
  noting_depth = depth;
}

void dawn_start_noting_counts(void) {
  write_noted_counts();
  ++noting_depth;
}

void dawn_stop_noting_counts(void) {
  write_noted_counts();
  --noting_depth;
}

void dawn_count_marked(dawn_ref object, uint32_t more) {
  if (DAWN_LIKELY(noting_depth > 0)) {
    add_note(object, more);
  } else {
    count_up(object, more);
  }
}

int dawn_uncount_marked(dawn_ref object) {
  if (noting_depth == 0) return count_down(object, 1);
  add_note(object, -1);
  return 0;
}

DAWN_OUT_OF_LINE static void drop_unnoted(dawn_ref object) {
  if (dawn_uncount_marked(object)) dawn_destroy(object);
  // Not while something is being destroyed, as that may destroy more.
  if (!DAWN_LIKELY(decrement_count < kMostWaitingDecrements))
    write_noted_counts();
}

void dawn_drop_slowly(dawn_ref object) {
  note* place = place_of(object);
  if (place->object == object && place->change > 0) {
    --place->change;
  } else if (!dawn_is_marked(object)) {
    dawn_destroy(object);
  } else {
    drop_unnoted(object);
  }
}

int dawn_unmark(dawn_ref object) {
  if (!dawn_is_marked(object) || is_constant(object)) return 0;
  const note* place = place_of(object);
  uint32_t change = place->object == object ? (uint32_t)place->change : 0;
  if (!has_only(object, 1 - change)) return 0;
  write_noted_counts();
  if (!has_only(object, 1)) return 0;
  object->head.count = 1;
  return 1;
}
#endif
