// Pipes to children, and serving three of them at once.
#include "../internal.h"

#ifndef __wasi__
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <unistd.h>

#include "streams.h"

dawn_ref dawn_child_pipe(dawn_ref name) {
  int ends[2];
  if (!dawn_record(pipe2(ends, O_CLOEXEC) == 0)) return dawn_string_new(0);
  int64_t ids[] = {dawn_adopt_pipe(ends[0], name), -1};
  if (ids[0] < 0) {
    close(ends[1]);
  } else if ((ids[1] = dawn_adopt_pipe(ends[1], name)) < 0) {
    int error = (int)dawn_io_status();
    dawn_stream_close(ids[0]);
    errno = error;
    dawn_record(0);
  }
  return dawn_string_of(ids, sizeof ids);
}

int64_t dawn_child_await_pipes(int64_t in, int64_t out, int64_t err,
                               int64_t timeout_ms) {
  struct pollfd wanted[] = {{dawn_descriptor_of(in), POLLOUT, 0},
                            {dawn_descriptor_of(out), POLLIN, 0},
                            {dawn_descriptor_of(err), POLLIN, 0}};
  int milliseconds = timeout_ms > INT_MAX ? INT_MAX : (int)timeout_ms;
  dawn_record(poll(wanted, 3, timeout_ms < 0 ? -1 : milliseconds) >= 0 ||
              errno == EINTR);
  return (wanted[0].revents != 0) | (wanted[1].revents != 0) << 1 |
         (wanted[2].revents != 0) << 2;
}

int64_t dawn_child_offer(int64_t in, dawn_ref content, int64_t from) {
  int descriptor = dawn_descriptor_of(in);
  if (!dawn_record(fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0)) return 0;
  ssize_t size = write(descriptor, DAWN_ELEMENTS(char, content) + from,
                       DAWN_LENGTH(content) - from);
  dawn_record(size >= 0 || errno == EAGAIN || errno == EINTR);
  return size < 0 ? 0 : size;
}
#endif
