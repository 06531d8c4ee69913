// Arguments, the environment, and child processes.
#include "../internal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

dawn_ref dawn_process_directory(void) {
  dawn_enter_directory();
  char* directory = getcwd(NULL, 0);
  dawn_record(directory != NULL);
  dawn_ref result = dawn_string_of_c(directory);
  free(directory);
  return result;
}

dawn_ref dawn_process_variable(dawn_ref name) {
  char* key = dawn_copy_to_c(name);
  const char* value =
      strcspn(key, "=") == (size_t)DAWN_LENGTH(name) ? getenv(key) : NULL;
  dawn_deallocate(key);
  errno = ENOENT;
  dawn_record(value != NULL);
  return dawn_string_of_c(value);
}

void (*dawn_flush_streams)(void);

uint8_t dawn_process_exit(int64_t status) {
  if (dawn_flush_streams != NULL) dawn_flush_streams();
  dawn_flush();
  if (dawn_exit_with_stubs != NULL) dawn_exit_with_stubs((int)(status & 0xff));
  _exit((int)(status & 0xff));
}

#ifdef __wasi__
int64_t dawn_process_run(dawn_ref arguments, dawn_ref out_path,
                         dawn_ref err_path) {
  errno = ECHILD;
  return dawn_record(0);
}
#else
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "children.h"

static int argument_count;
static char** argument_values;

void dawn_set_arguments(int count, char** arguments) {
  argument_count = count;
  argument_values = arguments;
}

dawn_ref dawn_process_arguments(void) {
  dawn_ref joined = dawn_string_new(0);
  for (int i = 0; i < argument_count; ++i)
    joined = dawn_string_append(joined, argument_values[i],
                                strlen(argument_values[i]) + 1);
  return joined;
}

// A descriptor above the standard ones for a child's `stream`, or -1.
static int open_for_child(dawn_ref path, int stream) {
  char* name = dawn_name_to_c(path);
  int linked = dawn_linked_stream(name, stream, stream);
  if (linked < 0)
    linked = dawn_linked_stream(name, STDOUT_FILENO, STDERR_FILENO);
  int file = linked >= 0
                 ? linked
                 : open(name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  int copy = file < 0 ? -1 : fcntl(file, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  dawn_record(copy >= 0);
  if (linked < 0 && file >= 0) close(file);
  dawn_deallocate(name);
  return copy;
}

static int is_same_file(int a, int b) {
  struct stat first;
  struct stat second;
  return a >= 0 && b >= 0 && fstat(a, &first) == 0 && fstat(b, &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static int run_to_end(char** argv, int out, int err) {
  // While SIGCHLD is ignored, the system keeps no child's status.
  struct sigaction by_default = {.sa_flags = 0};
  by_default.sa_handler = SIG_DFL;
  struct sigaction before;
  sigaction(SIGCHLD, &by_default, &before);
  pid_t child = 0;
  int status = 0;
  // With a position each, two streams in one file would write over each other.
  int streams[] = {-1, out, is_same_file(out, err) ? out : err};
  errno = dawn_spawn(&child, argv, environ, NULL, streams);
  if (dawn_record(errno == 0)) {
    while (!dawn_record(waitpid(child, &status, 0) == child) && errno == EINTR)
      continue;
  }
  sigaction(SIGCHLD, &before, NULL);
  return dawn_exit_status_of(status);
}

int64_t dawn_process_run(dawn_ref arguments, dawn_ref out_path,
                         dawn_ref err_path) {
  char** argv = dawn_names_to_c(arguments);
  dawn_flush();
  dawn_ref paths[] = {out_path, err_path};
  int files[] = {-1, -1};
  int result = 0;
  for (int i = 0; i < 2 && result == 0; ++i) {
    if (DAWN_LENGTH(paths[i]) == 0) continue;
    files[i] = open_for_child(paths[i], STDOUT_FILENO + i);
    if (files[i] < 0) result = i + 1;
  }
  if (result == 0) result = run_to_end(argv, files[0], files[1]);
  for (int i = 0; i < 2; ++i) {
    if (files[i] >= 0) close(files[i]);
  }
  dawn_deallocate(argv);
  return result;
}
#endif
