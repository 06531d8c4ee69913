// A GPU, through NVIDIA's driver. A session owns all that it makes, and its
// context is current only during a request, so sessions nest.
#include "../internal.h"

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
#include <elf.h>
#include <stdio.h>
#include <string.h>

#include "driver.h"

enum {
  // As many words as a kernel's 4 KiB of parameters hold.
  kMostArguments = 512,
  // The ELF ABI of CUDA 13, and the first driver that loads it.
  kNewCubinAbi = 8,
  kNewCubinDriver = 13000,
};

typedef struct gpu_kernel {
  struct gpu_kernel* next;
  dawn_cuda_module module;
  // Null until the first launch.
  dawn_cuda_function function;
  // Whether packages/tileir wrote it as CUDA C++. Such a module has prefixes on
  // its symbols, and states these two. One from tileiras takes 1 and 0.
  int is_from_cuda;
  struct {
    uint32_t threads, shared_bytes;
  } block;
  char* name;
} gpu_kernel;

typedef struct {
#define DAWN_FIELD(name, version, parameters) \
  unsigned(*name) parameters;  // NOLINT(bugprone-macro-parentheses)
  DAWN_CUDA_FUNCTIONS(DAWN_FIELD)
#undef DAWN_FIELD
  void* library;
  int device;
  dawn_cuda_context context;
  gpu_kernel* kernels;
  dawn_device_address* buffers;
  size_t buffer_count;
  // Whether a launch may still fail, and the driver's error that the program
  // was last given.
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

// These give 0 after a failure, and the first failure is the one reported.

static int gpu_refuse(gpu_session* gpu, const char* kind, const char* subject,
                      const char* reason) {
  if (gpu->failure[0] == 0)
    snprintf(gpu->failure, sizeof gpu->failure, "%s\n%.400s: %.400s", kind,
             subject, reason);
  return 0;
}

static int gpu_check(gpu_session* gpu, const char* call, unsigned result) {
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
  return gpu_refuse(gpu, kind, call, text);
}

#define DAWN_CUDA(name, arguments) \
  gpu_check(gpu, #name, gpu->name arguments)  // NOLINT(bugprone-macro-*)

static int gpu_bind(gpu_session* gpu, const char* symbol, void* field) {
  void* address = dlsym(gpu->library, symbol);
  memcpy(field, &address, sizeof address);
  return address != NULL || gpu_refuse(gpu, "gpu.no_driver", symbol,
                                       "libcuda.so.1 lacks this function");
}

static int gpu_load_driver(gpu_session* gpu) {
  // The driver starts threads of its own, so its code must stay mapped.
  gpu->library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NODELETE);
  if (gpu->library == NULL)
    return gpu_refuse(gpu, "gpu.no_driver", "cannot load NVIDIA's driver",
                      dlerror());
  int is_whole = 1;
#define DAWN_BIND(name, version, parameters) \
  is_whole &= gpu_bind(gpu, #name version, &gpu->name);
  DAWN_CUDA_FUNCTIONS(DAWN_BIND)
#undef DAWN_BIND
  return is_whole;
}

static int gpu_connect(gpu_session* gpu) {
  if (gpu->context != NULL) return 1;
  dawn_cuda_context context = NULL;
  if (gpu_load_driver(gpu) && DAWN_CUDA(cuInit, (0)) &&
      DAWN_CUDA(cuDeviceGet, (&gpu->device, 0)) &&
      DAWN_CUDA(cuDevicePrimaryCtxRetain, (&context, gpu->device))) {
    gpu->context = context;
    return 1;
  }
  if (gpu->library != NULL) dlclose(gpu->library);
  gpu->library = NULL;
  return 0;
}

static int gpu_table_fits(uint64_t start, uint64_t count, uint64_t each,
                          size_t size) {
  return start <= size && count * each <= size - start;
}

// The driver is not told an image's size, and would read past a cut one.
static int gpu_check_image(gpu_session* gpu, const gpu_request* request) {
  if (request->size < SELFMAG || memcmp(request->data, ELFMAG, SELFMAG) != 0)
    return 1;
  Elf64_Ehdr header;
  int is_whole = request->size >= sizeof header;
  if (is_whole) memcpy(&header, request->data, sizeof header);
  if (!is_whole ||
      !gpu_table_fits(header.e_shoff, header.e_shnum, header.e_shentsize,
                      request->size) ||
      !gpu_table_fits(header.e_phoff, header.e_phnum, header.e_phentsize,
                      request->size))
    return gpu_refuse(gpu, "gpu.bad_module", request->names,
                      "its cubin is cut short");
  int version = 0;
  if (header.e_ident[EI_ABIVERSION] < kNewCubinAbi ||
      (gpu->cuDriverGetVersion(&version) == 0 && version >= kNewCubinDriver))
    return 1;
  char reason[200];
  snprintf(reason, sizeof reason,
           "its cubin has ELF ABI %d, which needs a driver of API %d, and "
           "this one has %d",
           header.e_ident[EI_ABIVERSION], kNewCubinDriver, version);
  return gpu_refuse(gpu, "gpu.driver_too_old", request->names, reason);
}

// To be freed.
static char* gpu_joined(const char* prefix, const char* text, size_t size) {
  size_t start = strlen(prefix);
  char* joined = dawn_reallocate(NULL, start + size + 1);
  memcpy(joined, prefix, start + 1);
  memcpy(joined + start, text, size);
  joined[start + size] = 0;
  return joined;
}

static int gpu_read_block(gpu_session* gpu, gpu_kernel* kernel) {
  char* symbol = gpu_joined("dawn_block_", kernel->name, strlen(kernel->name));
  dawn_device_address address = 0;
  size_t size = 0;
  unsigned result =
      gpu->cuModuleGetGlobal(&address, &size, kernel->module, symbol);
  dawn_deallocate(symbol);
  if (result == kCudaErrorNotFound) return 1;
  if (!gpu_check(gpu, "cuModuleGetGlobal", result)) return 0;
  kernel->is_from_cuda = size == sizeof kernel->block;
  return !kernel->is_from_cuda ||
         DAWN_CUDA(cuMemcpyDtoH, (&kernel->block, address, size));
}

// Null after a failure.
static gpu_kernel* gpu_kernel_of(gpu_session* gpu, const gpu_request* request) {
  for (gpu_kernel* known = gpu->kernels; known != NULL; known = known->next) {
    if (strcmp(known->name, request->names) == 0) return known;
  }
  if (!gpu_check_image(gpu, request)) return NULL;
  gpu_kernel kernel = {.next = gpu->kernels, .block = {1, 0}};
  // PTX is text, which the driver reads up to a NUL.
  char* image = gpu_joined("", request->data, request->size);
  int is_loaded = DAWN_CUDA(cuModuleLoadData, (&kernel.module, image));
  dawn_deallocate(image);
  if (!is_loaded) return NULL;
  kernel.name = gpu_joined("", request->names, strlen(request->names));
  if (!gpu_read_block(gpu, &kernel)) {
    gpu->cuModuleUnload(kernel.module);
    dawn_deallocate(kernel.name);
    return NULL;
  }
  gpu->kernels = dawn_reallocate(NULL, sizeof kernel);
  *gpu->kernels = kernel;
  return gpu->kernels;
}

static int gpu_find_function(gpu_session* gpu, gpu_kernel* kernel) {
  if (kernel->function != NULL) return 1;
  char* symbol = gpu_joined(kernel->is_from_cuda ? "dawn_kernel_" : "",
                            kernel->name, strlen(kernel->name));
  dawn_cuda_function function = NULL;
  if (DAWN_CUDA(cuModuleGetFunction, (&function, kernel->module, symbol)) &&
      (kernel->block.shared_bytes == 0 ||
       DAWN_CUDA(cuFuncSetAttribute, (function, kCudaMaxDynamicSharedBytes,
                                      (int)kernel->block.shared_bytes))))
    kernel->function = function;
  dawn_deallocate(symbol);
  return kernel->function != NULL;
}

// ---- The requests. std/internal/cuda.dawn gives each its operands.

static void gpu_answer(gpu_request* request, uint64_t word) {
  request->answer = dawn_string_push_word(request->answer, (int64_t)word, 8);
}

static void gpu_allocate(gpu_session* gpu, gpu_request* request) {
  dawn_device_address address = 0;
  size_t size = (size_t)request->numbers[0];
  if (!DAWN_CUDA(cuMemAlloc, (&address, size))) return;
  if (!DAWN_CUDA(cuMemsetD8, (address, 0, size))) {
    gpu->cuMemFree(address);
    return;
  }
  gpu->buffers =
      dawn_reallocate(gpu->buffers, (gpu->buffer_count + 1) * sizeof address);
  gpu->buffers[gpu->buffer_count++] = address;
  gpu_answer(request, address);
}

static void gpu_free(gpu_session* gpu, gpu_request* request) {
  if (!DAWN_CUDA(cuMemFree, (request->numbers[0]))) return;
  size_t i = gpu->buffer_count - 1;
  while (gpu->buffers[i] != (dawn_device_address)request->numbers[0]) --i;
  gpu->buffers[i] = gpu->buffers[--gpu->buffer_count];
}

static void gpu_upload(gpu_session* gpu, gpu_request* request) {
  DAWN_CUDA(cuMemcpyHtoD, (request->numbers[0], request->data, request->size));
}

static int gpu_settle(gpu_session* gpu) {
  gpu->is_busy = 0;
  return DAWN_CUDA(cuCtxSynchronize, ());
}

static void gpu_download(gpu_session* gpu, gpu_request* request) {
  if (gpu->is_busy && !gpu_settle(gpu)) return;
  int64_t size = request->numbers[1];
  dawn_drop(request->answer);
  request->answer = dawn_string_new(size);
  if (DAWN_CUDA(cuMemcpyDtoH, (DAWN_ELEMENTS(char, request->answer),
                               request->numbers[0], size)))
    DAWN_LENGTH(request->answer) = size;
}

static void gpu_global(gpu_session* gpu, gpu_request* request) {
  gpu_kernel* kernel = gpu_kernel_of(gpu, request);
  if (kernel == NULL) return;
  const char* name = request->names + strlen(request->names) + 1;
  char* symbol = gpu_joined(kernel->is_from_cuda ? "dawn_global_" : "", name,
                            strlen(name));
  dawn_device_address address = 0;
  size_t size = 0;
  unsigned result =
      gpu->cuModuleGetGlobal(&address, &size, kernel->module, symbol);
  dawn_deallocate(symbol);
  if (result == kCudaErrorNotFound) {
    size = 0;
  } else {
    gpu_check(gpu, "cuModuleGetGlobal", result);
  }
  gpu_answer(request, address);
  gpu_answer(request, size);
}

static void gpu_launch(gpu_session* gpu, gpu_request* request) {
  gpu_kernel* kernel = gpu_kernel_of(gpu, request);
  if (kernel == NULL || !gpu_find_function(gpu, kernel)) return;
  // The driver reads one for each parameter, however many were given.
  const int64_t* grid = request->numbers;
  int64_t missing = 0;
  void* arguments[kMostArguments];
  for (size_t i = 0; i < kMostArguments; ++i)
    arguments[i] =
        i + 3 < request->number_count ? (void*)(grid + i + 3) : &missing;
  gpu->is_busy |= DAWN_CUDA(
      cuLaunchKernel,
      (kernel->function, grid[0], grid[1], grid[2], kernel->block.threads, 1, 1,
       kernel->block.shared_bytes, NULL, arguments, NULL));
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
  if (result != gpu->told) gpu_check(gpu, "cuCtxSynchronize", result);
}

// It goes on after a failure, as each release is still worth trying.
static void gpu_close(gpu_session* gpu) {
  int is_current =
      gpu->context != NULL && gpu->cuCtxPushCurrent(gpu->context) == 0;
  if (is_current) gpu->cuCtxSynchronize();
  for (size_t i = 0; is_current && i < gpu->buffer_count; ++i)
    gpu->cuMemFree(gpu->buffers[i]);
  while (gpu->kernels != NULL) {
    gpu_kernel* kernel = gpu->kernels;
    gpu->kernels = kernel->next;
    if (is_current) gpu->cuModuleUnload(kernel->module);
    dawn_deallocate(kernel->name);
    dawn_deallocate(kernel);
  }
  dawn_cuda_context popped = NULL;
  if (is_current) gpu->cuCtxPopCurrent(&popped);
  if (gpu->context != NULL) gpu->cuDevicePrimaryCtxRelease(gpu->device);
  if (gpu->library != NULL) dlclose(gpu->library);
  dawn_deallocate(gpu->buffers);
  dawn_deallocate(gpu);
}

static const struct {
  const char* name;
  void (*serve)(gpu_session*, gpu_request*);
} gpu_requests[] = {
    {"allocate", gpu_allocate}, {"free", gpu_free},     {"upload", gpu_upload},
    {"download", gpu_download}, {"global", gpu_global}, {"launch", gpu_launch},
    {"wait", gpu_wait},         {"finish", gpu_finish},
};

static int gpu_is_named(dawn_ref request, const char* name) {
  return (size_t)DAWN_LENGTH(request) == strlen(name) &&
         memcmp(DAWN_ELEMENTS(char, request), name, strlen(name)) == 0;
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
  } else if (gpu_connect(gpu) && DAWN_CUDA(cuCtxPushCurrent, (gpu->context))) {
    for (size_t i = 0; i < sizeof gpu_requests / sizeof *gpu_requests; ++i) {
      if (gpu_is_named(request, gpu_requests[i].name))
        gpu_requests[i].serve(gpu, &operands);
    }
    dawn_cuda_context popped = NULL;
    DAWN_CUDA(cuCtxPopCurrent, (&popped));
  }
  return operands.answer;
}

dawn_ref dawn_cuda_failure(int64_t handle) {
  return dawn_string_of_c(gpu_session_of(handle)->failure);
}

#endif
