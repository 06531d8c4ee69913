// Modules, their globals, and launches.
#include "session.h"

#ifndef __wasi__

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// As many words as a kernel's 4 KiB of parameters hold.
enum { kMostArguments = 512 };

struct gpu_kernel {
  struct gpu_kernel* next;
  dawn_cuda_module module;
  // Null until the first launch.
  dawn_cuda_function function;
  // Whether packages/tileir wrote it as CUDA C++, with prefixes on its symbols.
  int is_from_cuda;
  // Such a module states these, as does one that was assembled from the PTX of
  // an older architecture. One straight from tileiras takes 1 and 0.
  struct {
    uint32_t threads, shared_bytes;
  } block;
  char* name;
};

static int gpu_table_fits(uint64_t start, uint64_t count, uint64_t each,
                          size_t size) {
  return start <= size && count * each <= size - start;
}

// The driver is not told an image's size, and would read past a cut one.
static int gpu_is_whole(const gpu_request* request) {
  Elf64_Ehdr header;
  if (request->size < SELFMAG || memcmp(request->data, ELFMAG, SELFMAG) != 0)
    return 1;
  if (request->size < sizeof header) return 0;
  memcpy(&header, request->data, sizeof header);
  return gpu_table_fits(header.e_shoff, header.e_shnum, header.e_shentsize,
                        request->size) &&
         gpu_table_fits(header.e_phoff, header.e_phnum, header.e_phentsize,
                        request->size);
}

// Of the toolkit that a cubin names in its note, or else 0.
static long gpu_major_version_of(const char* image, size_t size) {
  static const char kNote[] = "Cuda compilation tools, release ";
  if (size < SELFMAG || memcmp(image, ELFMAG, SELFMAG) != 0) return 0;
  for (size_t i = 0; i + sizeof kNote < size; ++i) {
    if (image[i] == kNote[0] && memcmp(image + i, kNote, strlen(kNote)) == 0)
      return strtol(image + i + strlen(kNote), NULL, 10);
  }
  return 0;
}

// A driver loads the cubins of its own major version, and of older ones.
static int gpu_check_version(gpu_session* gpu, const gpu_request* request,
                             const char* image) {
  long needed = gpu_major_version_of(image, request->size);
  int version = 0;
  if (needed == 0) return 1;
  if (!DAWN_CUDA(cuDriverGetVersion, (&version))) return 0;
  if (version / 1000 >= needed) return 1;
  char reason[200];
  snprintf(reason, sizeof reason,
           "its cubin is from CUDA %ld, and the driver is for CUDA %d.%d",
           needed, version / 1000, version % 1000 / 10);
  return dawn_gpu_refuse(gpu, "gpu.driver_too_old", request->names, reason);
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

// The size is 0 when the module has no such global.
static int gpu_find_global(gpu_session* gpu, const gpu_kernel* kernel,
                           const char* prefix, const char* name,
                           dawn_device_address* address, size_t* size) {
  char* symbol = gpu_joined(prefix, name, strlen(name));
  unsigned result =
      gpu->cuModuleGetGlobal(address, size, kernel->module, symbol);
  dawn_deallocate(symbol);
  if (result != 0) *size = 0;
  return result == kCudaErrorNotFound ||
         dawn_gpu_check(gpu, "cuModuleGetGlobal", result);
}

static int gpu_read_block(gpu_session* gpu, gpu_kernel* kernel) {
  dawn_device_address at = 0;
  size_t size = 0;
  if (!gpu_find_global(gpu, kernel, "dawn_block_", kernel->name, &at, &size))
    return 0;
  kernel->is_from_cuda = size == sizeof kernel->block;
  if (!kernel->is_from_cuda &&
      !gpu_find_global(gpu, kernel, "dawn_launch_", kernel->name, &at, &size))
    return 0;
  return size != sizeof kernel->block ||
         DAWN_CUDA(cuMemcpyDtoH, (&kernel->block, at, size));
}

// Null after a failure.
static gpu_kernel* gpu_kernel_of(gpu_session* gpu, const gpu_request* request) {
  for (gpu_kernel* known = gpu->kernels; known != NULL; known = known->next) {
    if (strcmp(known->name, request->names) == 0) return known;
  }
  if (!gpu_is_whole(request)) {
    dawn_gpu_refuse(gpu, "gpu.bad_module", request->names,
                    "its cubin is cut short");
    return NULL;
  }
  gpu_kernel kernel = {.next = gpu->kernels, .block = {1, 0}};
  // PTX is text, which the driver reads up to a NUL.
  char* image = gpu_joined("", request->data, request->size);
  int is_loaded = gpu_check_version(gpu, request, image) &&
                  DAWN_CUDA(cuModuleLoadData, (&kernel.module, image));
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

static void gpu_load(gpu_session* gpu, gpu_request* request) {
  gpu_kernel* kernel = gpu_kernel_of(gpu, request);
  if (kernel != NULL) gpu_find_function(gpu, kernel);
}

static void gpu_global(gpu_session* gpu, gpu_request* request) {
  gpu_kernel* kernel = gpu_kernel_of(gpu, request);
  if (kernel == NULL) return;
  dawn_device_address address = 0;
  size_t size = 0;
  gpu_find_global(gpu, kernel, kernel->is_from_cuda ? "dawn_global_" : "",
                  request->names + strlen(request->names) + 1, &address, &size);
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

const gpu_service dawn_gpu_module_services[] = {{"launch", gpu_launch},
                                                {"load", gpu_load},
                                                {"global", gpu_global},
                                                {NULL, NULL}};

void dawn_gpu_unload_all(gpu_session* gpu, int is_reachable) {
  while (gpu->kernels != NULL) {
    gpu_kernel* kernel = gpu->kernels;
    gpu->kernels = kernel->next;
    if (is_reachable) gpu->cuModuleUnload(kernel->module);
    dawn_deallocate(kernel->name);
    dawn_deallocate(kernel);
  }
}

#endif
