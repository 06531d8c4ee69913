// A libcuda.so.1 for machines without a card, built with NVIDIA's cuda.h.
// Misuse aborts, and what is never released is reported at exit.
//
// A module's image is the path of a kernel that was compiled for the host. It
// may also be a real cubin. Then its launches are held to what the cubin asks
// for, and run STAND_IN_TWINS/NAME.so in its place.
//
//   STAND_IN_FAIL=NAME:N     the Nth call of that function fails
//   STAND_IN_LOG=1           each call is named on stderr
//   STAND_IN_KERNEL_FAILS=1  a launch starts, and each later wait fails
//   STAND_IN_VERSION=12080   the driver's version, in place of 13000
//
// Card 0 is an sm_90, and card 1 an sm_80. A block takes one microsecond of
// their clock, and so does a copy.
#ifndef DAWN_TESTS_GPU_STAND_IN_H
#define DAWN_TESTS_GPU_STAND_IN_H

#include <cuda.h>
#include <stddef.h>

// ---- driver.c

void require(int holds, const char* call, const char* rule);
int fails(const char* call);
// Of the card whose context is current, such as 90.
int current_architecture(const char* call);
// Made, less released.
extern int object_count;
extern CUresult kernel_error;

#define MAY_FAIL() \
  if (fails(__func__)) return CUDA_ERROR_UNKNOWN
#define IN_CONTEXT()              \
  current_architecture(__func__); \
  MAY_FAIL()

// ---- queues.c

// `owner` is the module of a global.
void add_region(void* start, size_t size, CUmodule owner);
void drop_regions_of(CUmodule owner);
// Takes a launch's place in the default stream.
void order_launch(CUmodule module, void** arguments, unsigned long blocks);

// ---- blocks.c

// What a kernel for the host takes. packages/tileir declares it too.
typedef struct {
  unsigned id[3], count[3], thread;
  unsigned char* scratch;
  void (*barrier)(void);
} block_state;

typedef void (*host_kernel)(const block_state*, void**);

enum { kMostThreads = 1024 };

void run_grid(host_kernel kernel, void** arguments, const unsigned* grid,
              unsigned thread_count, unsigned shared_bytes);

#endif
