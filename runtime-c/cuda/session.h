// A session with NVIDIA's driver, and the requests that it serves.
// std/internal/cuda.dawn gives each request its operands.
#ifndef DAWN_RUNTIME_CUDA_SESSION_H
#define DAWN_RUNTIME_CUDA_SESSION_H

#include "../internal.h"
#include "driver.h"

typedef enum { kGpuMemory, kGpuPinned, kGpuStream, kGpuEvent } gpu_kind;

// What a session has made, and releases at the latest when it closes. Dawn
// knows one by its place in the session's table.
typedef struct {
  gpu_kind kind;
  // An address or one of the driver's handles. Null once it is released.
  void* value;
  // Then the place of the one that was released before it, plus one.
  size_t next_vacant;
} gpu_resource;

typedef struct gpu_kernel gpu_kernel;

typedef struct {
#define DAWN_FIELD(name, version, parameters) \
  unsigned(*name) parameters;  // NOLINT(bugprone-macro-parentheses)
  DAWN_CUDA_FUNCTIONS(DAWN_FIELD)
#undef DAWN_FIELD
  void* library;
  int ordinal, device;
  dawn_cuda_context context;
  gpu_kernel* kernels;
  gpu_resource* resources;
  size_t resource_count, first_vacant;
  // Whether work that was started may still fail, and the driver's error that
  // the program was last given.
  int is_busy;
  unsigned told;
  // Of the last request: nothing, or a kind, a newline and a message.
  char failure[1024];
} gpu_session;

typedef struct {
  const int64_t* numbers;
  size_t number_count;
  const char* data;
  size_t size;
  // Each ends in a NUL.
  const char* names;
  dawn_ref answer;
} gpu_request;

typedef struct {
  const char* name;
  void (*serve)(gpu_session*, gpu_request*);
} gpu_service;

// Each ends with a row of nulls. The session's context is current for all.
extern const gpu_service dawn_gpu_module_services[];
extern const gpu_service dawn_gpu_queue_services[];

// These give 0 after a failure, and the first failure is the one reported.
int dawn_gpu_refuse(gpu_session* gpu, const char* kind, const char* subject,
                    const char* reason);
int dawn_gpu_check(gpu_session* gpu, const char* call, unsigned result);
int dawn_gpu_lacks(gpu_session* gpu, const char* call);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DAWN_CUDA(name, arguments)                \
  (gpu->name == NULL ? dawn_gpu_lacks(gpu, #name) \
                     : dawn_gpu_check(gpu, #name, gpu->name arguments))
// NOLINTEND(bugprone-macro-parentheses)

static inline void gpu_answer(gpu_request* request, uint64_t word) {
  request->answer = dawn_string_push_word(request->answer, (int64_t)word, 8);
}

// The driver is asked only if it `is_reachable`.
void dawn_gpu_unload_all(gpu_session* gpu, int is_reachable);
void dawn_gpu_release_all(gpu_session* gpu, int is_reachable);

#endif
