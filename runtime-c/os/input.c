// Stdin. It has a buffer of its own, as `console_ready` must look inside.
#include "../internal.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <unistd.h>
#ifdef __wasi__
#include <wasi/api.h>
#endif

#include "streams.h"

static unsigned char input[1 << 16];
static size_t input_next;
static size_t input_size;
// A line ended at a carriage return, so a line feed that follows belongs to it.
static int after_carriage_return;
// The end was read, and no reader has had it yet. A terminal gives it once.
static int is_end_pending;

// False after the time, unless that is negative.
static int await_input(int milliseconds) {
#ifdef __wasi__
  // libc's poll would be much of a small module.
  __wasi_subscription_t wanted[2] = {0};
  wanted[0].u.tag = __WASI_EVENTTYPE_FD_READ;
  wanted[1].u.u.clock.id = __WASI_CLOCKID_MONOTONIC;
  wanted[1].u.u.clock.timeout = (uint64_t)milliseconds * 1000000;
  __wasi_event_t events[2];
  __wasi_size_t count = 0;
  return __wasi_poll_oneoff(wanted, events, milliseconds < 0 ? 1 : 2, &count) ==
             0 &&
         (count == 2 || events[0].type == __WASI_EVENTTYPE_FD_READ);
#else
  struct pollfd readable = {STDIN_FILENO, POLLIN, 0};
  return poll(&readable, 1, milliseconds) > 0;
#endif
}

// Reads once into the empty buffer. False when stdin would have blocked.
static int read_input(void) {
  ssize_t size = read(STDIN_FILENO, input, sizeof input);
  if (size < 0 && errno != EAGAIN && errno != EINTR)
    dawn_fatal_error("cannot read stdin", errno);
  if (size < 0) return 0;
  input_next = 0;
  input_size = size;
  is_end_pending = size == 0;
  return 1;
}

static int has_buffered_input(void) {
  if (after_carriage_return && input_next < input_size) {
    after_carriage_return = 0;
    input_next += input[input_next] == '\n';
  }
  return input_next < input_size;
}

// Waits until there is a byte to take. False at the end.
static int fill_input(void) {
  while (!has_buffered_input()) {
    if (is_end_pending) return is_end_pending = 0;
    // Whoever is to answer must first see the question.
    dawn_flush();
    if (!read_input()) await_input(-1);
  }
  return 1;
}

int64_t dawn_console_read_byte(void) {
  int is_at_hand = input_next < input_size && !after_carriage_return;
  return is_at_hand || fill_input() ? input[input_next++] : -1;
}

dawn_ref dawn_console_read_line(void) {
  int has_line = fill_input();
  dawn_ref line = dawn_string_new(0);
  for (int has_more = has_line; has_more; has_more = fill_input()) {
    size_t end = input_next;
    while (end < input_size && input[end] != '\n' && input[end] != '\r') ++end;
    line = dawn_string_append(line, input + input_next, end - input_next);
    input_next = end;
    if (end == input_size) continue;
    after_carriage_return = input[input_next++] == '\r';
    break;
  }
  errno = EIO;
  dawn_record(has_line);
  return line;
}

dawn_ref dawn_read_rest_of_input(void) {
  dawn_ref rest = dawn_string_new(0);
  for (; fill_input(); input_next = input_size)
    rest =
        dawn_string_append(rest, input + input_next, input_size - input_next);
  return rest;
}

const char* dawn_peek_input(size_t* size) {
  *size = fill_input() ? input_size - input_next : 0;
  return (const char*)input + input_next;
}

void dawn_skip_input(size_t size) { input_next += size; }

uint8_t dawn_console_ready(int64_t timeout_ms) {
  if (timeout_ms < 0) timeout_ms = 0;
  if (timeout_ms > INT_MAX) timeout_ms = INT_MAX;
  // It goes round again when all that came was the rest of a line's end.
  while (!has_buffered_input()) {
    dawn_flush();
    if (is_end_pending || !await_input((int)timeout_ms) || !read_input())
      return 0;
    timeout_ms = 0;
  }
  return 1;
}
