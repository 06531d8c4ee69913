// Size-class allocation, and the freeing of dead objects.
#include "../internal.h"

#include <stdlib.h>
#ifndef __wasi__
#include <sys/mman.h>
#endif

enum {
  kPageBytes = 32 << 10,
  kSystemPageBytes = 4 << 10,
  kHugeBlockBytes = 32 << 20
};

dawn_ref dawn_free_lists[DAWN_MAX_SMALL_WORDS + 1];
dawn_ref dawn_failure;
dawn_ref dawn_suspension;
dawn_ref dawn_root;
int64_t dawn_guard_depth;

static dawn_header vacancy = DAWN_STATIC(0, 0);
dawn_ref const dawn_vacancy = (dawn_ref)&vacancy;

// Those that came from malloc one at a time.
static int64_t live_objects;

#ifndef __wasi__
void* dawn_reallocate(void* memory, size_t size) {
  void* moved = realloc(memory, size);
  if (moved == NULL) dawn_fatal("out of memory");
#ifdef MADV_HUGEPAGE
  // Filling a large new block is mostly page faults, unless its pages are huge.
  // It has a mapping of its own, which must be advised whole to stay one.
  if (memory == NULL && size >= kHugeBlockBytes) {
    size_t before = (uintptr_t)moved % kSystemPageBytes;
    madvise((char*)moved - before, before + size, MADV_HUGEPAGE);
  }
#endif
  return moved;
}

void dawn_deallocate(void* memory) { free(memory); }
#endif

// Each page of small objects ends in the address of the page before it.
static char* newest_page;

static char** link_in(char* page) { return (char**)(page + kPageBytes); }

void dawn_release_pages(void) {
  while (newest_page != NULL) {
    char* page = newest_page;
    newest_page = *link_in(page);
    dawn_deallocate(page);
  }
  for (int words = 0; words <= DAWN_MAX_SMALL_WORDS; ++words)
    dawn_free_lists[words] = NULL;
}

dawn_ref dawn_allocate_slowly(size_t words) {
  size_t size = sizeof(dawn_header) + words * sizeof(dawn_word);
#ifndef DAWN_CHECKED
  if (words <= DAWN_MAX_SMALL_WORDS) {
    char* page = dawn_reallocate(NULL, kPageBytes + sizeof(char*));
    *link_in(page) = newest_page;
    newest_page = page;
    dawn_ref next = NULL;
    for (size_t i = kPageBytes / size - 1; i > 0; --i) {
      dawn_ref object = (dawn_ref)(page + i * size);
      object->w[0].r = next;
      next = object;
    }
    dawn_free_lists[words] = next;
    return (dawn_ref)page;
  }
#endif
  ++live_objects;
  return dawn_reallocate(NULL, size);
}

void dawn_free_slowly(dawn_ref object) {
  --live_objects;
  dawn_deallocate(object);
}

void dawn_check_leaks(void) {
#ifdef DAWN_CHECKED
  if (dawn_root != NULL) dawn_drop(dawn_root);
  if (live_objects != 0) dawn_fatal("objects leaked");
#endif
}

// Dead objects whose references are still to be dropped.
static dawn_ref* dying;
static size_t dying_capacity;

static void keep_dying(size_t index, dawn_ref object) {
  if (index == dying_capacity) {
    dying_capacity = dying_capacity * 2 + 256;
    dying = dawn_reallocate(dying, dying_capacity * sizeof(dawn_ref));
  }
  dying[index] = object;
}

void dawn_destroy(dawn_ref object) {
  size_t waiting = 0;
  while (object != NULL) {
    dawn_word* words = object->w + (object->head.tag == DAWN_TAG_CLOSURE);
    int64_t count = object->head.references;
    if (count == DAWN_MANY) count = (words++)->i;
    if (object->head.tag == DAWN_TAG_VIEW) words += DAWN_SEQUENCE_WORDS;
    int is_array = object->head.tag == DAWN_TAG_REFERENCES;
    if (is_array) count = DAWN_LENGTH(object);

    dawn_ref next = NULL;
    for (int64_t i = 0; i < count; ++i) {
      dawn_ref child =
          is_array ? DAWN_ELEMENTS(dawn_ref, object)[i] : words[i].r;
      if (--child->head.count != 0) continue;
      if (child->head.references == 0) {
        dawn_free(child);
        continue;
      }
      if (next != NULL) keep_dying(waiting++, next);
      next = child;
    }
    dawn_free(object);
    object = next == NULL && waiting > 0 ? dying[--waiting] : next;
  }
}
