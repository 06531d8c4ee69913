// The standard streams. They have buffers of their own, because a signal
// handler must be able to flush them and `console_ready` to look inside.
#include "internal.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { kBufferBytes = 1 << 16 };

static char output[kBufferBytes];
static size_t output_size;

static unsigned char input[kBufferBytes];
static size_t input_next;
static size_t input_size;
// A line ended at a carriage return, so a line feed that follows belongs to it.
static int after_carriage_return;

// Gives 0, or the error.
static int write_all(int descriptor, const char* bytes, size_t size) {
  while (size > 0) {
    ssize_t written = write(descriptor, bytes, size);
    if (written < 0 && errno == EINTR) continue;
#ifdef __wasi__
    if (written < 0 && errno == EAGAIN) continue;
#else
    if (written < 0 && errno == EAGAIN) {
      struct pollfd writable = {descriptor, POLLOUT, 0};
      poll(&writable, 1, -1);
      continue;
    }
#endif
    if (written < 0) return errno;
    bytes += written;
    size -= written;
  }
  return 0;
}

// A closed pipe does not end a program (spec 11). Other lost output does.
static void write_output(const char* bytes, size_t size) {
  int error = write_all(STDOUT_FILENO, bytes, size);
  if (error == 0 || error == EPIPE || error == ECONNRESET) return;
  output_size = 0;
#ifdef __wasi__
  // The texts of all errors would be much of a small module.
  dawn_fatal("cannot write to stdout");
#else
  char message[128] = "cannot write to stdout: ";
  dawn_fatal(strncat(message, strerror(error), 100));
#endif
}

void dawn_flush(void) {
  write_output(output, output_size);
  output_size = 0;
}

uint8_t dawn_console_flush(void) {
  dawn_flush();
  return 0;
}

void dawn_fatal(const char* message) {
  static const char prefix[] = "fatal: ";
  dawn_flush();
  write_all(STDERR_FILENO, prefix, sizeof prefix - 1);
  write_all(STDERR_FILENO, message, strlen(message));
  write_all(STDERR_FILENO, "\n", 1);
  _exit(1);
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
  const char* bytes = DAWN_ELEMENTS(char, text);
  size_t size = DAWN_LENGTH(text);
  if (to_stderr || output_size + size > kBufferBytes) dawn_flush();
  if (to_stderr) {
    write_all(STDERR_FILENO, bytes, size);
  } else if (size > kBufferBytes || output_is_immediate()) {
    write_output(bytes, size);
  } else {
    memcpy(output + output_size, bytes, size);
    output_size += size;
  }
  return 0;
}

// Whether there is a byte to take. It may wait for one.
static int fill_input(void) {
  if (input_next < input_size) return 1;
  // Whoever is to answer must first see the question.
  dawn_flush();
  ssize_t size;
  do {
    size = read(STDIN_FILENO, input, sizeof input);
  } while (size < 0 && errno == EINTR);
  input_next = 0;
  input_size = size > 0 ? size : 0;
  return size > 0;
}

int64_t dawn_console_read_byte(void) {
  return fill_input() ? input[input_next++] : -1;
}

dawn_ref dawn_console_read_line(void) {
  int64_t byte = dawn_console_read_byte();
  if (after_carriage_return && byte == '\n') byte = dawn_console_read_byte();
  errno = EIO;
  dawn_record(byte >= 0);
  dawn_ref line = dawn_string_new(0);
  for (; byte >= 0 && byte != '\n' && byte != '\r';
       byte = dawn_console_read_byte())
    line = dawn_string_push_byte(line, byte);
  after_carriage_return = byte == '\r';
  return line;
}

uint8_t dawn_console_ready(int64_t timeout_ms) {
  if (input_next < input_size) return 1;
  dawn_flush();
  if (timeout_ms < 0) timeout_ms = 0;
  struct pollfd readable = {STDIN_FILENO, POLLIN, 0};
  return poll(&readable, 1, timeout_ms > INT_MAX ? INT_MAX : (int)timeout_ms) >
             0 &&
         fill_input();
}
