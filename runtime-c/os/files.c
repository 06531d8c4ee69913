// The file system, and the status that io primitives leave.
#include "../internal.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int io_status;

int dawn_record(int succeeded) {
  io_status = succeeded ? 0 : errno;
  return succeeded;
}

int64_t dawn_io_status(void) { return io_status; }

dawn_ref dawn_io_status_text(int64_t status) {
#ifdef __wasi__
  // Where wasi-libc's words are not those of the other backends.
  if (status == ECHILD) return dawn_string_of_c("no processes on wasi");
  if (status == ENAMETOOLONG) return dawn_string_of_c("File name too long");
  if (status == EXDEV) return dawn_string_of_c("Invalid cross-device link");
  if (status == ESPIPE) return dawn_string_of_c("Illegal seek");
  if (status == EIO) return dawn_string_of_c("Input/output error");
  if (status == EBUSY) return dawn_string_of_c("Device or resource busy");
  if (status == EMFILE) return dawn_string_of_c("Too many open files");
  if (status == EDQUOT) return dawn_string_of_c("Disk quota exceeded");
  if (status == ELOOP)
    return dawn_string_of_c("Too many levels of symbolic links");
#endif
  return dawn_string_of_c(strerror((int)status));
}

uint8_t dawn_io_status_is_missing(int64_t status) { return status == ENOENT; }

int64_t dawn_file_kind(dawn_ref path, uint8_t follow_links) {
  char* name = dawn_name_to_c(path);
  struct stat info;
  int failed = follow_links ? stat(name, &info) : lstat(name, &info);
  dawn_deallocate(name);
  if (failed) return 0;
  if (S_ISDIR(info.st_mode)) return 1;
  return S_ISLNK(info.st_mode) ? 2 : 3;
}

int dawn_linked_stream(const char* name, int first, int last) {
  struct stat target;
  if (lstat(name, &target) != 0 || !S_ISLNK(target.st_mode) ||
      stat(name, &target) != 0)
    return -1;
  for (int stream = first; stream <= last; ++stream) {
    struct stat info;
    if (fstat(stream, &info) == 0 && info.st_dev == target.st_dev &&
        info.st_ino == target.st_ino)
      return stream;
  }
  return -1;
}

// At most `most` bytes from `offset`, or with -1 from where the file starts.
static dawn_ref read_from(const char* name, int64_t offset, int64_t most) {
  dawn_ref content = dawn_string_new(0);
  int file = open(name, O_RDONLY | O_CLOEXEC);
  if (!dawn_record(file >= 0)) return content;
  char piece[1 << 14];
  while (DAWN_LENGTH(content) < most) {
    int64_t rest = most - DAWN_LENGTH(content);
    size_t room = rest < (int64_t)sizeof piece ? (size_t)rest : sizeof piece;
    ssize_t size =
        offset < 0 ? read(file, piece, room)
                   : pread(file, piece, room, offset + DAWN_LENGTH(content));
    if (size < 0 && errno == EINTR) continue;
    if (!dawn_record(size >= 0) || size == 0) break;
    content = dawn_string_append(content, piece, size);
  }
  close(file);
  return content;
}

// The type bits of what `name` leads to, or 0.
static mode_t type_of_file(const char* name) {
  struct stat info;
  return stat(name, &info) == 0 ? info.st_mode & S_IFMT : 0;
}

static dawn_ref failed_read(int error) {
  io_status = error;
  return dawn_string_new(0);
}

dawn_ref dawn_file_read_range(dawn_ref path, int64_t offset, int64_t most) {
  char* name = dawn_name_to_c(path);
  mode_t type = type_of_file(name);
  if (most > INT64_MAX - offset) most = INT64_MAX - offset;
  // Only to open a pipe would wait for its writer, and then cut it off.
  dawn_ref content = S_ISFIFO(type) || S_ISSOCK(type) ? failed_read(ESPIPE)
                     : S_ISDIR(type)                  ? failed_read(EISDIR)
                                     : read_from(name, offset, most);
  dawn_deallocate(name);
  return content;
}

dawn_ref dawn_file_read(dawn_ref path) {
  char* name = dawn_name_to_c(path);
  mode_t type = type_of_file(name);
  dawn_ref content;
  if (S_ISDIR(type)) {
    // WASI has another error for this.
    content = failed_read(EISDIR);
  } else if (!S_ISREG(type) &&
             dawn_linked_stream(name, STDIN_FILENO, STDIN_FILENO) >= 0) {
    content = dawn_read_rest_of_input();
    io_status = 0;
  } else {
    content = read_from(name, -1, INT64_MAX);
  }
  dawn_deallocate(name);
  return content;
}

static uint8_t write_to(dawn_ref path, dawn_ref content, int flags) {
  char* name = dawn_name_to_c(path);
  int stream = dawn_linked_stream(name, STDOUT_FILENO, STDERR_FILENO);
  int file = stream >= 0
                 ? stream
                 : open(name, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
  dawn_record(file >= 0);
  dawn_deallocate(name);
  if (stream >= 0) {
    dawn_console_write(stream == STDERR_FILENO, content);
    dawn_console_flush();
  } else if (file >= 0) {
    io_status = dawn_write_all(file, DAWN_ELEMENTS(char, content),
                               DAWN_LENGTH(content));
    if (close(file) != 0) dawn_record(0);
  }
  return 0;
}

uint8_t dawn_file_write(dawn_ref path, dawn_ref content) {
  return write_to(path, content, O_TRUNC);
}

uint8_t dawn_file_append(dawn_ref path, dawn_ref content) {
  return write_to(path, content, O_APPEND);
}

int64_t dawn_file_size(dawn_ref path) {
  char* name = dawn_name_to_c(path);
  struct stat info;
  int found = dawn_record(stat(name, &info) == 0);
  dawn_deallocate(name);
  return found && S_ISREG(info.st_mode) ? info.st_size : -1;
}

uint8_t dawn_file_make_directory(dawn_ref path) {
  char* name = dawn_name_to_c(path);
  dawn_record(mkdir(name, 0777) == 0);
  dawn_deallocate(name);
  return 0;
}

uint8_t dawn_file_delete(dawn_ref path) {
  char* name = dawn_name_to_c(path);
  dawn_record(remove(name) == 0);
  dawn_deallocate(name);
  return 0;
}

static uint8_t on_two_paths(int (*operation)(const char*, const char*),
                            dawn_ref from, dawn_ref to) {
  char* from_name = dawn_name_to_c(from);
  char* to_name = dawn_name_to_c(to);
  dawn_record(operation(from_name, to_name) == 0);
  dawn_deallocate(from_name);
  dawn_deallocate(to_name);
  return 0;
}

uint8_t dawn_file_rename(dawn_ref from, dawn_ref to) {
  return on_two_paths(rename, from, to);
}

dawn_ref dawn_file_list(dawn_ref path) {
  dawn_ref names = dawn_string_new(0);
  char* name = dawn_name_to_c(path);
  DIR* directory = opendir(name);
  dawn_record(directory != NULL);
  dawn_deallocate(name);
  if (directory == NULL) return names;
  for (;;) {
    // Only errno tells a failure from the end.
    errno = 0;
    struct dirent* entry = readdir(directory);
    if (!dawn_record(entry != NULL)) break;
    if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
      continue;
    names = dawn_string_append(names, entry->d_name, strlen(entry->d_name) + 1);
  }
  closedir(directory);
  return names;
}

// What WASI does not have (spec 12.5).
#ifdef __wasi__
static dawn_ref unsupported(void) {
  io_status = ENOTSUP;
  return dawn_string_new(0);
}

int64_t dawn_file_space(dawn_ref path, uint8_t is_total) {
  io_status = ENOTSUP;
  return 0;
}

dawn_ref dawn_file_make_temporary(dawn_ref prefix, uint8_t is_directory) {
  return unsupported();
}

static int copy_mode(const char* from, const char* to) {
  struct stat info;
  if (stat(from, &info) == 0 && stat(to, &info) == 0) errno = ENOTSUP;
  return -1;
}

dawn_ref dawn_file_real_path(dawn_ref path) { return unsupported(); }
#else
#include <sys/statvfs.h>

int64_t dawn_file_space(dawn_ref path, uint8_t is_total) {
  char* name = dawn_name_to_c(path);
  struct statvfs info;
  int found = dawn_record(statvfs(name, &info) == 0);
  dawn_deallocate(name);
  return found ? (int64_t)((is_total ? info.f_blocks : info.f_bavail) *
                           info.f_frsize)
               : 0;
}

dawn_ref dawn_file_make_temporary(dawn_ref prefix, uint8_t is_directory) {
  dawn_dup(prefix);
  dawn_ref pattern = dawn_string_append(prefix, "XXXXXX", 6);
  char* name = dawn_name_to_c(pattern);
  dawn_drop(pattern);
  if (is_directory) {
    dawn_record(mkdtemp(name) != NULL);
  } else {
    int descriptor = mkstemp(name);
    if (dawn_record(descriptor >= 0)) close(descriptor);
  }
  dawn_ref path = dawn_string_of_c(name);
  dawn_deallocate(name);
  return path;
}

static int copy_mode(const char* from, const char* to) {
  struct stat info;
  return stat(from, &info) != 0 ? -1 : chmod(to, info.st_mode & 07777);
}

dawn_ref dawn_file_real_path(dawn_ref path) {
  char* name = dawn_name_to_c(path);
  char* real = realpath(name, NULL);
  dawn_record(real != NULL);
  dawn_ref result = dawn_string_of_c(real);
  free(real);
  dawn_deallocate(name);
  return result;
}
#endif

uint8_t dawn_file_copy_permissions(dawn_ref from, dawn_ref to) {
  return on_two_paths(copy_mode, from, to);
}
