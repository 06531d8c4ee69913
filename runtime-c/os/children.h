// Starting a program, for the two primitives that do.
#ifndef DAWN_RUNTIME_OS_CHILDREN_H
#define DAWN_RUNTIME_OS_CHILDREN_H

#include "../internal.h"

#include <sys/types.h>

// A list of names as C strings, with a null after them. It is freed as one.
char** dawn_names_to_c(dawn_ref names);
// Gives 0 or an error number. `streams` has a descriptor above the standard
// ones for each of those, or -1 to inherit it. A null `directory` is ours.
int dawn_spawn(pid_t* child, char** argv, char** variables,
               const char* directory, const int streams[3]);
// What a shell makes of the status from waitpid.
int dawn_exit_status_of(int status);

#endif
