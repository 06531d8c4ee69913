// Memory from the system's malloc. Filling new memory is mostly page faults, so
// a program that has much of it asks for huge pages.
#include "../internal.h"

#ifndef __wasi__
#include <stdlib.h>
#include <sys/mman.h>

enum {
  kSystemPageBytes = 4 << 10,
  kHugePageBytes = 2 << 20,
  // A block that is partly used may waste a huge page, and one that has grown
  // usually is.
  kLargeNewBlock = 2 * kHugePageBytes,
  kLargeGrownBlock = 8 * kHugePageBytes,
  // Of small objects: how many pages come singly, and then how many at once.
  kSinglePages = 4 * kHugePageBytes / DAWN_PAGE_BYTES,
  kPagesInRun = 2 * kHugePageBytes / DAWN_PAGE_BYTES,
};

// A block with a mapping of its own must be advised whole, to keep it one.
static void prefer_huge_pages(void* memory, size_t size) {
#ifdef MADV_HUGEPAGE
  size_t before = (uintptr_t)memory % kSystemPageBytes;
  madvise((char*)memory - before, before + size, MADV_HUGEPAGE);
#else
  (void)memory;
  (void)size;
#endif
}

void* dawn_reallocate(void* memory, size_t size) {
  int is_new = memory == NULL;
  void* block = is_new ? malloc(size) : realloc(memory, size);
  if (block == NULL) dawn_fatal("out of memory");
  if (size >= (is_new ? kLargeNewBlock : kLargeGrownBlock))
    prefer_huge_pages(block, size);
  return block;
}

void dawn_deallocate(void* memory) { free(memory); }

char* dawn_new_page(void) {
  static size_t page_count;
  static char* run;
  if (page_count++ < kSinglePages)
    return dawn_reallocate(NULL, DAWN_PAGE_BYTES);
  size_t index = (page_count - 1 - kSinglePages) % kPagesInRun;
  if (index == 0) {
    size_t size = (size_t)kPagesInRun * DAWN_PAGE_BYTES;
    run = aligned_alloc(kHugePageBytes, size);
    if (run == NULL) dawn_fatal("out of memory");
    prefer_huge_pages(run, size);
  }
  return run + index * DAWN_PAGE_BYTES;
}
#endif
