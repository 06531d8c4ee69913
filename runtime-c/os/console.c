// Stdout and stderr. Stdout has a buffer of its own, because a signal handler
// must be able to flush it.
#include "../internal.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

static char output[1 << 16];
static volatile size_t output_size;
static uint8_t is_output_closed;

int dawn_write_all(int descriptor, const char* bytes, size_t size) {
  while (size > 0) {
    ssize_t written = write(descriptor, bytes, size);
    if (written >= 0) {
      bytes += written;
      size -= written;
    } else if (errno == EAGAIN) {
#ifndef __wasi__
      struct pollfd writable = {descriptor, POLLOUT, 0};
      poll(&writable, 1, -1);
#endif
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

// A closed pipe does not end a program (spec 11). Other lost output does.
void dawn_check_output(int error) {
  if (error == EPIPE || error == ECONNRESET) {
    is_output_closed = 1;
  } else if (error != 0) {
    dawn_fatal_error("cannot write to stdout", error);
  }
}

uint8_t dawn_console_is_closed(void) { return is_output_closed; }

// Leaves the buffer empty, which it is already unless these are its bytes.
static void write_output(const char* bytes, size_t size) {
  dawn_hold_signals();
  int error = dawn_write_all(STDOUT_FILENO, bytes, size);
  output_size = 0;
  dawn_release_signals();
  dawn_check_output(error);
}

int dawn_has_pending_output(void) { return output_size > 0; }

void dawn_flush(void) {
#ifndef __wasi__
  if (output_size > 0) write_output(output, output_size);
#endif
}

uint8_t dawn_console_flush(void) {
#ifdef __wasi__
  // A host that buffers takes this for the request.
  if (write(STDOUT_FILENO, "", 0) < 0 && errno == EPIPE) is_output_closed = 1;
#endif
  dawn_flush();
  return 0;
}

void dawn_fatal(const char* message) {
  static const char prefix[] = "fatal: ";
  dawn_give_up_piece();
  dawn_flush();
  if (dawn_flush_stubs != NULL) dawn_flush_stubs();
  dawn_write_all(STDERR_FILENO, prefix, sizeof prefix - 1);
  dawn_write_all(STDERR_FILENO, message, strlen(message));
  dawn_write_all(STDERR_FILENO, "\n", 1);
  _exit(1);
}

void dawn_fatal_error(const char* message, int error) {
#ifdef __wasi__
  // The texts of all errors would be much of a small module.
  dawn_fatal(message);
#else
  char text[160] = "";
  strncat(text, message, 50);
  strncat(text, ": ", 3);
  dawn_fatal(strncat(text, strerror(error), 100));
#endif
}

// A wasm engine that runs out of stack ends the program with no chance to
// flush.
static int output_is_immediate(void) {
#ifdef __wasi__
  return 1;
#else
  static int answer = -1;
  if (answer < 0) answer = isatty(STDOUT_FILENO);
  return answer;
#endif
}

uint8_t dawn_console_write(uint8_t to_stderr, dawn_ref text) {
  if (dawn_defer_output(text)) return 0;
  const char* bytes = DAWN_ELEMENTS(char, text);
  size_t size = DAWN_LENGTH(text);
  if (to_stderr || output_size + size > sizeof output) dawn_flush();
  if (to_stderr) {
    dawn_write_all(STDERR_FILENO, bytes, size);
  } else if (size > sizeof output || output_is_immediate()) {
    write_output(bytes, size);
  } else {
    memcpy(output + output_size, bytes, size);
    // A signal handler must not see the size before the bytes.
    __asm__ volatile("" ::: "memory");
    output_size += size;
  }
  return 0;
}
