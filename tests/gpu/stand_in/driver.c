// The driver, its cards and their contexts.
#include "runtime-c/cuda/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/gpu/stand_in/stand_in.h"

#define SAME_AS_IN_CUDA_H(name, version, parameters)                       \
  _Static_assert(                                                          \
      __builtin_types_compatible_p(__typeof__(name), unsigned parameters), \
      #name " has another type in cuda.h");
DAWN_CUDA_FUNCTIONS(SAME_AS_IN_CUDA_H)
#define SAME_VALUE(ours, theirs, value) \
  _Static_assert((int)(ours) == (theirs), #theirs);
DAWN_CUDA_CONSTANTS(SAME_VALUE)

// A card's handle is not its number.
enum { kCardCount = 2, kFirstHandle = 7 };

struct CUctx_st {
  int architecture, retains;
};

static struct CUctx_st cards[kCardCount] = {{90, 0}, {80, 0}};
static CUcontext current;
static int is_initialised, pushes;
int object_count;
CUresult kernel_error;

void require(int holds, const char* call, const char* rule) {
  if (holds) return;
  fprintf(stderr, "stand-in: %s: %s\n", call, rule);
  abort();
}

int fails(const char* call) {
  static long calls;
  const char* wanted = getenv("STAND_IN_FAIL");
  if (getenv("STAND_IN_LOG") != NULL) fprintf(stderr, "%s\n", call);
  size_t length = strlen(call);
  return wanted != NULL && strncmp(wanted, call, length) == 0 &&
         wanted[length] == ':' &&
         ++calls == strtol(wanted + length + 1, NULL, 10);
}

int current_architecture(const char* call) {
  require(pushes > 0, call, "no context is current");
  return current->architecture;
}

static CUcontext card_of(CUdevice device, const char* call) {
  require(device >= kFirstHandle && device < kFirstHandle + kCardCount, call,
          "there is no such device");
  return &cards[device - kFirstHandle];
}

__attribute__((destructor)) static void report_leaks(void) {
  int retains = cards[0].retains + cards[1].retains;
  if (object_count + retains + pushes > 0)
    fprintf(stderr, "left: %d objects, %d retains, %d pushes\n", object_count,
            retains, pushes);
}

CUresult cuInit(unsigned flags) {
  MAY_FAIL();
  is_initialised = flags == 0;
  return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int* version) {
  MAY_FAIL();
  const char* given = getenv("STAND_IN_VERSION");
  *version = given == NULL ? 13000 : (int)strtol(given, NULL, 10);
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

CUresult cuDeviceGetCount(int* count) {
  require(is_initialised, __func__, "cuInit comes first");
  MAY_FAIL();
  *count = kCardCount;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  require(is_initialised, __func__, "cuInit comes first");
  MAY_FAIL();
  *device = kFirstHandle + ordinal;
  card_of(*device, __func__);
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char* name, int room, CUdevice device) {
  MAY_FAIL();
  snprintf(name, room, "Stand-in %d", card_of(device, __func__)->architecture);
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute asked,
                              CUdevice device) {
  MAY_FAIL();
  int architecture = card_of(device, __func__)->architecture;
  *value = asked == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
               ? architecture / 10
           : asked == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR
               ? architecture % 10
           : asked == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT ? 4
                                                               : -1;
  return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t* size, CUdevice device) {
  MAY_FAIL();
  *size = (size_t)card_of(device, __func__)->architecture << 30;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  MAY_FAIL();
  *context = card_of(device, __func__);
  ++(*context)->retains;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  require(card_of(device, __func__)->retains > 0, __func__,
          "nothing is retained");
  MAY_FAIL();
  --card_of(device, __func__)->retains;
  return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) {
  require(context->retains > 0, __func__, "the context is not retained");
  MAY_FAIL();
  current = context;
  ++pushes;
  return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  IN_CONTEXT();
  --pushes;
  *context = current;
  return CUDA_SUCCESS;
}
