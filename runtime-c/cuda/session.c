// A GPU, through NVIDIA's driver. A session owns all that it makes, and its
// context is current only during a request, so sessions nest.
#include "session.h"

#ifdef __wasi__

int64_t dawn_cuda_open(void) { return 0; }

dawn_ref dawn_cuda_request(int64_t handle, dawn_ref request, dawn_ref numbers,
                           dawn_ref data, dawn_ref names) {
  (void)handle, (void)request, (void)numbers, (void)data, (void)names;
  return dawn_string_new(0);
}

dawn_ref dawn_cuda_failure(int64_t handle) {
  (void)handle;
  return dawn_string_new(0);
}

#else

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int dawn_gpu_refuse(gpu_session* gpu, const char* kind, const char* subject,
                    const char* reason) {
  if (gpu->failure[0] == 0)
    snprintf(gpu->failure, sizeof gpu->failure, "%s\n%.400s: %.400s", kind,
             subject, reason);
  return 0;
}

int dawn_gpu_check(gpu_session* gpu, const char* call, unsigned result) {
  if (result == 0) return 1;
  if (gpu->failure[0] == 0) gpu->told = result;
  const char* name = NULL;
  const char* text = NULL;
  char kind[100];
  if (gpu->cuGetErrorName(result, &name) == 0 && name != NULL) {
    snprintf(kind, sizeof kind, "cuda.%s", name);
  } else {
    snprintf(kind, sizeof kind, "cuda.%u", result);
  }
  if (gpu->cuGetErrorString(result, &text) != 0 || text == NULL)
    text = "the driver has no text for this error";
  return dawn_gpu_refuse(gpu, kind, call, text);
}

int dawn_gpu_lacks(gpu_session* gpu, const char* call) {
  return dawn_gpu_refuse(gpu, "gpu.no_driver", call,
                         "libcuda.so.1 lacks this function");
}

static void gpu_bind(gpu_session* gpu, const char* symbol, void* field) {
  void* address = dlsym(gpu->library, symbol);
  memcpy(field, &address, sizeof address);
}

static int gpu_load_driver(gpu_session* gpu) {
  // The driver starts threads of its own, so its code must stay mapped.
  gpu->library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NODELETE);
  if (gpu->library == NULL)
    return dawn_gpu_refuse(gpu, "gpu.no_driver", "cannot load NVIDIA's driver",
                           dlerror());
#define DAWN_BIND(name, version, parameters) \
  gpu_bind(gpu, #name version, &gpu->name);
  DAWN_CUDA_FUNCTIONS(DAWN_BIND)
#undef DAWN_BIND
#define DAWN_REQUIRE(name, version, parameters) \
  if (gpu->name == NULL) return dawn_gpu_lacks(gpu, #name version);
  DAWN_CUDA_BASIC_FUNCTIONS(DAWN_REQUIRE)
#undef DAWN_REQUIRE
  return 1;
}

static int gpu_start_driver(gpu_session* gpu) {
  if (gpu->library != NULL) return 1;
  if (gpu_load_driver(gpu) && DAWN_CUDA(cuInit, (0))) return 1;
  if (gpu->library != NULL) dlclose(gpu->library);
  gpu->library = NULL;
  return 0;
}

static int gpu_connect(gpu_session* gpu) {
  if (gpu->context != NULL) return 1;
  dawn_cuda_context context = NULL;
  if (DAWN_CUDA(cuDeviceGet, (&gpu->device, gpu->ordinal)) &&
      DAWN_CUDA(cuDevicePrimaryCtxRetain, (&context, gpu->device)))
    gpu->context = context;
  return gpu->context != NULL;
}

// ---- The requests that need no context.

static void gpu_count(gpu_session* gpu, gpu_request* request) {
  int count = 0;
  if (DAWN_CUDA(cuDeviceGetCount, (&count))) gpu_answer(request, count);
}

// Four numbers, and then the name.
static void gpu_describe(gpu_session* gpu, gpu_request* request) {
  static const unsigned kAsked[] = {kCudaMajor, kCudaMinor,
                                    kCudaMultiprocessorCount};
  int device = 0;
  if (!DAWN_CUDA(cuDeviceGet, (&device, (int)request->numbers[0]))) return;
  for (size_t i = 0; i < sizeof kAsked / sizeof *kAsked; ++i) {
    int value = 0;
    if (!DAWN_CUDA(cuDeviceGetAttribute, (&value, kAsked[i], device))) return;
    gpu_answer(request, value);
  }
  size_t memory = 0;
  char name[256] = "";
  if (!DAWN_CUDA(cuDeviceTotalMem, (&memory, device)) ||
      !DAWN_CUDA(cuDeviceGetName, (name, (int)sizeof name - 1, device)))
    return;
  gpu_answer(request, memory);
  for (const char* c = name; *c != 0; ++c)
    request->answer = dawn_string_push_word(request->answer, *c, 1);
}

// Nothing has been made yet, though a request that failed may have connected.
static void gpu_choose(gpu_session* gpu, gpu_request* request) {
  if (gpu->context != NULL &&
      !DAWN_CUDA(cuDevicePrimaryCtxRelease, (gpu->device)))
    return;
  gpu->context = NULL;
  gpu->ordinal = (int)request->numbers[0];
}

static const gpu_service gpu_driver_services[] = {{"count", gpu_count},
                                                  {"describe", gpu_describe},
                                                  {"choose", gpu_choose},
                                                  {NULL, NULL}};

// It goes on after a failure, as each release is still worth trying.
static void gpu_close(gpu_session* gpu) {
  int is_current =
      gpu->context != NULL && gpu->cuCtxPushCurrent(gpu->context) == 0;
  if (is_current) gpu->cuCtxSynchronize();
  dawn_gpu_release_all(gpu, is_current);
  dawn_gpu_unload_all(gpu, is_current);
  dawn_cuda_context popped = NULL;
  if (is_current) gpu->cuCtxPopCurrent(&popped);
  if (gpu->context != NULL) gpu->cuDevicePrimaryCtxRelease(gpu->device);
  if (gpu->library != NULL) dlclose(gpu->library);
  dawn_deallocate(gpu);
}

static int gpu_is_named(dawn_ref request, const char* name) {
  return (size_t)DAWN_LENGTH(request) == strlen(name) &&
         memcmp(DAWN_ELEMENTS(char, request), name, strlen(name)) == 0;
}

// Whether one of `services` has that name.
static int gpu_serve(const gpu_service* services, dawn_ref name,
                     gpu_session* gpu, gpu_request* request) {
  while (services->name != NULL && !gpu_is_named(name, services->name))
    ++services;
  if (services->name != NULL) services->serve(gpu, request);
  return services->name != NULL;
}

static gpu_session* gpu_session_of(int64_t handle) {
  return (gpu_session*)(intptr_t)handle;  // NOLINT(performance-no-int-to-ptr)
}

int64_t dawn_cuda_open(void) {
  return (intptr_t)memset(dawn_reallocate(NULL, sizeof(gpu_session)), 0,
                          sizeof(gpu_session));
}

dawn_ref dawn_cuda_request(int64_t handle, dawn_ref request, dawn_ref numbers,
                           dawn_ref data, dawn_ref names) {
  gpu_session* gpu = gpu_session_of(handle);
  gpu_request operands = {
      DAWN_ELEMENTS(int64_t, numbers), DAWN_LENGTH(numbers) / sizeof(int64_t),
      DAWN_ELEMENTS(char, data),       DAWN_LENGTH(data),
      DAWN_ELEMENTS(char, names),      dawn_string_new(0)};
  gpu->failure[0] = 0;
  if (gpu_is_named(request, "finish") && !gpu->is_busy) return operands.answer;
  if (gpu_is_named(request, "close")) {
    gpu_close(gpu);
  } else if (gpu_start_driver(gpu) &&
             !gpu_serve(gpu_driver_services, request, gpu, &operands) &&
             gpu_connect(gpu) && DAWN_CUDA(cuCtxPushCurrent, (gpu->context))) {
    if (!gpu_serve(dawn_gpu_module_services, request, gpu, &operands))
      gpu_serve(dawn_gpu_queue_services, request, gpu, &operands);
    dawn_cuda_context popped = NULL;
    DAWN_CUDA(cuCtxPopCurrent, (&popped));
  }
  return operands.answer;
}

dawn_ref dawn_cuda_failure(int64_t handle) {
  return dawn_string_of_c(gpu_session_of(handle)->failure);
}

#endif
