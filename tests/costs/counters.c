// Counts a native program's basic blocks and bytes, and prints them as it ends.
//
// The program is built with -fsanitize-coverage=trace-pc, with DAWN_CHECKED so
// that each object has a block of its own, and with --wrap for each function
// that is wrapped below.
#include <malloc.h>
#include <stdio.h>

static size_t steps, allocated, live, peak;

// The linker and the compiler choose these names.
// NOLINTBEGIN(bugprone-reserved-identifier)
void* __real_realloc(void* memory, size_t size);
void __real_free(void* memory);
void __real__exit(int status);

void __sanitizer_cov_trace_pc(void) { ++steps; }

void* __wrap_realloc(void* memory, size_t size) {
  live -= malloc_usable_size(memory);
  void* moved = __real_realloc(memory, size);
  allocated += size;
  live += malloc_usable_size(moved);
  if (live > peak) peak = live;
  return moved;
}

void* __wrap_malloc(size_t size) { return __wrap_realloc(NULL, size); }

void __wrap_free(void* memory) {
  live -= malloc_usable_size(memory);
  __real_free(memory);
}

__attribute__((destructor)) static void report(void) {
  fprintf(stderr, "steps %zu\nallocated %zu\npeak %zu\n", steps, allocated,
          peak);
}

void __wrap__exit(int status) {
  report();
  __real__exit(status);
}
// NOLINTEND(bugprone-reserved-identifier)
