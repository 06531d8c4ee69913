// Joins a harness in Dawn to libFuzzer. The program's `main` runs once for each
// input, with a file that holds it as the one argument.
#include "runtime-c/internal.h"

// After internal.h, which chooses what these declare.
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// campaign.py adds it to the program's C, in which the entry is static.
void run_harness(void);

// The program's C calls this for `_exit`. libFuzzer keeps an input only if it
// sees the program die.
void end_harness(int status) {
  (void)status;
  abort();
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static int file = -1;
  static char path[32];
  static char* arguments[] = {path};
  if (file < 0) {
    file = memfd_create("input", 0);
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    dawn_set_arguments(1, arguments);
  }
  if (pwrite(file, data, size, 0) != (ssize_t)size) abort();
  if (ftruncate(file, (off_t)size) != 0) abort();
  run_harness();
  dawn_check_leaks();
  return 0;
}
