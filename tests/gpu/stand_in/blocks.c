// A block's threads take turns, each up to its next barrier.
#include <stdlib.h>
#include <ucontext.h>

#include "tests/gpu/stand_in/stand_in.h"

enum { kStackBytes = 1 << 22 };

static ucontext_t scheduler;
static struct {
  ucontext_t context;
  block_state state;
  void* stack;
} threads[kMostThreads];
static unsigned running, ended_count;
static host_kernel launched;
static void** launch_arguments;

static void barrier(void) {
  swapcontext(&threads[running].context, &scheduler);
}

static void run_thread(void) {
  launched(&threads[running].state, launch_arguments);
  ++ended_count;
}

static void run_block(block_state block, unsigned thread_count) {
  for (unsigned t = 0; t < thread_count; ++t) {
    if (threads[t].stack == NULL) threads[t].stack = malloc(kStackBytes);
    threads[t].state = block;
    threads[t].state.thread = t;
    getcontext(&threads[t].context);
    threads[t].context.uc_stack =
        (stack_t){.ss_sp = threads[t].stack, .ss_size = kStackBytes};
    threads[t].context.uc_link = &scheduler;
    makecontext(&threads[t].context, run_thread, 0);
  }
  // The order changes with each round, so that a missing barrier shows.
  ended_count = 0;
  for (unsigned round = 0; ended_count == 0; ++round) {
    for (unsigned t = 0; t < thread_count; ++t) {
      running = round % 2 ? t : thread_count - 1 - t;
      swapcontext(&scheduler, &threads[running].context);
    }
  }
  require(ended_count == thread_count, "a kernel", "only some threads wait");
}

void run_grid(host_kernel kernel, void** arguments, const unsigned* grid,
              unsigned thread_count, unsigned shared_bytes) {
  launched = kernel;
  launch_arguments = arguments;
  unsigned x = grid[0], y = grid[1], z = grid[2];
  enum { kGuard = 0x5A };
  unsigned char* scratch = malloc(shared_bytes + 1);
  require(scratch != NULL, __func__, "out of memory");
  scratch[shared_bytes] = kGuard;
  for (unsigned long n = 0; n < (unsigned long)x * y * z; ++n)
    run_block(
        (block_state){
            {n % x, n / x % y, n / x / y}, {x, y, z}, 0, scratch, barrier},
        thread_count);
  require(scratch[shared_bytes] == kGuard, __func__, "shared memory overflows");
  free(scratch);
}
