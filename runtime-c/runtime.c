// All of the runtime as one translation unit. Each file leaves out what its
// platform lacks, so this serves both Linux and WASI.
#include "internal.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "cuda/cuda.c"
#include "heap/cycles.c"
#include "heap/memory.c"
#include "heap/pages.c"
#include "heap/sequences.c"
#include "heap/strings.c"
#include "net/sockets.c"
#include "net/waiting.c"
#include "os/backtrace.c"
#include "os/blocks.c"
#include "os/clock.c"
#include "os/console.c"
#include "os/files.c"
#include "os/input.c"
#include "os/process.c"
#include "os/signals.c"
#include "os/start.c"
#include "os/stubs.c"
#include "wasi/heap.c"
#include "wasi/start.c"
// NOLINTEND(bugprone-suspicious-include)
