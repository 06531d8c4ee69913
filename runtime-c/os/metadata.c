// What the file system keeps about a file, and getting that to the disk.
#include "../internal.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { kSecondInNanoseconds = 1000000000 };

// A time that an Int cannot hold becomes the nearest that it can.
static int64_t nanoseconds_of(struct timespec time) {
  if (time.tv_sec < INT64_MIN / kSecondInNanoseconds) return INT64_MIN;
  if (time.tv_sec > (INT64_MAX - time.tv_nsec) / kSecondInNanoseconds)
    return INT64_MAX;
  return (int64_t)time.tv_sec * kSecondInNanoseconds + time.tv_nsec;
}

static int64_t kind_of_mode(mode_t mode) {
  if (S_ISREG(mode)) return 0;
  if (S_ISDIR(mode)) return 1;
  return S_ISLNK(mode) ? 2 : 3;
}

dawn_ref dawn_file_info(dawn_ref path, uint8_t follow_links) {
  char* name = dawn_name_to_c(path);
  struct stat info;
  int found =
      dawn_record((follow_links ? stat(name, &info) : lstat(name, &info)) == 0);
  dawn_deallocate(name);
  if (!found) return dawn_string_new(0);
  int64_t words[] = {kind_of_mode(info.st_mode), info.st_size,
                     nanoseconds_of(info.st_mtim),
                     nanoseconds_of(info.st_atim)};
  return dawn_string_of(words, sizeof words);
}

uint8_t dawn_file_set_times(dawn_ref path, int64_t modified, int64_t accessed) {
  struct timespec times[] = {
      {accessed / kSecondInNanoseconds, accessed % kSecondInNanoseconds},
      {modified / kSecondInNanoseconds, modified % kSecondInNanoseconds}};
  char* name = dawn_name_to_c(path);
  dawn_record(utimensat(AT_FDCWD, name, times, 0) == 0);
  dawn_deallocate(name);
  return 0;
}

uint8_t dawn_file_sync(dawn_ref path) {
  char* name = dawn_name_to_c(path);
  struct stat info;
  if (dawn_record(stat(name, &info) == 0) &&
      (S_ISREG(info.st_mode) || S_ISDIR(info.st_mode))) {
    int file = open(name, O_RDONLY | O_CLOEXEC);
    dawn_record(file >= 0 && fsync(file) == 0);
    if (file >= 0) close(file);
  }
  dawn_deallocate(name);
  return 0;
}
