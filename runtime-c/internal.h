// What the runtime's files share. It comes before any system header.
#ifndef DAWN_RUNTIME_INTERNAL_H
#define DAWN_RUNTIME_INTERNAL_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)
#endif

#include "dawn.h"

// Like realloc, but running out of memory ends the program.
void* dawn_reallocate(void* memory, size_t size);
void dawn_deallocate(void* memory);
// Forgets every small object. None may be in use.
void dawn_release_pages(void);
// Fails the program when a checked build has objects left.
void dawn_check_leaks(void);

// Consumes `string`.
dawn_ref dawn_string_append(dawn_ref string, const void* bytes, size_t size);
// Null gives the empty string.
dawn_ref dawn_string_of_c(const char* text);
// A copy to be freed, with a closing NUL.
char* dawn_copy_to_c(dawn_ref string);
// The same for a path or a name. One that holds a NUL becomes the empty string,
// which names nothing, and never the part before the NUL.
char* dawn_name_to_c(dawn_ref name);

// Makes relative paths start at the working directory.
#ifdef __wasi__
void dawn_enter_directory(void);
#else
DAWN_INLINE void dawn_enter_directory(void) {}
#endif

// Sets the io status: 0 when `succeeded`, otherwise errno. Gives `succeeded`.
int dawn_record(int succeeded);

#endif
