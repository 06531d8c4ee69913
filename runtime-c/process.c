// Arguments, the environment, and child processes.
#include "internal.h"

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

uint8_t dawn_process_exit(int64_t status) {
  dawn_flush();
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
#include <spawn.h>
#include <sys/wait.h>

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

static void redirect(posix_spawn_file_actions_t* actions, int descriptor,
                     dawn_ref path) {
  if (DAWN_LENGTH(path) == 0) return;
  char* name = dawn_name_to_c(path);
  posix_spawn_file_actions_addopen(actions, descriptor, name,
                                   O_WRONLY | O_CREAT | O_TRUNC, 0666);
  dawn_deallocate(name);
}

// Gives 0 or an error number.
static int spawn(pid_t* child, char** argv, dawn_ref out_path,
                 dawn_ref err_path) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  redirect(&actions, STDOUT_FILENO, out_path);
  redirect(&actions, STDERR_FILENO, err_path);

  // This process ignores SIGPIPE, and a child must not inherit that.
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  int error = argv[0] == NULL ? EINVAL
                              : posix_spawnp(child, argv[0], &actions,
                                             &attributes, argv, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

int64_t dawn_process_run(dawn_ref arguments, dawn_ref out_path,
                         dawn_ref err_path) {
  char* joined = dawn_copy_to_c(arguments);
  size_t size = DAWN_LENGTH(arguments);
  char** argv = dawn_reallocate(NULL, (size + 1) * sizeof(char*));
  size_t count = 0;
  for (size_t at = 0; at < size; at += strlen(joined + at) + 1)
    argv[count++] = joined + at;
  argv[count] = NULL;

  dawn_flush();
  pid_t child = 0;
  int status = 0;
  errno = spawn(&child, argv, out_path, err_path);
  if (dawn_record(errno == 0)) {
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  }
  dawn_deallocate(argv);
  dawn_deallocate(joined);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
#endif
