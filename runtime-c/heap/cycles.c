// Frees cycles of references, by trial deletion.
//
// Each cycle passes through a watched cell, so without those cells' values the
// heap has none. Taking away the counts of those values, as if they were
// dropped, therefore brings to zero exactly what the program reaches through no
// other way, and needs no marks. A cell that keeps a count is in use, and its
// value gets its counts back. The cells that are left at zero are garbage.
#include "../internal.h"

enum {
  // The next search waits until the heap has taken this much more memory for
  // each step of the last, so that searches cost a constant for each byte.
  kBytesPerStep = 32,
#ifdef DAWN_CHECKED
  kFewestBytesBetween = 1 << 10,
#else
  kFewestBytesBetween = 1 << 20,
#endif
};

// The head of the ring of watched cells.
static DAWN_PER_THREAD DAWN_OBJECT(DAWN_WATCHED_WORDS) ring_head;
#define DAWN_RING ((dawn_ref)&ring_head)

static DAWN_PER_THREAD uint64_t next_search;
// The references that the search at hand has followed.
static DAWN_PER_THREAD uint64_t steps;

// Objects whose references are still to be followed.
static DAWN_PER_THREAD dawn_ref* unwalked;
static DAWN_PER_THREAD size_t unwalked_count;
static DAWN_PER_THREAD size_t unwalked_capacity;

static void walk_later(dawn_ref object) {
  if (unwalked_count == unwalked_capacity) {
    unwalked_capacity = unwalked_capacity * 2 + 256;
    unwalked = dawn_reallocate(unwalked, unwalked_capacity * sizeof(dawn_ref));
  }
  unwalked[unwalked_count++] = object;
}

static int is_watched(dawn_ref object) {
  return object->head.words == DAWN_WATCHED;
}

typedef enum { kTakeAway, kGiveBack, kGiveBackThroughCells } recounting;

// Recounts the references of each waiting object, and goes on into those whose
// count comes to zero, or leaves it.
static void recount(recounting way) {
  while (unwalked_count > 0) {
    dawn_children children = dawn_children_of(unwalked[--unwalked_count]);
    for (; children.rows > 0; --children.rows) {
      for (int i = 0; i < children.in_row; ++i) {
        dawn_ref child = dawn_child_in(children.first, i);
        ++steps;
        // Neither a constant nor a marked object reaches a cell.
        if (child->head.words == 0 || dawn_is_marked(child)) continue;
        uint32_t lower =
            way == kTakeAway ? --child->head.count : child->head.count++;
        if (lower == 0 && child->head.references != 0 &&
            (way == kGiveBackThroughCells || !is_watched(child)))
          walk_later(child);
      }
      children.first += children.stride;
    }
  }
}

static void free_cycles(void) {
  // Take away the counts of every watched cell's value.
  dawn_ref cell;
  for (cell = DAWN_NEWER(DAWN_RING); cell != DAWN_RING; cell = DAWN_NEWER(cell))
    walk_later(cell);
  recount(kTakeAway);

  // Give back those of the cells in use, and of the cells that they reach.
  steps = 0;
  for (cell = DAWN_NEWER(DAWN_RING); cell != DAWN_RING; cell = DAWN_NEWER(cell))
    if (cell->head.count != 0) walk_later(cell);
  recount(kGiveBackThroughCells);
  uint64_t wait = steps * kBytesPerStep + kFewestBytesBetween;

  // The rest are garbage. Their values get their counts back as well, to be
  // dropped in the usual way, which frees the cells too.
  for (cell = DAWN_NEWER(DAWN_RING); cell != DAWN_RING; cell = DAWN_NEWER(cell))
    if (cell->head.count == 0) walk_later(cell);
  size_t garbage_count = unwalked_count;
  if (garbage_count > 0) {
    dawn_ref* values = dawn_reallocate(NULL, garbage_count * sizeof(dawn_ref));
    for (size_t i = 0; i < garbage_count; ++i) values[i] = unwalked[i];
    recount(kGiveBack);
    for (size_t i = 0; i < garbage_count; ++i) {
      cell = values[i];
      values[i] = cell->w[0].r;
      cell->w[0].r = DAWN_VACANCY;
    }
    for (size_t i = 0; i < garbage_count; ++i) dawn_drop(values[i]);
    dawn_deallocate(values);
  }
  next_search = dawn_bytes_taken + wait;
}

DAWN_OUT_OF_LINE static void search_or_start(void) {
  if (dawn_free_cycles == NULL) {
    DAWN_NEWER(DAWN_RING) = DAWN_OLDER(DAWN_RING) = DAWN_RING;
    dawn_free_cycles = free_cycles;
  }
  free_cycles();
}

// Between two instructions every count is true, so this is where to search.
dawn_ref dawn_cell_new_watched_ref(dawn_ref value) {
  if (!DAWN_LIKELY(dawn_bytes_taken < next_search)) search_or_start();
  dawn_ref cell = dawn_new(DAWN_WATCHED_WORDS, DAWN_TAG_CELL, 1);
  cell->head.words = DAWN_WATCHED;
  cell->w[0].r = value;
  DAWN_OLDER(cell) = DAWN_OLDER(DAWN_RING);
  DAWN_NEWER(cell) = DAWN_RING;
  DAWN_NEWER(DAWN_OLDER(cell)) = cell;
  DAWN_OLDER(DAWN_RING) = cell;
  return cell;
}

#ifdef DAWN_THREADS
dawn_ref dawn_give_up_watched_cells(void) {
  if (dawn_free_cycles == NULL || DAWN_NEWER(DAWN_RING) == DAWN_RING)
    return NULL;
  free_cycles();
  dawn_ref oldest = DAWN_NEWER(DAWN_RING);
  if (oldest == DAWN_RING) return NULL;
  DAWN_OLDER(oldest) = DAWN_OLDER(DAWN_RING);
  DAWN_NEWER(DAWN_OLDER(oldest)) = oldest;
  DAWN_NEWER(DAWN_RING) = DAWN_OLDER(DAWN_RING) = DAWN_RING;
  return oldest;
}

void dawn_adopt_watched_cells(dawn_ref cells) {
  if (cells == NULL) return;
  if (dawn_bytes_taken >= next_search) search_or_start();
  dawn_ref newest = DAWN_OLDER(cells);
  DAWN_OLDER(cells) = DAWN_OLDER(DAWN_RING);
  DAWN_NEWER(DAWN_OLDER(cells)) = cells;
  DAWN_NEWER(newest) = DAWN_RING;
  DAWN_OLDER(DAWN_RING) = newest;
}
#endif
