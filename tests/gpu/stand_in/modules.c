// Modules and launches.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/gpu/stand_in/stand_in.h"

enum { kDefaultSharedBytes = 48 << 10, kNameRoom = 512 };

struct CUfunc_st {
  host_kernel run;
  unsigned most_shared_bytes;
  CUmodule module;
};

struct CUmod_st {
  void* library;
  struct CUfunc_st function;
  // The rest is of a real cubin.
  char kernel[kNameRoom];
  unsigned required_threads;
  // Its `dawn_launch_NAME`, if it has one: threads, and bytes of shared memory.
  unsigned launch[2];
};

// The attribute that ptxas writes for `.reqntid`: a format, a code and a size.
static const char kRequiredThreads[] = {0x04, 0x10, 0x0c, 0x00};

static void read_cubin(CUmodule module, const char* image) {
  const Elf64_Ehdr* header = (const Elf64_Ehdr*)image;
  const Elf64_Shdr* sections = (const Elf64_Shdr*)(image + header->e_shoff);
  const char* names = image + sections[header->e_shstrndx].sh_offset;
  for (const Elf64_Shdr* s = sections; s < sections + header->e_shnum; ++s) {
    const char* name = names + s->sh_name;
    if (strncmp(name, ".nv.info.", strlen(".nv.info.")) == 0) {
      const char* found = memmem(image + s->sh_offset, s->sh_size,
                                 kRequiredThreads, sizeof kRequiredThreads);
      if (found != NULL)
        memcpy(&module->required_threads, found + sizeof kRequiredThreads,
               sizeof(unsigned));
      if (found != NULL || strstr(name, ".dawn_kernel_") != NULL)
        snprintf(module->kernel, kNameRoom, "%s", name + strlen(".nv.info."));
    }
    const Elf64_Sym* symbols = (const Elf64_Sym*)(image + s->sh_offset);
    for (size_t i = 0;
         s->sh_type == SHT_SYMTAB && i < s->sh_size / sizeof *symbols; ++i) {
      const char* symbol =
          image + sections[s->sh_link].sh_offset + symbols[i].st_name;
      if (strncmp(symbol, "dawn_launch_", strlen("dawn_launch_")) == 0)
        memcpy(module->launch,
               image + sections[symbols[i].st_shndx].sh_offset +
                   symbols[i].st_value,
               sizeof module->launch);
    }
  }
}

static void* twin_of(CUmodule module, const char* image, const char* call) {
  const char* twins = getenv("STAND_IN_TWINS");
  if (twins == NULL || strncmp(image, ELFMAG, SELFMAG) != 0) return NULL;
  require((int)(((const Elf64_Ehdr*)image)->e_flags >> 8 & 255) ==
              current_architecture(call),
          call, "the cubin is for another card");
  read_cubin(module, image);
  char path[2 * kNameRoom];
  // A cubin from nvcc has the very names of its twin.
  int is_from_cuda = module->required_threads == 0;
  snprintf(path, sizeof path, "%s/%s.so", twins,
           module->kernel + (is_from_cuda ? strlen("dawn_kernel_") : 0));
  if (is_from_cuda) module->kernel[0] = 0;
  return dlopen(path, RTLD_NOW);
}

// A twin has the names of CUDA C++, and its cubin has plain ones.
static void* symbol_of(CUmodule module, const char* prefix, const char* name) {
  char symbol[2 * kNameRoom];
  snprintf(symbol, sizeof symbol, "%s%s", module->kernel[0] ? prefix : "",
           name);
  return dlsym(module->library, symbol);
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  IN_CONTEXT();
  CUmodule made = calloc(1, sizeof *made);
  if (made == NULL) return CUDA_ERROR_OUT_OF_MEMORY;
  made->library = *(const char*)image == '/' ? dlopen(image, RTLD_NOW)
                                             : twin_of(made, image, __func__);
  if (made->library == NULL) {
    free(made);
    return CUDA_ERROR_INVALID_IMAGE;
  }
  *module = made;
  ++object_count;
  return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) {
  IN_CONTEXT();
  drop_regions_of(module);
  dlclose(module->library);
  free(module);
  --object_count;
  return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module,
                             const char* name) {
  IN_CONTEXT();
  void* address = symbol_of(module, "dawn_kernel_", name);
  if (address == NULL) return CUDA_ERROR_NOT_FOUND;
  memcpy((void*)&module->function.run, (void*)&address, sizeof address);
  module->function.most_shared_bytes = kDefaultSharedBytes;
  module->function.module = module;
  *function = &module->function;
  return CUDA_SUCCESS;
}

CUresult cuModuleGetGlobal(CUdeviceptr* address, size_t* size, CUmodule module,
                           const char* name) {
  IN_CONTEXT();
  void* start = module->launch;
  *size = sizeof module->launch;
  if (module->launch[0] == 0 ||
      strncmp(name, "dawn_launch_", strlen("dawn_launch_")) != 0) {
    start = symbol_of(module, "dawn_global_", name);
    Dl_info place;
    const ElfW(Sym)* symbol = NULL;
    if (start == NULL ||
        !dladdr1(start, &place, (void**)&symbol, RTLD_DL_SYMENT))
      return CUDA_ERROR_NOT_FOUND;
    *size = symbol->st_size;
  }
  add_region(start, *size, module);
  *address = (CUdeviceptr)start;
  return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute,
                            int value) {
  IN_CONTEXT();
  if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)
    function->most_shared_bytes = value;
  return CUDA_SUCCESS;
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
  CUmodule module = function->module;
  unsigned block[2] = {threads_x, shared_bytes};
  if (module->kernel[0] != 0) {
    // Only a cubin straight from tileiras is launched with one thread.
    require(
        threads_x == (module->launch[0] == 0 ? 1 : module->required_threads) &&
            shared_bytes == module->launch[1],
        __func__, "the cubin asks for another block");
    memcpy(block, symbol_of(module, "dawn_block_", module->kernel),
           sizeof block);
  }
  if (getenv("STAND_IN_KERNEL_FAILS") != NULL)
    kernel_error = CUDA_ERROR_UNKNOWN;
  order_launch(module, arguments, (unsigned long)x * y * z);
  run_grid(function->run, arguments, (unsigned[]){x, y, z}, block[0], block[1]);
  return CUDA_SUCCESS;
}
