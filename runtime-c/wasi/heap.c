// The heap on wasm. wasi-libc's malloc alone is larger than a small program.
// Blocks carry their neighbour's size, so that free ones merge.
#include "../internal.h"

#ifdef __wasi__
#include <string.h>

typedef struct block {
  // 0 for the first block of a region.
  size_t size_before;
  // With the header. The lowest bit is set while the block is in use.
  size_t size;
  // Only in a free block, as they lie where its content would.
  struct block* next;
  struct block** link;
} block;

enum {
  kHeaderBytes = offsetof(block, next),
  kWasmPageBytes = 1 << 16,
  kBins = 32,
};

// Free blocks, by the logarithm of their size.
static block* bins[kBins];
// The empty, used block that closes the newest region.
static block* heap_end;

static block* block_at(void* base, size_t offset) {
  return (block*)((char*)base + offset);
}

static int bin_of(size_t size) { return kBins - 1 - __builtin_clzl(size); }

static void unlist(block* free_block) {
  *free_block->link = free_block->next;
  if (free_block->next != NULL) free_block->next->link = free_block->link;
}

static size_t size_with_free_neighbour(block* first, size_t size) {
  block* after = block_at(first, size);
  if (after->size & 1) return size;
  unlist(after);
  return size + after->size;
}

__attribute__((noinline)) static void release(block* freed, size_t size) {
  size = size_with_free_neighbour(freed, size);
  block* before = block_at(freed, 0 - freed->size_before);
  if (before != freed && !(before->size & 1)) {
    unlist(before);
    size += before->size;
    freed = before;
  }
  freed->size = block_at(freed, size)->size_before = size;
  freed->link = &bins[bin_of(size)];
  freed->next = *freed->link;
  if (freed->next != NULL) freed->next->link = &freed->next;
  *freed->link = freed;
}

// Uses `size` of the `whole` bytes at `used`, and frees the rest.
static void* occupy(block* used, size_t whole, size_t size) {
  if (whole - size < sizeof(block)) size = whole;
  used->size = size | 1;
  block_at(used, size)->size_before = size;
  if (size < whole) release(block_at(used, size), whole - size);
  return &used->next;
}

// Growing is slow in some engines, so it asks for a quarter more than it has.
static void extend_heap(size_t size) {
  size_t pages = size / kWasmPageBytes + 2;
  size_t spare = __builtin_wasm_memory_size(0) / 4;
  size_t first = __builtin_wasm_memory_grow(0, pages + spare);
  if (first != SIZE_MAX) {
    pages += spare;
  } else if ((first = __builtin_wasm_memory_grow(0, pages)) == SIZE_MAX) {
    dawn_fatal("out of memory");
  }
  block* region = block_at(NULL, first * kWasmPageBytes);
  size_t bytes = pages * kWasmPageBytes - kHeaderBytes;
  // libc's malloc may have taken the pages in between.
  if (region == block_at(heap_end, kHeaderBytes)) {
    region = heap_end;
    bytes += kHeaderBytes;
  }
  heap_end = block_at(region, bytes);
  heap_end->size = 1;
  release(region, bytes);
}

static void* allocate(size_t size) {
  for (;; extend_heap(size)) {
    for (int bin = bin_of(size); bin < kBins; ++bin) {
      block* found = bins[bin];
      if (found == NULL || found->size < size) continue;
      unlist(found);
      return occupy(found, found->size, size);
    }
  }
}

void dawn_deallocate(void* memory) {
  block* freed = block_at(memory, 0 - (size_t)kHeaderBytes);
  release(freed, freed->size - 1);
}

void* dawn_reallocate(void* memory, size_t size) {
  if (size > PTRDIFF_MAX) dawn_fatal("out of memory");
  size = (size + sizeof(block) + 7) & ~(size_t)7;
  if (memory == NULL) return allocate(size);
  block* old = block_at(memory, 0 - (size_t)kHeaderBytes);
  size_t content = old->size - 1 - kHeaderBytes;
  size_t whole = size_with_free_neighbour(old, old->size - 1);
  if (whole >= size) return occupy(old, whole, size);
  occupy(old, whole, whole);
  void* moved = memcpy(allocate(size), memory, content);
  dawn_deallocate(memory);
  return moved;
}

// Each run of pages starts with the address of the run before it.
static char** newest_run;

char* dawn_new_pages(size_t* count) {
  enum { kPagesInRun = 16 };
  char** run = dawn_reallocate(NULL, (kPagesInRun + 1) * DAWN_PAGE_BYTES);
  *run = (char*)newest_run;
  newest_run = run;
  *count = kPagesInRun;
  return (char*)run + DAWN_PAGE_BYTES - (uintptr_t)run % DAWN_PAGE_BYTES;
}

void dawn_release_pages(void) {
  while (newest_run != NULL) {
    char** run = newest_run;
    newest_run = (char**)*run;
    dawn_deallocate(run);
  }
  dawn_forget_pages();
}
#endif
