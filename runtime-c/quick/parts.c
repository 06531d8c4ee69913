// The parts of a program from emit-x64.
#include "quick.h"

const dawn_part** dawn_parts;
size_t dawn_part_count;

void dawn_add_part(const dawn_part* part) {
  dawn_parts =
      dawn_reallocate((void*)dawn_parts, (dawn_part_count + 1) * sizeof(void*));
  dawn_parts[dawn_part_count++] = part;
}

void dawn_run_parts(void) {
  const dawn_part* starter = NULL;
  for (size_t i = 0; i < dawn_part_count; ++i) {
    if (dawn_parts[i]->role == DAWN_PART_EXPORTS) {
      dawn_parts[i]->run();
    } else {
      starter = dawn_parts[i];
    }
  }
  if (starter != NULL) starter->run();
}

// A linker puts these two around the section.
extern const dawn_part kFirstLinked[] __asm__("__start_" DAWN_PARTS_SECTION)
    __attribute__((weak));
extern const dawn_part kAfterLinked[] __asm__("__stop_" DAWN_PARTS_SECTION)
    __attribute__((weak));

// The `main` of an executable.
int dawn_start_linked(int argc, char** argv) {
  for (const dawn_part* part = kFirstLinked; part != kAfterLinked; ++part)
    dawn_add_part(part);
  return dawn_start(argc, argv, dawn_run_parts);
}
