// The part of NVIDIA's driver API that the runtime calls, so that building
// needs no CUDA. A test holds each line to cuda.h.
#ifndef DAWN_RUNTIME_CUDA_DRIVER_H
#define DAWN_RUNTIME_CUDA_DRIVER_H

#include <stddef.h>

typedef unsigned long long dawn_device_address;
typedef struct CUctx_st* dawn_cuda_context;
typedef struct CUmod_st* dawn_cuda_module;
typedef struct CUfunc_st* dawn_cuda_function;
typedef struct CUstream_st* dawn_cuda_stream;
typedef struct CUevent_st* dawn_cuda_event;

// X(our name, that in cuda.h, the value)
#define DAWN_CUDA_CONSTANTS(X)                                              \
  X(kCudaErrorNotFound, CUDA_ERROR_NOT_FOUND, 500)                          \
  X(kCudaMaxDynamicSharedBytes,                                             \
    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8)                     \
  X(kCudaMultiprocessorCount, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16) \
  X(kCudaMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)           \
  X(kCudaMinor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)           \
  X(kCudaStreamNonBlocking, CU_STREAM_NON_BLOCKING, 1)                      \
  X(kCudaEventWithoutTime, CU_EVENT_DISABLE_TIMING, 2)

enum {
#define DAWN_CONSTANT(ours, theirs, value) ours = (value),
  DAWN_CUDA_CONSTANTS(DAWN_CONSTANT)
#undef DAWN_CONSTANT
};

// X(name, the suffix of its symbol, parameters). Each gives a CUresult. That,
// like any enum of cuda.h, is `unsigned` here. A library that lacks one of
// these is no driver.
#define DAWN_CUDA_BASIC_FUNCTIONS(X)                                       \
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

// Only the effect `Device` needs these, so one that is missing fails only its
// own call. Drivers before 12.8 have no cuEventElapsedTime_v2.
#define DAWN_CUDA_FURTHER_FUNCTIONS(X)                                    \
  X(cuDeviceGetCount, "", (int*))                                         \
  X(cuDeviceGetName, "", (char*, int, int))                               \
  X(cuDeviceGetAttribute, "", (int*, unsigned, int))                      \
  X(cuDeviceTotalMem, "_v2", (size_t*, int))                              \
  X(cuMemAllocHost, "_v2", (void**, size_t))                              \
  X(cuMemFreeHost, "", (void*))                                           \
  X(cuMemcpyAsync, "",                                                    \
    (dawn_device_address, dawn_device_address, size_t, dawn_cuda_stream)) \
  X(cuStreamCreate, "", (dawn_cuda_stream*, unsigned))                    \
  X(cuStreamDestroy, "_v2", (dawn_cuda_stream))                           \
  X(cuStreamWaitEvent, "", (dawn_cuda_stream, dawn_cuda_event, unsigned)) \
  X(cuEventCreate, "", (dawn_cuda_event*, unsigned))                      \
  X(cuEventDestroy, "_v2", (dawn_cuda_event))                             \
  X(cuEventRecord, "", (dawn_cuda_event, dawn_cuda_stream))               \
  X(cuEventSynchronize, "", (dawn_cuda_event))                            \
  X(cuEventElapsedTime, "", (float*, dawn_cuda_event, dawn_cuda_event))

#define DAWN_CUDA_FUNCTIONS(X) \
  DAWN_CUDA_BASIC_FUNCTIONS(X) DAWN_CUDA_FURTHER_FUNCTIONS(X)

#endif
