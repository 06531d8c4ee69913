// Memory, streams and events. All work is done at once, and vector clocks show
// whether a card would have had to do it in that order. Pinned memory cannot be
// touched until the host has waited for its last copy.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "tests/gpu/stand_in/stand_in.h"

enum { kMostRegions = 4096, kMostStreams = 8, kMostArguments = 512 };

// How much of each stream's work is known to have ended.
typedef struct {
  long ended[kMostStreams];
} knowledge;

struct CUstream_st {
  int is_made;
  knowledge known;
};

struct CUevent_st {
  int keeps_time, is_recorded;
  long microseconds;
  knowledge known;
};

typedef struct {
  char* start;
  size_t size;
  CUmodule owner;
  int is_pinned;
  // Its last use.
  long stream, step;
} region;

// The first is the default stream.
static struct CUstream_st streams[kMostStreams] = {{.is_made = 1}};
static knowledge host;
static long microseconds;
static region regions[kMostRegions];
static int region_count;

static char* at(CUdeviceptr address) {
  return (char*)address;  // NOLINT(performance-no-int-to-ptr)
}

void add_region(void* start, size_t size, CUmodule owner) {
  require(region_count < kMostRegions, "an allocation", "there are too many");
  regions[region_count++] = (region){start, size, owner, 0, 0, 0};
}

void drop_regions_of(CUmodule owner) {
  for (int i = region_count - 1; i >= 0; --i) {
    if (regions[i].owner == owner) regions[i] = regions[--region_count];
  }
}

static region* region_of(const char* start, size_t size, const char* call) {
  for (region* r = regions; r < regions + region_count; ++r) {
    if (start >= r->start && start + size <= r->start + r->size) return r;
  }
  require(0, call, "that memory is not the device's");
  return NULL;
}

// ---- Order

static int covers(const knowledge* known, const knowledge* other) {
  for (int i = 0; i < kMostStreams; ++i) {
    if (known->ended[i] < other->ended[i]) return 0;
  }
  return 1;
}

static void learn(knowledge* known, const knowledge* other) {
  for (int i = 0; i < kMostStreams; ++i) {
    if (known->ended[i] < other->ended[i]) known->ended[i] = other->ended[i];
  }
}

static int is_idle(const region* r, const knowledge* known) {
  return r->step <= known->ended[r->stream];
}

static void guard_pinned(void) {
  for (const region* r = regions; r < regions + region_count; ++r) {
    if (r->is_pinned)
      mprotect(r->start, r->size,
               is_idle(r, &host) ? PROT_READ | PROT_WRITE : PROT_NONE);
  }
}

static void host_learns(const knowledge* known) {
  learn(&host, known);
  guard_pinned();
}

static CUstream next_in(CUstream given) {
  CUstream stream = given == NULL ? streams : given;
  require(stream->is_made, "a stream", "it has been destroyed");
  learn(&stream->known, &host);
  ++stream->known.ended[stream - streams];
  return stream;
}

static void use(region* r, CUstream stream, const char* call) {
  require(is_idle(r, &stream->known), call,
          "another stream may still use that memory");
  r->stream = stream - streams;
  r->step = stream->known.ended[r->stream];
  if (r->is_pinned) mprotect(r->start, r->size, PROT_READ | PROT_WRITE);
}

void order_launch(CUmodule module, void** arguments, unsigned long blocks) {
  CUstream stream = next_in(NULL);
  for (region* r = regions; r < regions + region_count; ++r) {
    int is_used = r->owner == module;
    for (int i = 0; i < kMostArguments; ++i)
      is_used |= *(char**)arguments[i] == r->start;
    if (is_used) use(r, stream, "cuLaunchKernel");
  }
  microseconds += (long)blocks;
}

CUresult cuCtxSynchronize(void) {
  IN_CONTEXT();
  for (int i = 0; i < kMostStreams; ++i) host_learns(&streams[i].known);
  return kernel_error;
}

// ---- Memory

CUresult cuMemAlloc(CUdeviceptr* address, size_t size) {
  IN_CONTEXT();
  if (kernel_error != CUDA_SUCCESS) return kernel_error;
  void* memory = malloc(size);
  if (memory == NULL) return CUDA_ERROR_OUT_OF_MEMORY;
  add_region(memset(memory, 0xA5, size), size, NULL);
  ++object_count;
  *address = (CUdeviceptr)memory;
  return CUDA_SUCCESS;
}

CUresult cuMemAllocHost(void** memory, size_t size) {
  IN_CONTEXT();
  *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (*memory == MAP_FAILED) return CUDA_ERROR_OUT_OF_MEMORY;
  add_region(memset(*memory, 0xA5, size), size, NULL);
  regions[region_count - 1].is_pinned = 1;
  ++object_count;
  return CUDA_SUCCESS;
}

// Gives its size.
static size_t drop_region(const char* start, int is_pinned, const char* call) {
  region* r = region_of(start, 1, call);
  require(r->start == start && r->is_pinned == is_pinned && r->owner == NULL,
          call, "it did not allocate that memory");
  require(
      getenv("STAND_IN_FAIL") != NULL || r->stream == 0 || is_idle(r, &host),
      call, "a copy may still use that memory");
  size_t size = r->size;
  *r = regions[--region_count];
  --object_count;
  return size;
}

CUresult cuMemFree(CUdeviceptr address) {
  IN_CONTEXT();
  drop_region(at(address), 0, __func__);
  free(at(address));
  return CUDA_SUCCESS;
}

CUresult cuMemFreeHost(void* memory) {
  IN_CONTEXT();
  munmap(memory, drop_region(memory, 1, __func__));
  return CUDA_SUCCESS;
}

CUresult cuMemsetD8(CUdeviceptr address, unsigned char value, size_t size) {
  IN_CONTEXT();
  use(region_of(at(address), size, __func__), next_in(NULL), __func__);
  memset(at(address), value, size);
  return CUDA_SUCCESS;
}

// It may return before the device has the data, so the host learns nothing.
CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t size) {
  IN_CONTEXT();
  use(region_of(at(to), size, __func__), next_in(NULL), __func__);
  memcpy(at(to), from, size);
  return CUDA_SUCCESS;
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t size) {
  IN_CONTEXT();
  use(region_of(at(from), size, __func__), next_in(NULL), __func__);
  memcpy(to, at(from), size);
  host_learns(&streams[0].known);
  return CUDA_SUCCESS;
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size,
                       CUstream given) {
  IN_CONTEXT();
  CUstream stream = next_in(given);
  use(region_of(at(to), size, __func__), stream, __func__);
  use(region_of(at(from), size, __func__), stream, __func__);
  memcpy(at(to), at(from), size);
  ++microseconds;
  guard_pinned();
  return CUDA_SUCCESS;
}

// ---- Streams and events

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  IN_CONTEXT();
  *stream = streams;
  while (*stream < streams + kMostStreams && (*stream)->is_made) ++*stream;
  require(*stream < streams + kMostStreams && flags == CU_STREAM_NON_BLOCKING,
          __func__, "only a few streams that do not block are on offer");
  (*stream)->is_made = 1;
  ++object_count;
  return CUDA_SUCCESS;
}

CUresult cuStreamDestroy(CUstream stream) {
  IN_CONTEXT();
  next_in(stream)->is_made = 0;
  --object_count;
  return CUDA_SUCCESS;
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  IN_CONTEXT();
  require(flags == CU_EVENT_WAIT_DEFAULT, __func__, "there is no graph");
  learn(&next_in(stream)->known, &event->known);
  return CUDA_SUCCESS;
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  IN_CONTEXT();
  *event = calloc(1, sizeof **event);
  if (*event == NULL) return CUDA_ERROR_OUT_OF_MEMORY;
  (*event)->keeps_time = (flags & CU_EVENT_DISABLE_TIMING) == 0;
  ++object_count;
  return CUDA_SUCCESS;
}

CUresult cuEventDestroy(CUevent event) {
  IN_CONTEXT();
  free(event);
  --object_count;
  return CUDA_SUCCESS;
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  IN_CONTEXT();
  *event = (struct CUevent_st){event->keeps_time, 1, microseconds,
                               next_in(stream)->known};
  return CUDA_SUCCESS;
}

CUresult cuEventSynchronize(CUevent event) {
  IN_CONTEXT();
  host_learns(&event->known);
  return kernel_error;
}

// cuda.h declares the first version only for the driver's own build.
#undef cuEventElapsedTime
CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  IN_CONTEXT();
  if (!start->keeps_time || !end->keeps_time || !start->is_recorded ||
      !end->is_recorded)
    return CUDA_ERROR_INVALID_HANDLE;
  if (!covers(&host, &start->known) || !covers(&host, &end->known))
    return CUDA_ERROR_NOT_READY;
  *milliseconds = (float)(end->microseconds - start->microseconds) / 1000;
  return CUDA_SUCCESS;
}
