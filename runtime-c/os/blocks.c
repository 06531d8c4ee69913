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
  // Runs of pages are short until there are this many bytes of them.
  kSmallHeap = 4 * kHugePageBytes,
  kShortRun = 16 * DAWN_PAGE_BYTES,
  kLongRun = 2 * kHugePageBytes,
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
  dawn_probe_stack();
  int is_new = memory == NULL;
  void* block = is_new ? malloc(size) : realloc(memory, size);
  if (block == NULL) dawn_fatal("out of memory");
  if (size >= (is_new ? kLargeNewBlock : kLargeGrownBlock))
    prefer_huge_pages(block, size);
  return block;
}

void dawn_deallocate(void* memory) {
  dawn_probe_stack();
  free(memory);
}

char* dawn_new_pages(size_t* count) {
  static DAWN_PER_THREAD size_t total;
  dawn_probe_stack();
  int is_long = total >= kSmallHeap;
  size_t size = is_long ? kLongRun : kShortRun;
  char* run = aligned_alloc(is_long ? kHugePageBytes : DAWN_PAGE_BYTES, size);
  if (run == NULL) dawn_fatal("out of memory");
  if (is_long) prefer_huge_pages(run, size);
  total += size;
  *count = size / DAWN_PAGE_BYTES;
  return run;
}
#endif
