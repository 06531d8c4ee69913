// All of the runtime as one translation unit. Each file leaves out what its
// platform lacks, so this serves both Linux and WASI.
#include "internal.h"

#include "backtrace.c"
#include "clock.c"
#include "console.c"
#include "cuda.c"
#include "files.c"
#include "input.c"
#include "memory.c"
#include "process.c"
#include "sequences.c"
#include "signals.c"
#include "start.c"
#include "strings.c"
#include "stubs.c"
#include "wasi_heap.c"
#include "wasi_start.c"
