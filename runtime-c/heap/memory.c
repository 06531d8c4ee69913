// The slow path of allocation, and the freeing of dead objects.
#include "../internal.h"

dawn_ref dawn_free_lists[DAWN_MAX_SMALL_WORDS + 1];
#ifdef DAWN_THREADS
_Thread_local dawn_ref dawn_own_free_lists[DAWN_MAX_SMALL_WORDS + 1];
#endif
DAWN_PER_THREAD dawn_ref dawn_failure;
DAWN_PER_THREAD dawn_ref dawn_suspension;
dawn_ref dawn_root;
DAWN_PER_THREAD int64_t dawn_guard_depth;
DAWN_PER_THREAD uint64_t dawn_bytes_taken;
DAWN_PER_THREAD void (*dawn_free_cycles)(void);

dawn_vacant_object dawn_vacancy = {DAWN_STATIC(0, 0), {{NULL}}};

#if defined(DAWN_CHECKED) && defined(DAWN_THREADS)
static _Atomic int64_t live_objects;
#elif defined(DAWN_CHECKED)
static int64_t live_objects;
#endif

static size_t size_of(size_t words) {
  return sizeof(dawn_header) + words * sizeof(dawn_word);
}

dawn_ref dawn_allocate_slowly(size_t words) {
  size_t size = size_of(words);
#ifndef DAWN_CHECKED
  if (words <= DAWN_MAX_SMALL_WORDS) {
    // A stub comes here although its thread's list may have objects.
    dawn_ref object = DAWN_FREE_LISTS[words];
    if (object == NULL) object = dawn_new_free_list(words);
    DAWN_FREE_LISTS[words] = object->w[0].r;
    return object;
  }
#else
  ++live_objects;
#endif
  dawn_bytes_taken += size;
  dawn_preface* preface = dawn_reallocate(NULL, sizeof *preface + size);
  preface->tally = 0;
  return (dawn_ref)(preface + 1);
}

dawn_ref dawn_resize(dawn_ref large, size_t words) {
  dawn_bytes_taken += size_of(words);
  dawn_preface* preface =
      dawn_reallocate(dawn_preface_of(large), sizeof *preface + size_of(words));
  return (dawn_ref)(preface + 1);
}

void dawn_free_slowly(dawn_ref object) {
  if (object->head.words == DAWN_WATCHED) {
    DAWN_NEWER(DAWN_OLDER(object)) = DAWN_NEWER(object);
    DAWN_OLDER(DAWN_NEWER(object)) = DAWN_OLDER(object);
#ifndef DAWN_CHECKED
    object->w[0].r = DAWN_FREE_LISTS[DAWN_WATCHED_WORDS];
    DAWN_FREE_LISTS[DAWN_WATCHED_WORDS] = object;
    return;
#endif
  }
#ifdef DAWN_CHECKED
  if (object->head.words == 0) return;
  --live_objects;
#endif
  dawn_deallocate(dawn_preface_of(object));
}

void dawn_check_leaks(void) {
#ifdef DAWN_CHECKED
  if (dawn_root != NULL) dawn_drop(dawn_root);
  if (dawn_free_cycles != NULL) dawn_free_cycles();
  if (!dawn_is_helper_busy() && live_objects != 0) dawn_fatal("objects leaked");
#endif
}

// Dead objects whose references are still to be dropped.
static DAWN_PER_THREAD dawn_ref* dying;
static DAWN_PER_THREAD size_t dying_capacity;

DAWN_OUT_OF_LINE static void make_room_for_dying(void) {
  dying_capacity = dying_capacity * 2 + 256;
  dying = dawn_reallocate(dying, dying_capacity * sizeof(dawn_ref));
}

// What is still to be destroyed: `next`, and the first `waiting` of `dying`.
typedef struct {
  dawn_ref next;
  size_t waiting;
  // How many have been freed.
  size_t freed;
} agenda;

// The first go to their free lists, as they will still be in the cache when
// they are used again.
static inline void free_dead(dawn_ref object, agenda* rest) {
#ifndef DAWN_CHECKED
  enum { kFewObjects = 2048 };
  if (!DAWN_LIKELY(++rest->freed <= kFewObjects) && object->head.words != 0 &&
      object->head.words <= DAWN_MAX_SMALL_WORDS) {
    dawn_return_to_page(object);
    return;
  }
#endif
  (void)rest;
  dawn_free(object);
}

static inline int loses_last_count(dawn_ref object) {
#ifdef DAWN_THREADS
  int32_t count = dawn_count_of(object);
  if (count == 1) return 1;
  if (count == INT32_MIN) return 0;
  if (!DAWN_LIKELY(count > 0)) return dawn_uncount_marked(object);
  object->head.count = (uint32_t)count - 1;
  return 0;
#else
  return --object->head.count == 0;
#endif
}

static inline void drop_child(dawn_ref child, agenda* rest) {
  if (!loses_last_count(child)) return;
  if (child->head.references == 0) {
    free_dead(child, rest);
    return;
  }
  if (rest->next != NULL) {
    if (rest->waiting == dying_capacity) make_room_for_dying();
    dying[rest->waiting++] = rest->next;
  }
  rest->next = child;
}

DAWN_OUT_OF_LINE static void destroy_holder(dawn_ref object) {
  agenda rest = {NULL, 0, 0};
  for (;;) {
    dawn_header head = object->head;
    if (DAWN_LIKELY(head.tag < DAWN_TAG_VIEW && head.references != DAWN_MANY)) {
      for (int i = 0; i < head.references; ++i)
        drop_child(object->w[i].r, &rest);
    } else {
      dawn_children children = dawn_children_of(object);
      for (; children.rows > 0; --children.rows) {
        for (int i = 0; i < children.in_row; ++i)
          drop_child(dawn_child_in(children.first, i), &rest);
        children.first += children.stride;
      }
    }
    free_dead(object, &rest);
    if (rest.next == NULL && rest.waiting == 0) return;
    object = rest.next != NULL ? rest.next : dying[--rest.waiting];
    rest.next = NULL;
  }
}

void dawn_destroy(dawn_ref object) {
  if (object->head.references == 0) {
    dawn_free(object);
  } else {
    destroy_holder(object);
  }
}
