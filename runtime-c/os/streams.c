// Open files and their buffers.
#include "../internal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "streams.h"

enum { kStreamBufferBytes = 1 << 16, kStandardStreams = 3 };
// An id has a descriptor in its low bits, and a serial number above them.
enum { kDescriptorBits = 24 };
enum { kModeRead, kModeWrite, kModeAppend, kModeCreateNew, kModeUpdate };

typedef struct {
  int64_t id;
  int descriptor;
  // The standard stream that it stands for, whose buffer it uses, or -1.
  int standard;
  int is_regular;
  int is_pipe;
  // The error of the first write that failed.
  int failure;
  int64_t lines;
  // The buffer has either bytes to read, from `next` to `end`, or `pending`
  // bytes to write.
  size_t next;
  size_t end;
  size_t pending;
  char* buffer;
  char* name;
} open_stream;

static open_stream standard_streams[kStandardStreams] = {
    {.id = 0, .descriptor = 0, .standard = 0},
    {.id = 1, .descriptor = 1, .standard = 1},
    {.id = 2, .descriptor = 2, .standard = 2}};
// Indexed by descriptor.
static open_stream** open_streams;
static size_t stream_slots;
static int64_t streams_opened;

static int set_status(int error) {
  errno = error;
  return dawn_record(error == 0);
}

// Sets the status, and gives null unless the stream is open.
static open_stream* stream_at(int64_t id) {
  size_t slot = (size_t)(id & ((1 << kDescriptorBits) - 1));
  open_stream* found = slot < stream_slots ? open_streams[slot] : NULL;
  if (id >= 0 && id < kStandardStreams) found = &standard_streams[id];
  return set_status(found != NULL && found->id == id ? 0 : EBADF) ? found
                                                                  : NULL;
}

int dawn_descriptor_of(int64_t id) {
  open_stream* stream = stream_at(id);
  if (stream == NULL) return -1;
  return stream->standard >= 0 ? stream->standard : stream->descriptor;
}

int dawn_has_read_ahead(int64_t id) {
  open_stream* stream = stream_at(id);
  return stream != NULL && stream->end > 0;
}

// ---- Writing

static int standard_failure(const open_stream* stream) {
  return stream->standard == STDOUT_FILENO && dawn_console_is_closed() ? EPIPE
                                                                       : 0;
}

// Gives the stream's failure.
static int write_pending(open_stream* stream) {
  if (stream->standard >= 0) {
    dawn_console_flush();
    return standard_failure(stream);
  }
  if (stream->pending > 0 && stream->failure == 0)
    stream->failure =
        dawn_write_all(stream->descriptor, stream->buffer, stream->pending);
  stream->pending = 0;
  return stream->failure;
}

void dawn_flush_before_waiting(void) {
  dawn_flush();
  for (size_t slot = 0; slot < stream_slots; ++slot) {
    if (open_streams[slot] != NULL && open_streams[slot]->is_pipe)
      write_pending(open_streams[slot]);
  }
}

// Nothing is left to hear of a failure now, so it ends the program.
static void flush_at_end(void) {
  const open_stream* failed = NULL;
  for (size_t slot = 0; slot < stream_slots; ++slot) {
    open_stream* stream = open_streams[slot];
    if (stream == NULL || stream->pending == 0) continue;
    if (write_pending(stream) != 0 && stream->failure != EPIPE) failed = stream;
  }
  if (failed == NULL) return;
  dawn_ref message = dawn_string_of_c("cannot write to ");
  message = dawn_string_append(message, failed->name, strlen(failed->name));
  message = dawn_string_append(message, ": ", 2);
  message = dawn_string_concat(message, dawn_io_status_text(failed->failure));
  dawn_fatal(dawn_copy_to_c(message));
}

// Gives back what was read ahead, so that a write lands where reading stopped.
static int unread(open_stream* stream) {
  off_t ahead = (off_t)(stream->end - stream->next);
  if (ahead > 0 && lseek(stream->descriptor, -ahead, SEEK_CUR) < 0)
    return errno;
  stream->next = stream->end = 0;
  return 0;
}

// The content goes out in one piece, so that appends do not mix.
static int write_buffered(open_stream* stream, const char* bytes, size_t size) {
  int error = stream->end > 0 ? unread(stream) : 0;
  if (error != 0) return error;
  if (size > kStreamBufferBytes - stream->pending) write_pending(stream);
  if (stream->failure != 0) return stream->failure;
  if (size > kStreamBufferBytes)
    return stream->failure = dawn_write_all(stream->descriptor, bytes, size);
  dawn_copy_bytes(stream->buffer + stream->pending, bytes, size);
  stream->pending += size;
  return 0;
}

uint8_t dawn_stream_write(int64_t id, dawn_ref content) {
  open_stream* stream = stream_at(id);
  if (stream == NULL) return 0;
  if (stream->standard >= 0) {
    dawn_console_write(stream->standard == STDERR_FILENO, content);
    set_status(standard_failure(stream));
  } else {
    set_status(write_buffered(stream, DAWN_ELEMENTS(char, content),
                              DAWN_LENGTH(content)));
  }
  return 0;
}

uint8_t dawn_stream_flush(int64_t id) {
  open_stream* stream = stream_at(id);
  if (stream != NULL) set_status(write_pending(stream));
  return 0;
}

uint8_t dawn_stream_sync(int64_t id) {
  open_stream* stream = stream_at(id);
  if (stream == NULL || !set_status(write_pending(stream))) return 0;
  // The system reports a lost write once, and a second try would succeed.
  if (stream->is_regular && !dawn_record(fsync(stream->descriptor) == 0))
    stream->failure = errno;
  return 0;
}

// ---- Reading

// Sets the status. It gives 0 at the end and after a failure.
static size_t read_once(open_stream* stream, char* room, size_t most) {
  if (!stream->is_regular) dawn_flush_before_waiting();
  if (!set_status(write_pending(stream))) return 0;
  ssize_t size = 0;
  do {
    size = read(stream->descriptor, room, most);
  } while (size < 0 && errno == EINTR);
  return dawn_record(size >= 0) ? (size_t)size : 0;
}

// Up to `most` of the next bytes. There are none at the end or after a failure.
static const char* peek(open_stream* stream, int64_t most, size_t* size) {
  const char* bytes = NULL;
  if (stream->standard >= 0) {
    bytes = dawn_peek_input(size);
  } else {
    if (stream->next == stream->end) {
      stream->next = 0;
      stream->end = read_once(stream, stream->buffer, kStreamBufferBytes);
    }
    bytes = stream->buffer + stream->next;
    *size = stream->end - stream->next;
  }
  if ((int64_t)*size > most) *size = (size_t)most;
  return bytes;
}

static void skip(open_stream* stream, size_t size) {
  if (stream->standard >= 0) {
    dawn_skip_input(size);
  } else {
    stream->next += size;
  }
}

dawn_ref dawn_stream_read(int64_t id, int64_t most) {
  open_stream* stream = stream_at(id);
  if (stream == NULL) return dawn_string_new(0);
  size_t size = 0;
  if (stream->is_regular && stream->next == stream->end &&
      most >= kStreamBufferBytes) {
    // A whole chunk need not pass through the buffer.
    dawn_ref chunk = dawn_string_new(kStreamBufferBytes);
    size = read_once(stream, DAWN_ELEMENTS(char, chunk), kStreamBufferBytes);
    DAWN_LENGTH(chunk) = (int64_t)size;
    if (size == kStreamBufferBytes) return chunk;
    dawn_ref fitted = dawn_string_of(DAWN_ELEMENTS(char, chunk), size);
    dawn_drop(chunk);
    return fitted;
  }
  const char* bytes = peek(stream, most, &size);
  skip(stream, size);
  return dawn_string_of(bytes, size);
}

dawn_ref dawn_stream_read_line(int64_t id, int64_t most) {
  open_stream* stream = stream_at(id);
  if (stream == NULL) return dawn_string_new(0);
  for (dawn_ref line = NULL;;) {
    size_t size = 0;
    const char* bytes = peek(stream, most, &size);
    const char* end = memchr(bytes, '\n', size);
    if (end != NULL) size = end + 1 - bytes;
    line = line == NULL ? dawn_string_of(bytes, size)
                        : dawn_string_append(line, bytes, size);
    skip(stream, size);
    most -= (int64_t)size;
    stream->lines += end != NULL;
    if (end != NULL || size == 0 || most == 0) return line;
  }
}

int64_t dawn_stream_line_number(int64_t id) {
  open_stream* stream = stream_at(id);
  return stream == NULL ? 0 : stream->lines + 1;
}

int64_t dawn_stream_seek(int64_t id, int64_t offset, int64_t origin) {
  open_stream* stream = stream_at(id);
  if (stream == NULL || !set_status(stream->standard >= 0 ? ESPIPE : 0))
    return 0;
  int64_t here = lseek(stream->descriptor, 0, SEEK_CUR);
  if (!dawn_record(here >= 0)) return 0;
  here += (int64_t)stream->pending - (int64_t)(stream->end - stream->next);
  if (origin == 1 && offset == 0) return here;

  struct stat info;
  if (!set_status(write_pending(stream)) ||
      !dawn_record(fstat(stream->descriptor, &info) == 0))
    return 0;
  int64_t bases[] = {0, here, info.st_size};
  // No base is negative, so a sum that is too large wraps below zero.
  int64_t target = dawn_int_add(bases[origin], offset);
  if (target < 0) return set_status(EINVAL);
  if (!dawn_record(lseek(stream->descriptor, target, SEEK_SET) >= 0)) return 0;
  stream->next = stream->end = 0;
  stream->lines = 0;
  return target;
}

// ---- Opening and closing

// Where a standard stream is closed, a new file gets its number, and would get
// what is printed. Gives -1 after a failure.
static int above_standard_streams(int descriptor) {
#ifndef __wasi__
  if (descriptor >= 0 && descriptor < kStandardStreams) {
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, kStandardStreams);
    close(descriptor);
    return copy;
  }
#endif
  return descriptor;
}

// Takes over the descriptor, which may be a failed call's. Sets the status.
static open_stream* adopt(int descriptor, dawn_ref name) {
  descriptor = above_standard_streams(descriptor);
  if (!dawn_record(descriptor >= 0)) return NULL;
  struct stat info;
  if (!dawn_record(fstat(descriptor, &info) == 0) ||
      !set_status(S_ISDIR(info.st_mode) ? EISDIR : 0) ||
      !set_status(descriptor >> kDescriptorBits != 0 ? EMFILE : 0)) {
    close(descriptor);
    return NULL;
  }
  if ((size_t)descriptor >= stream_slots) {
    size_t slots = 2 * (size_t)descriptor;
    open_streams = dawn_reallocate(open_streams, slots * sizeof(open_stream*));
    while (stream_slots < slots) open_streams[stream_slots++] = NULL;
  }
#ifndef __wasi__
  if (dawn_flush_streams == NULL) atexit(flush_at_end);
#endif
  dawn_flush_streams = flush_at_end;
  open_stream* stream = dawn_reallocate(NULL, sizeof *stream);
  *stream =
      (open_stream){.id = ++streams_opened << kDescriptorBits | descriptor,
                    .descriptor = descriptor,
                    .standard = -1,
                    .is_regular = S_ISREG(info.st_mode),
                    .buffer = dawn_reallocate(NULL, kStreamBufferBytes),
                    .name = dawn_copy_to_c(name)};
  return open_streams[descriptor] = stream;
}

int64_t dawn_adopt_pipe(int descriptor, dawn_ref name) {
  open_stream* stream = adopt(descriptor, name);
  if (stream == NULL) return -1;
  stream->is_pipe = 1;
  return stream->id;
}

// The standard stream that is to serve in the file's place, or -1.
static int standard_stream_for(const char* name, int64_t mode) {
  struct stat info;
  if (mode == kModeWrite || mode == kModeAppend)
    return dawn_linked_stream(name, STDOUT_FILENO, STDERR_FILENO);
  if (mode != kModeRead || stat(name, &info) != 0 || S_ISREG(info.st_mode) ||
      S_ISDIR(info.st_mode))
    return -1;
  return dawn_linked_stream(name, STDIN_FILENO, STDIN_FILENO);
}

int64_t dawn_stream_open(dawn_ref path, int64_t mode) {
  static const int kFlags[] = {[kModeRead] = O_RDONLY,
                               [kModeWrite] = O_WRONLY | O_CREAT | O_TRUNC,
                               [kModeAppend] = O_WRONLY | O_CREAT | O_APPEND,
                               [kModeCreateNew] = O_WRONLY | O_CREAT | O_EXCL,
                               [kModeUpdate] = O_RDWR};
  char* name = dawn_name_to_c(path);
  int standard = standard_stream_for(name, mode);
  // One that stands for another needs a descriptor only for its id.
  open_stream* stream =
      adopt(standard >= 0 ? open("/dev/null", O_RDONLY | O_CLOEXEC)
                          : open(name, kFlags[mode] | O_CLOEXEC, 0666),
            path);
  dawn_deallocate(name);
  if (stream == NULL) return -1;
  stream->standard = standard;
  return stream->id;
}

uint8_t dawn_stream_close(int64_t id) {
  open_stream* stream = stream_at(id);
  if (stream == NULL) return 0;
  int error = stream->standard == STDIN_FILENO ? 0 : write_pending(stream);
  if (id >= kStandardStreams) {
    if (close(stream->descriptor) != 0 && error == 0 && errno != EINTR)
      error = errno;
    open_streams[stream->descriptor] = NULL;
    dawn_deallocate(stream->buffer);
    dawn_deallocate(stream->name);
    dawn_deallocate(stream);
  }
  set_status(error);
  return 0;
}
