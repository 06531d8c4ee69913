// The file system, and the status that io primitives leave.
#include "internal.h"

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

static FILE* open_file(dawn_ref path, const char* mode) {
  char* name = dawn_name_to_c(path);
  FILE* file = fopen(name, mode);
  dawn_record(file != NULL);
  dawn_deallocate(name);
  return file;
}

dawn_ref dawn_file_read_range(dawn_ref path, int64_t offset, int64_t most) {
  dawn_ref content = dawn_string_new(0);
  FILE* file = open_file(path, "rb");
  if (file == NULL) return content;
  // An offset that the file system cannot reach is past the end too.
  if (offset > 0 && fseeko(file, offset, SEEK_SET) != 0) most = 0;
  char piece[1 << 14];
  for (size_t size = 1; most > 0 && size > 0; most -= (int64_t)size) {
    size =
        fread(piece, 1,
              most < (int64_t)sizeof piece ? (size_t)most : sizeof piece, file);
    content = dawn_string_append(content, piece, size);
  }
  // WASI has another error for this.
  if (!dawn_record(!ferror(file)) && dawn_file_kind(path, 1) == 1)
    io_status = EISDIR;
  fclose(file);
  return content;
}

dawn_ref dawn_file_read(dawn_ref path) {
  return dawn_file_read_range(path, 0, INT64_MAX);
}

uint8_t dawn_file_append(dawn_ref path, dawn_ref content) {
  char* name = dawn_name_to_c(path);
  int file = open(name, O_WRONLY | O_APPEND | O_CREAT, 0666);
  dawn_record(file >= 0);
  dawn_deallocate(name);
  if (file < 0) return 0;
  for (int64_t done = 0; done < DAWN_LENGTH(content);) {
    ssize_t size = write(file, DAWN_ELEMENTS(char, content) + done,
                         DAWN_LENGTH(content) - done);
    if (!dawn_record(size >= 0)) break;
    done += size;
  }
  if (close(file) != 0) dawn_record(0);
  return 0;
}

int64_t dawn_file_size(dawn_ref path) {
  char* name = dawn_name_to_c(path);
  struct stat info;
  int found = dawn_record(stat(name, &info) == 0);
  dawn_deallocate(name);
  return found && S_ISREG(info.st_mode) ? info.st_size : -1;
}

uint8_t dawn_file_write(dawn_ref path, dawn_ref content) {
  FILE* file = open_file(path, "wb");
  if (file == NULL) return 0;
  size_t size = DAWN_LENGTH(content);
  dawn_record(fwrite(DAWN_ELEMENTS(char, content), 1, size, file) == size);
  if (fclose(file) != 0) dawn_record(0);
  return 0;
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
  for (struct dirent* entry; (entry = readdir(directory)) != NULL;) {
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
  return lstat(from, &info);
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
  return lstat(from, &info) != 0 ? -1 : chmod(to, info.st_mode & 07777);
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
