// Memory, copies, streams and events. std/internal/card.dawn orders their work.
#include "session.h"

#ifndef __wasi__

#include <string.h>

static void* gpu_pointer(uint64_t address) {
  return (void*)(uintptr_t)address;  // NOLINT(performance-no-int-to-ptr)
}

// Answers with its place and its value.
static void gpu_keep(gpu_session* gpu, gpu_request* request, gpu_kind kind,
                     void* value) {
  size_t place = gpu->resource_count;
  if (gpu->first_vacant != 0) {
    place = gpu->first_vacant - 1;
    gpu->first_vacant = gpu->resources[place].next_vacant;
  } else if ((++gpu->resource_count & place) == 0) {
    gpu->resources = dawn_reallocate(
        gpu->resources, 2 * gpu->resource_count * sizeof(gpu_resource));
  }
  gpu->resources[place] = (gpu_resource){kind, value, 0};
  gpu_answer(request, place);
  gpu_answer(request, (uintptr_t)value);
}

static int gpu_destroy(gpu_session* gpu, gpu_resource resource) {
  switch (resource.kind) {
    case kGpuMemory:
      return DAWN_CUDA(cuMemFree, ((uintptr_t)resource.value));
    case kGpuPinned:
      return DAWN_CUDA(cuMemFreeHost, (resource.value));
    case kGpuStream:
      return DAWN_CUDA(cuStreamDestroy, (resource.value));
    default:
      return DAWN_CUDA(cuEventDestroy, (resource.value));
  }
}

static int gpu_settle(gpu_session* gpu) {
  gpu->is_busy = 0;
  return DAWN_CUDA(cuCtxSynchronize, ());
}

static void gpu_allocate(gpu_session* gpu, gpu_request* request) {
  dawn_device_address address = 0;
  size_t size = (size_t)request->numbers[0];
  if (!DAWN_CUDA(cuMemAlloc, (&address, size))) return;
  if (DAWN_CUDA(cuMemsetD8, (address, 0, size))) {
    gpu_keep(gpu, request, kGpuMemory, gpu_pointer(address));
  } else {
    gpu->cuMemFree(address);
  }
}

static void gpu_pin(gpu_session* gpu, gpu_request* request) {
  void* memory = NULL;
  size_t size = (size_t)request->numbers[0];
  if (DAWN_CUDA(cuMemAllocHost, (&memory, size)))
    gpu_keep(gpu, request, kGpuPinned, memset(memory, 0, size));
}

static void gpu_new_stream(gpu_session* gpu, gpu_request* request) {
  dawn_cuda_stream stream = NULL;
  if (DAWN_CUDA(cuStreamCreate, (&stream, kCudaStreamNonBlocking)))
    gpu_keep(gpu, request, kGpuStream, stream);
}

static void gpu_new_event(gpu_session* gpu, gpu_request* request) {
  dawn_cuda_event event = NULL;
  unsigned flags = request->numbers[0] ? 0 : kCudaEventWithoutTime;
  if (DAWN_CUDA(cuEventCreate, (&event, flags)))
    gpu_keep(gpu, request, kGpuEvent, event);
}

// The driver only may wait for the work that uses memory, so this does.
static void gpu_release(gpu_session* gpu, gpu_request* request) {
  gpu_resource* resource = &gpu->resources[request->numbers[0]];
  if (resource->kind != kGpuEvent && gpu->is_busy && !gpu_settle(gpu)) return;
  if (!gpu_destroy(gpu, *resource)) return;
  *resource = (gpu_resource){.next_vacant = gpu->first_vacant};
  gpu->first_vacant = (size_t)request->numbers[0] + 1;
}

static void gpu_upload(gpu_session* gpu, gpu_request* request) {
  DAWN_CUDA(cuMemcpyHtoD, (request->numbers[0], request->data, request->size));
}

static char* gpu_answer_room(gpu_request* request, int64_t size) {
  dawn_drop(request->answer);
  request->answer = dawn_string_new(size);
  return DAWN_ELEMENTS(char, request->answer);
}

static void gpu_download(gpu_session* gpu, gpu_request* request) {
  if (gpu->is_busy && !gpu_settle(gpu)) return;
  int64_t size = request->numbers[1];
  char* room = gpu_answer_room(request, size);
  if (DAWN_CUDA(cuMemcpyDtoH, (room, request->numbers[0], size)))
    DAWN_LENGTH(request->answer) = size;
}

static void gpu_write_pinned(gpu_session* gpu, gpu_request* request) {
  (void)gpu;
  memcpy(gpu_pointer(request->numbers[0]), request->data, request->size);
}

static void gpu_read_pinned(gpu_session* gpu, gpu_request* request) {
  (void)gpu;
  int64_t size = request->numbers[1];
  memcpy(gpu_answer_room(request, size), gpu_pointer(request->numbers[0]),
         size);
  DAWN_LENGTH(request->answer) = size;
}

// Addresses are unified, so the driver knows where each side lies.
static void gpu_copy(gpu_session* gpu, gpu_request* request) {
  const int64_t* n = request->numbers;
  gpu->is_busy |=
      DAWN_CUDA(cuMemcpyAsync, (n[0], n[1], n[2], gpu_pointer(n[3])));
}

static void gpu_record(gpu_session* gpu, gpu_request* request) {
  const int64_t* n = request->numbers;
  DAWN_CUDA(cuEventRecord, (gpu_pointer(n[0]), gpu_pointer(n[1])));
}

static void gpu_follow(gpu_session* gpu, gpu_request* request) {
  const int64_t* n = request->numbers;
  DAWN_CUDA(cuStreamWaitEvent, (gpu_pointer(n[0]), gpu_pointer(n[1]), 0));
}

static void gpu_reach(gpu_session* gpu, gpu_request* request) {
  DAWN_CUDA(cuEventSynchronize, (gpu_pointer(request->numbers[0])));
}

static void gpu_elapsed(gpu_session* gpu, gpu_request* request) {
  const int64_t* n = request->numbers;
  float milliseconds = 0;
  if (DAWN_CUDA(cuEventElapsedTime,
                (&milliseconds, gpu_pointer(n[0]), gpu_pointer(n[1]))))
    gpu_answer(request, (int64_t)((double)milliseconds * 1e6));
}

static void gpu_wait(gpu_session* gpu, gpu_request* request) {
  (void)request;
  gpu_settle(gpu);
}

// After a kernel fails the driver gives every call the same error, so the
// program may have had it already.
static void gpu_finish(gpu_session* gpu, gpu_request* request) {
  (void)request;
  unsigned result = gpu->cuCtxSynchronize();
  if (result != gpu->told) dawn_gpu_check(gpu, "cuCtxSynchronize", result);
}

const gpu_service dawn_gpu_queue_services[] = {
    {"allocate", gpu_allocate},
    {"pin", gpu_pin},
    {"new stream", gpu_new_stream},
    {"new event", gpu_new_event},
    {"release", gpu_release},
    {"upload", gpu_upload},
    {"download", gpu_download},
    {"write pinned", gpu_write_pinned},
    {"read pinned", gpu_read_pinned},
    {"copy", gpu_copy},
    {"record", gpu_record},
    {"follow", gpu_follow},
    {"reach", gpu_reach},
    {"elapsed", gpu_elapsed},
    {"wait", gpu_wait},
    {"finish", gpu_finish},
    {NULL, NULL},
};

void dawn_gpu_release_all(gpu_session* gpu, int is_reachable) {
  for (size_t i = 0; is_reachable && i < gpu->resource_count; ++i) {
    if (gpu->resources[i].value != NULL) gpu_destroy(gpu, gpu->resources[i]);
  }
  dawn_deallocate(gpu->resources);
}

#endif
