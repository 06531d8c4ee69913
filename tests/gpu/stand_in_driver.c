// A libcuda.so.1 for machines without a card, built with NVIDIA's cuda.h. A
// module's image is the path of a kernel that was compiled for the host.
//
// STAND_IN_FAIL=NAME:N makes the Nth call of that function fail, and
// STAND_IN_LOG=1 names each call on stderr. With STAND_IN_KERNEL_FAILS=1 a
// launch starts, and each later wait or allocation fails. Misuse aborts, and
// what is never released is reported at exit.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)

#include <cuda.h>
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "runtime-c/cuda/driver.h"

#define SAME_AS_IN_CUDA_H(name, version, parameters)                       \
  _Static_assert(                                                          \
      __builtin_types_compatible_p(__typeof__(name), unsigned parameters), \
      #name " has another type in cuda.h");
DAWN_CUDA_FUNCTIONS(SAME_AS_IN_CUDA_H)
_Static_assert((int)kCudaErrorNotFound == CUDA_ERROR_NOT_FOUND, "");
_Static_assert((int)kCudaMaxDynamicSharedBytes ==
                   CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
               "");

enum {
  kMostRegions = 4096,
  kMostThreads = 1024,
  kStackBytes = 1 << 22,
  kDefaultSharedBytes = 48 << 10,
};

// What a kernel for the host takes. packages/tileir declares it too.
typedef struct {
  unsigned id[3], count[3], thread;
  unsigned char* scratch;
  void (*barrier)(void);
} block_state;

struct CUctx_st {
  int retains, pushes;
};

struct CUfunc_st {
  void (*run)(const block_state*, void**);
  unsigned most_shared_bytes;
};

struct CUmod_st {
  void* library;
  struct CUfunc_st function;
};

static struct CUctx_st primary;
static int is_initialised, module_count, buffer_count;
static CUresult kernel_error;
static struct {
  CUdeviceptr start;
  size_t size;
} regions[kMostRegions];
static int region_count;

static void require(int holds, const char* call, const char* rule) {
  if (holds) return;
  fprintf(stderr, "stand-in: %s: %s\n", call, rule);
  abort();
}

static int fails(const char* call) {
  static long calls;
  const char* wanted = getenv("STAND_IN_FAIL");
  if (getenv("STAND_IN_LOG") != NULL) fprintf(stderr, "%s\n", call);
  size_t length = strlen(call);
  return wanted != NULL && strncmp(wanted, call, length) == 0 &&
         wanted[length] == ':' &&
         ++calls == strtol(wanted + length + 1, NULL, 10);
}

#define MAY_FAIL() \
  if (fails(__func__)) return CUDA_ERROR_UNKNOWN
#define IN_CONTEXT()                                              \
  require(primary.pushes > 0, __func__, "no context is current"); \
  MAY_FAIL()

static void* at(CUdeviceptr address) {
  return (void*)address;  // NOLINT(performance-no-int-to-ptr)
}

static void add_region(void* start, size_t size) {
  require(region_count < kMostRegions, "an allocation", "there are too many");
  regions[region_count].start = (CUdeviceptr)start;
  regions[region_count++].size = size;
}

static int region_of(CUdeviceptr start, size_t size, const char* call) {
  int i = region_count - 1;
  while (i >= 0 && (regions[i].start != start || regions[i].size < size)) --i;
  require(i >= 0, call, "that memory is not the device's");
  return i;
}

__attribute__((destructor)) static void report_leaks(void) {
  if (buffer_count + module_count + primary.retains + primary.pushes > 0)
    fprintf(stderr, "left: %d buffers, %d modules, %d retains, %d pushes\n",
            buffer_count, module_count, primary.retains, primary.pushes);
}

CUresult cuInit(unsigned flags) {
  MAY_FAIL();
  is_initialised = flags == 0;
  return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int* version) {
  MAY_FAIL();
  *version = 12080;
  return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char** name) {
  MAY_FAIL();
  *name = error == CUDA_ERROR_NOT_FOUND       ? "CUDA_ERROR_NOT_FOUND"
          : error == CUDA_ERROR_INVALID_IMAGE ? "CUDA_ERROR_INVALID_IMAGE"
                                              : "CUDA_ERROR_UNKNOWN";
  return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char** text) {
  MAY_FAIL();
  *text = error == CUDA_ERROR_UNKNOWN ? "told to fail" : "refused";
  return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  require(is_initialised && ordinal == 0, __func__, "cuInit comes first");
  MAY_FAIL();
  *device = 7;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  require(device == 7, __func__, "there is no such device");
  MAY_FAIL();
  ++primary.retains;
  *context = &primary;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  require(device == 7 && primary.retains > 0, __func__, "nothing is retained");
  MAY_FAIL();
  --primary.retains;
  return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) {
  require(context == &primary && primary.retains > 0, __func__, "no context");
  MAY_FAIL();
  ++primary.pushes;
  return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  IN_CONTEXT();
  --primary.pushes;
  *context = &primary;
  return CUDA_SUCCESS;
}

CUresult cuCtxSynchronize(void) {
  IN_CONTEXT();
  return kernel_error;
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t size) {
  IN_CONTEXT();
  if (kernel_error != CUDA_SUCCESS) return kernel_error;
  void* memory = malloc(size);
  if (memory == NULL) return CUDA_ERROR_OUT_OF_MEMORY;
  add_region(memset(memory, 0xA5, size), size);
  ++buffer_count;
  *address = (CUdeviceptr)memory;
  return CUDA_SUCCESS;
}

CUresult cuMemFree(CUdeviceptr address) {
  IN_CONTEXT();
  int i = region_of(address, 0, __func__);
  regions[i] = regions[--region_count];
  --buffer_count;
  free(at(address));
  return CUDA_SUCCESS;
}

CUresult cuMemsetD8(CUdeviceptr address, unsigned char value, size_t size) {
  IN_CONTEXT();
  region_of(address, size, __func__);
  memset(at(address), value, size);
  return CUDA_SUCCESS;
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t size) {
  IN_CONTEXT();
  region_of(to, size, __func__);
  memcpy(at(to), from, size);
  return CUDA_SUCCESS;
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t size) {
  IN_CONTEXT();
  region_of(from, size, __func__);
  memcpy(to, at(from), size);
  return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  IN_CONTEXT();
  void* library = *(const char*)image == '/' ? dlopen(image, RTLD_NOW) : NULL;
  if (library == NULL) return CUDA_ERROR_INVALID_IMAGE;
  *module = calloc(1, sizeof **module);
  require(*module != NULL, __func__, "out of memory");
  (*module)->library = library;
  ++module_count;
  return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) {
  IN_CONTEXT();
  dlclose(module->library);
  free(module);
  --module_count;
  return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module,
                             const char* name) {
  IN_CONTEXT();
  void* address = dlsym(module->library, name);
  if (address == NULL) return CUDA_ERROR_NOT_FOUND;
  memcpy((void*)&module->function.run, (void*)&address, sizeof address);
  module->function.most_shared_bytes = kDefaultSharedBytes;
  *function = &module->function;
  return CUDA_SUCCESS;
}

CUresult cuModuleGetGlobal(CUdeviceptr* address, size_t* size, CUmodule module,
                           const char* name) {
  IN_CONTEXT();
  void* start = dlsym(module->library, name);
  Dl_info place;
  const ElfW(Sym)* symbol = NULL;
  if (start == NULL || !dladdr1(start, &place, (void**)&symbol, RTLD_DL_SYMENT))
    return CUDA_ERROR_NOT_FOUND;
  add_region(start, symbol->st_size);
  *address = (CUdeviceptr)start;
  *size = symbol->st_size;
  return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute,
                            int value) {
  IN_CONTEXT();
  if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)
    function->most_shared_bytes = value;
  return CUDA_SUCCESS;
}

// ---- A block's threads take turns, each up to its next barrier.

static ucontext_t scheduler;
static struct {
  ucontext_t context;
  block_state state;
  void* stack;
} threads[kMostThreads];
static unsigned running, ended_count;
static CUfunction launched;
static void** launch_arguments;

static void barrier(void) {
  swapcontext(&threads[running].context, &scheduler);
}

static void run_thread(void) {
  launched->run(&threads[running].state, launch_arguments);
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

CUresult cuLaunchKernel(CUfunction function, unsigned x, unsigned y, unsigned z,
                        unsigned threads_x, unsigned threads_y,
                        unsigned threads_z, unsigned shared_bytes,
                        CUstream stream, void** arguments, void** extra) {
  IN_CONTEXT();
  require(threads_x >= 1 && threads_x <= kMostThreads && threads_y == 1 &&
              threads_z == 1 && shared_bytes <= function->most_shared_bytes &&
              stream == NULL && extra == NULL,
          __func__, "no card takes this launch");
  if (getenv("STAND_IN_KERNEL_FAILS") != NULL)
    kernel_error = CUDA_ERROR_UNKNOWN;
  launched = function;
  launch_arguments = arguments;
  enum { kGuard = 0x5A };
  unsigned char* scratch = malloc(shared_bytes + 1);
  require(scratch != NULL, __func__, "out of memory");
  scratch[shared_bytes] = kGuard;
  for (unsigned long n = 0; n < (unsigned long)x * y * z; ++n)
    run_block(
        (block_state){
            {n % x, n / x % y, n / x / y}, {x, y, z}, 0, scratch, barrier},
        threads_x);
  require(scratch[shared_bytes] == kGuard, __func__, "shared memory overflows");
  free(scratch);
  return CUDA_SUCCESS;
}
