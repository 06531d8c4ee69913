// Keeps C's stdio, which `extern c` stubs use, in step with the program. Also
// has the one stub of std/ffi.
#include "../internal.h"

#include <errno.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>

void (*dawn_flush_stubs)(void);
void (*dawn_exit_with_stubs)(int status);

static void flush_stdio(void) { fflush(NULL); }

static void exit_as_c_does(int status) {
#ifdef DAWN_CHECKED
  // To a sanitizer, all that the program still holds would look leaked.
  (void)status;
  flush_stdio();
#else
  exit(status);
#endif
}

unsigned char dawn_x_std_release_pointer(int64_t pointer, int64_t release) {
  if (release != 0)
    ((void (*)(void*))(intptr_t)release)((void*)(intptr_t)pointer);
  return 0;
}

// A stub may print, block or end the program.
void dawn_stub_enter(void) {
  dawn_flush_stubs = flush_stdio;
  dawn_exit_with_stubs = exit_as_c_does;
  dawn_enter_directory();
  dawn_flush();
}

void dawn_stub_leave(void) {
  if (__fpending(stdout) == 0) return;
  dawn_hold_signals();
  int error = fflush(stdout) == 0 ? 0 : errno;
  dawn_release_signals();
  dawn_check_output(error);
}
