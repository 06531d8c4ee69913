// The part of NVIDIA's driver API that cuda.c calls, so that building needs no
// CUDA. A test holds each line to cuda.h.
#ifndef DAWN_RUNTIME_CUDA_DRIVER_H
#define DAWN_RUNTIME_CUDA_DRIVER_H

#include <stddef.h>

typedef unsigned long long dawn_device_address;
typedef struct CUctx_st* dawn_cuda_context;
typedef struct CUmod_st* dawn_cuda_module;
typedef struct CUfunc_st* dawn_cuda_function;
typedef struct CUstream_st* dawn_cuda_stream;

enum {
  kCudaErrorNotFound = 500,
  kCudaMaxDynamicSharedBytes = 8,
};

// X(name, the suffix of its current version's symbol, parameters). Each gives a
// CUresult. That, like any enum of cuda.h, is `unsigned` here.
#define DAWN_CUDA_FUNCTIONS(X)                                             \
  X(cuInit, "", (unsigned))                                                \
  X(cuDriverGetVersion, "", (int*))                                        \
  X(cuGetErrorName, "", (unsigned, const char**))                          \
  X(cuGetErrorString, "", (unsigned, const char**))                        \
  X(cuDeviceGet, "", (int*, int))                                          \
  X(cuDevicePrimaryCtxRetain, "", (dawn_cuda_context*, int))               \
  X(cuDevicePrimaryCtxRelease, "_v2", (int))                               \
  X(cuCtxPushCurrent, "_v2", (dawn_cuda_context))                          \
  X(cuCtxPopCurrent, "_v2", (dawn_cuda_context*))                          \
  X(cuCtxSynchronize, "", (void))                                          \
  X(cuMemAlloc, "_v2", (dawn_device_address*, size_t))                     \
  X(cuMemFree, "_v2", (dawn_device_address))                               \
  X(cuMemsetD8, "_v2", (dawn_device_address, unsigned char, size_t))       \
  X(cuMemcpyHtoD, "_v2", (dawn_device_address, const void*, size_t))       \
  X(cuMemcpyDtoH, "_v2", (void*, dawn_device_address, size_t))             \
  X(cuModuleLoadData, "", (dawn_cuda_module*, const void*))                \
  X(cuModuleUnload, "", (dawn_cuda_module))                                \
  X(cuModuleGetFunction, "",                                               \
    (dawn_cuda_function*, dawn_cuda_module, const char*))                  \
  X(cuModuleGetGlobal, "_v2",                                              \
    (dawn_device_address*, size_t*, dawn_cuda_module, const char*))        \
  X(cuFuncSetAttribute, "", (dawn_cuda_function, unsigned, int))           \
  X(cuLaunchKernel, "",                                                    \
    (dawn_cuda_function, unsigned, unsigned, unsigned, unsigned, unsigned, \
     unsigned, unsigned, dawn_cuda_stream, void**, void**))

#endif
