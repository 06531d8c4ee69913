// What the files of this folder share.
#ifndef DAWN_RUNTIME_QUICK_QUICK_H
#define DAWN_RUNTIME_QUICK_QUICK_H

#include "../internal.h"
#include "part.h"

// The parts that the process holds, oldest first.
extern const dawn_part** dawn_parts;
extern size_t dawn_part_count;

void dawn_add_part(const dawn_part* part);
// Runs those that export, and then the one that starts the program.
void dawn_run_parts(void);

// Places an object from emit-x64 in memory, and adds its part. A slot that it
// names may be a later object's.
void dawn_load_object(const char* object);
// Makes the stubs in a shared library known to later objects.
void dawn_load_library(const char* library, size_t size);

#endif
