// The entries of a wasm module: a command's, or with DAWN_REACTOR a reactor's.
// They take the place of libc's, which would bring malloc for the arguments.
#include "../internal.h"

#ifdef __wasi__
#include <stdlib.h>
#include <unistd.h>
#include <wasi/api.h>

void __wasm_call_ctors(void);  // NOLINT(bugprone-reserved-identifier)
// The emitted `main`, which emit-wasm renames.
int dawn_main(int argc, char** argv);

int dawn_start(int argc, char** argv, void (*entry)(void)) {
  (void)argc;
  (void)argv;
  entry();
  return 0;
}

#ifdef DAWN_REACTOR
__attribute__((export_name("_initialize"))) void dawn_wasm_initialize(void) {
  __wasm_call_ctors();
}

__attribute__((export_name("dawn_turn"))) int dawn_turn(void) {
  dawn_main(0, NULL);
  if (dawn_flush_streams != NULL) dawn_flush_streams();
  if (dawn_flush_stubs != NULL) dawn_flush_stubs();
  // Free lists grow shuffled, and fresh pages keep the next turn's objects in
  // order.
  if (dawn_root == NULL) {
    if (dawn_free_cycles != NULL) dawn_free_cycles();
    dawn_release_pages();
  }
  return 0;
}

dawn_ref dawn_process_arguments(void) { return dawn_string_new(0); }
#else
__attribute__((export_name("_start"))) void dawn_wasm_start(void) {
  __wasm_call_ctors();
  dawn_main(0, NULL);
  if (dawn_flush_streams != NULL) dawn_flush_streams();
  if (dawn_exit_with_stubs != NULL) dawn_exit_with_stubs(0);
}

// A command with stubs exports this, for a host to call after a trap. The trap
// may have been the C stack's end, so it brings a stack of its own.
void dawn_flush_after_trap(void) {
  static _Alignas(16) char stack[1 << 12];
  __asm__ volatile(
      ".globaltype __stack_pointer, i32\n"
      "local.get %0\n"
      "global.set __stack_pointer" ::"r"(stack + sizeof stack));
  if (dawn_flush_stubs != NULL) dawn_flush_stubs();
}

// WASI joins the arguments as std wants them, after the program's name.
dawn_ref dawn_process_arguments(void) {
  size_t count = 0;
  size_t size = 0;
  if (__wasi_args_sizes_get(&count, &size) != 0 || count < 2)
    return dawn_string_new(0);
  uint8_t** starts = dawn_reallocate(NULL, count * sizeof *starts + size);
  uint8_t* text = (uint8_t*)(starts + count);
  dawn_ref joined = __wasi_args_get(starts, text) != 0
                        ? dawn_string_new(0)
                        : dawn_string_of(starts[1], text + size - starts[1]);
  dawn_deallocate(starts);
  return joined;
}
#endif

// WASI has no working directory, so the host names one in PWD.
void dawn_enter_directory(void) {
  static int has_entered;
  const char* directory = has_entered ? NULL : getenv("PWD");
  has_entered = 1;
  if (directory != NULL) chdir(directory);
}
#endif
