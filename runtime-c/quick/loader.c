// Links objects from emit-x64 in memory, which takes a tenth of a linker's time
// and needs none. They come from the driver, and are taken on trust.
#include "quick.h"

#include <dlfcn.h>
#include <elf.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Sections, as emit-x64 numbers them.
enum { kText = 1, kData, kParts, kRelocations, kSymbols = kRelocations + 3 };

// This program is at a fixed low address, and so is all that is mapped here. So
// 32 bits reach from any code to any other.
static char* map_nearby(size_t size) {
#ifdef MAP_32BIT
  void* memory =
      mmap(NULL, size + 1, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT | MAP_POPULATE, -1, 0);
  if (memory != MAP_FAILED) return memory;
#endif
  (void)size;
  dawn_fatal("out of memory");
  return NULL;
}

typedef struct {
  const char* name;
  char* address;
} known_symbol;

static int compare_names(const void* a, const void* b) {
  return strcmp(((const known_symbol*)a)->name, ((const known_symbol*)b)->name);
}

static char* new_slot(void) {
  enum { kBytesAtOnce = 4096 };
  static char* slots;
  static size_t used = kBytesAtOnce;
  if (used == kBytesAtOnce) {
    slots = map_nearby(kBytesAtOnce);
    used = 0;
  }
  used += sizeof(dawn_ref);
  return slots + used - sizeof(dawn_ref);
}

static void allow_running(char* code, size_t size) {
  if (mprotect(code, size, PROT_READ | PROT_EXEC) != 0)
    dawn_fatal("this system forbids new machine code: run it with -O2");
}

static char* find_in_process(const char* name) {
  char* address = dlsym(RTLD_DEFAULT, name);
  if (address == NULL) dawn_fatal(dlerror());
  if ((uintptr_t)address <= INT32_MAX) return address;
  // A stub is far away, so its callers go through `jmp [rip]`.
  static const unsigned char kJump[] = {0xff, 0x25, 0, 0, 0, 0};
  char* bridge =
      memcpy(map_nearby(sizeof kJump + sizeof address), kJump, sizeof kJump);
  memcpy(bridge + sizeof kJump, (void*)&address, sizeof address);
  allow_running(bridge, sizeof kJump + sizeof address);
  return bridge;
}

// A function or a variable of the runtime, or a slot. The first object that
// names a slot makes it, whether or not it is the one that fills it.
static char* find_global(const char* name) {
  static void* known;
  known_symbol sought = {name, NULL};
  known_symbol** found = (known_symbol**)tfind(&sought, &known, compare_names);
  if (found != NULL) return (*found)->address;

  size_t size = strlen(name) + 1;
  known_symbol* added = dawn_reallocate(NULL, sizeof *added + size);
  added->name = memcpy(added + 1, name, size);
  int is_slot = strncmp(name, DAWN_SLOT_PREFIX, strlen(DAWN_SLOT_PREFIX)) == 0;
  added->address = is_slot ? new_slot() : find_in_process(name);
  if (tsearch(added, &known, compare_names) == NULL)
    dawn_fatal("out of memory");
  return added->address;
}

static void relocate(const Elf64_Rela* entry, size_t count, char* section,
                     char* const* addresses) {
  for (; count > 0; ++entry, --count) {
    char* place = section + entry->r_offset;
    char* target = addresses[ELF64_R_SYM(entry->r_info)] + entry->r_addend;
    if (ELF64_R_TYPE(entry->r_info) == R_X86_64_64) {
      memcpy(place, (void*)&target, sizeof target);
    } else {
      int32_t distance = (int32_t)((intptr_t)target - (intptr_t)place);
      memcpy(place, &distance, sizeof distance);
    }
  }
}

// The address of each symbol. Free it.
static char** find_symbols(const char* object, const Elf64_Shdr* sections,
                           const Elf64_Shdr* table, char* const* placed) {
  const Elf64_Sym* symbols = (const Elf64_Sym*)(object + table->sh_offset);
  const char* names = object + sections[table->sh_link].sh_offset;
  size_t count = table->sh_size / sizeof *symbols;
  char** addresses = (char**)dawn_reallocate(NULL, count * sizeof(char*));
  for (size_t i = 1; i < count; ++i) {
    const Elf64_Sym* symbol = &symbols[i];
    if (symbol->st_shndx == SHN_ABS) continue;
    int is_own = ELF64_ST_BIND(symbol->st_info) == STB_LOCAL ||
                 symbol->st_shndx == kText;
    addresses[i] = is_own ? placed[symbol->st_shndx] + symbol->st_value
                          : find_global(names + symbol->st_name);
  }
  return addresses;
}

void dawn_load_object(const char* object) {
  const Elf64_Shdr* sections =
      (const Elf64_Shdr*)(object + ((const Elf64_Ehdr*)object)->e_shoff);
  char* placed[kRelocations] = {NULL};
  for (int i = kText; i <= kParts; ++i)
    placed[i] = memcpy(map_nearby(sections[i].sh_size),
                       object + sections[i].sh_offset, sections[i].sh_size);
  char** addresses =
      find_symbols(object, sections, &sections[kSymbols], placed);
  for (const Elf64_Shdr* table = &sections[kRelocations];
       table != &sections[kSymbols]; ++table)
    relocate((const Elf64_Rela*)(object + table->sh_offset),
             table->sh_size / sizeof(Elf64_Rela), placed[table->sh_info],
             addresses);
  dawn_deallocate((void*)addresses);
  allow_running(placed[kText], sections[kText].sh_size);
  dawn_add_part((const dawn_part*)placed[kParts]);
}

void dawn_load_library(const char* library, size_t size) {
  int file = memfd_create("stubs", MFD_CLOEXEC);
  if (file < 0 || write(file, library, size) != (ssize_t)size)
    dawn_fatal("out of memory");
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", file);
  // The file stays open, as a second library at this path would be ignored.
  if (dlopen(path, RTLD_NOW | RTLD_GLOBAL) == NULL) dawn_fatal(dlerror());
}
