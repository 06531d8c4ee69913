// Child processes that run beside the program.
#include "../internal.h"

#ifndef __wasi__
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "children.h"
#include "streams.h"

enum { kShortestPauseNs = 50000, kLongestPauseNs = 5000000 };

typedef struct child_process {
  int64_t id;
  pid_t pid;
  // -1 until it has been waited for. From then on the pid may be another's.
  int status;
  struct child_process* older;
} child_process;

static child_process* newest_child;
static int64_t children_started;

char** dawn_names_to_c(dawn_ref names) {
  size_t size = DAWN_LENGTH(names);
  size_t count = 0;
  for (size_t at = 0; at < size; ++at)
    count += DAWN_ELEMENTS(char, names)[at] == '\0';
  char** list = dawn_reallocate(NULL, (count + 1) * sizeof(char*) + size);
  char* text = memcpy(list + count + 1, DAWN_ELEMENTS(char, names), size);
  for (size_t i = 0; i < count; ++i, text += strlen(text) + 1) list[i] = text;
  list[count] = NULL;
  return list;
}

static size_t count_names(char** names) {
  size_t count = 0;
  while (names[count] != NULL) ++count;
  return count;
}

int dawn_spawn(pid_t* child, char** argv, char** variables,
               const char* directory, const int streams[3]) {
  if (argv[0] == NULL) return EINVAL;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) {
    if (streams[i] >= 0)
      posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  }
  if (directory != NULL)
    posix_spawn_file_actions_addchdir_np(&actions, directory);

  // This process ignores SIGPIPE, and a child must not inherit that.
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  int error =
      posix_spawnp(child, argv[0], &actions, &attributes, argv, variables);
  if (error == ENOEXEC) {
    // A script with no `#!` line is the shell's, as it is to execvp and Java.
    size_t size = (count_names(argv) + 1) * sizeof(char*);
    char* shell[] = {"/bin/sh", "-c", "exec \"$0\" \"$@\""};
    char** words = dawn_reallocate(NULL, sizeof shell + size);
    memcpy(words, shell, sizeof shell);
    memcpy(words + sizeof shell / sizeof *shell, argv, size);
    error =
        posix_spawn(child, words[0], &actions, &attributes, words, variables);
    dawn_deallocate(words);
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

int dawn_exit_status_of(int status) {
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static int is_named_in(char** settings, const char* variable) {
  size_t size = strcspn(variable, "=");
  for (; *settings != NULL; ++settings) {
    if (strcspn(*settings, "=") == size &&
        memcmp(*settings, variable, size) == 0)
      return 1;
  }
  return 0;
}

// It points into `settings` and `environ`.
static char** variables_with(char** settings, int inherits) {
  size_t inherited = inherits ? count_names(environ) : 0;
  char** variables = dawn_reallocate(
      NULL, (inherited + count_names(settings) + 1) * sizeof(char*));
  char** end = variables;
  for (size_t i = 0; i < inherited; ++i) {
    if (!is_named_in(settings, environ[i])) *end++ = environ[i];
  }
  for (; *settings != NULL; ++settings) {
    if (strchr(*settings, '=') != NULL) *end++ = *settings;
  }
  *end = NULL;
  return variables;
}

// False after a failure.
static int reap(child_process* child, int options) {
  int status = 0;
  if (child->status >= 0) return 1;
  pid_t ended = waitpid(child->pid, &status, options);
  if (ended == child->pid) child->status = dawn_exit_status_of(status);
  return ended >= 0 || errno == EINTR;
}

static void prepare_for_child(void) {
  // While SIGCHLD is ignored, the system keeps no child's status.
  struct sigaction action;
  if (sigaction(SIGCHLD, NULL, &action) == 0 && action.sa_handler == SIG_IGN)
    signal(SIGCHLD, SIG_DFL);
  // Zombies do not pile up even if the program never waits.
  for (child_process* child = newest_child; child != NULL; child = child->older)
    reap(child, WNOHANG);
  dawn_flush();
}

// Copies keep one stream from replacing another that is still to be passed on.
static int copy_descriptors(const int64_t ids[3], int copies[3]) {
  // The child would miss what is in our buffer.
  if (dawn_has_read_ahead(ids[0])) return EBUSY;
  for (int i = 0; i < 3; ++i) {
    int descriptor = dawn_descriptor_of(ids[i]);
    if (descriptor == i) continue;
    copies[i] = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (copies[i] < 0) return errno;
  }
  return 0;
}

int64_t dawn_child_start(dawn_ref arguments, dawn_ref settings,
                         uint8_t inherits_variables, dawn_ref directory,
                         int64_t in, int64_t out, int64_t err) {
  prepare_for_child();
  char** argv = dawn_names_to_c(arguments);
  char** changes = dawn_names_to_c(settings);
  char** variables = variables_with(changes, inherits_variables);
  char* place = DAWN_LENGTH(directory) == 0 ? NULL : dawn_name_to_c(directory);
  int copies[] = {-1, -1, -1};
  pid_t pid = 0;
  int error = copy_descriptors((int64_t[]){in, out, err}, copies);
  if (error == 0) error = dawn_spawn(&pid, argv, variables, place, copies);
  for (int i = 0; i < 3; ++i) {
    if (copies[i] >= 0) close(copies[i]);
  }
  dawn_deallocate(place);
  dawn_deallocate(variables);
  dawn_deallocate(changes);
  dawn_deallocate(argv);
  errno = error;
  if (!dawn_record(error == 0)) return -1;
  child_process* child = dawn_reallocate(NULL, sizeof *child);
  *child = (child_process){++children_started, pid, -1, newest_child};
  newest_child = child;
  return child->id;
}

// What points to the child, or to null. Sets the status.
static child_process** link_to_child(int64_t id) {
  child_process** link = &newest_child;
  while (*link != NULL && (*link)->id != id) link = &(*link)->older;
  errno = EBADF;
  dawn_record(*link != NULL);
  return link;
}

int64_t dawn_child_pid(int64_t id) {
  child_process* child = *link_to_child(id);
  return child == NULL ? -1 : child->pid;
}

// waitpid has no time limit, so with one this asks after ever longer pauses.
int64_t dawn_child_wait(int64_t id, int64_t timeout_ms) {
  child_process* child = *link_to_child(id);
  if (child == NULL) return -1;
  dawn_flush_before_waiting();
  int64_t start = dawn_clock_read(0);
  int64_t pause = kShortestPauseNs;
  while (dawn_record(reap(child, timeout_ms < 0 ? 0 : WNOHANG)) &&
         child->status < 0) {
    if (timeout_ms >= 0 && (dawn_clock_read(0) - start) / 1000000 >= timeout_ms)
      break;
    dawn_clock_sleep(pause);
    pause = 2 * pause < kLongestPauseNs ? 2 * pause : kLongestPauseNs;
  }
  return child->status;
}

uint8_t dawn_child_signal(int64_t id, uint8_t is_forced) {
  child_process* child = *link_to_child(id);
  // A child that a stub has waited for is no longer ours either.
  if (child != NULL && reap(child, WNOHANG) && child->status < 0)
    dawn_record(kill(child->pid, is_forced ? SIGKILL : SIGTERM) == 0);
  return 0;
}

uint8_t dawn_child_forget(int64_t id) {
  child_process** link = link_to_child(id);
  child_process* child = *link;
  if (child != NULL) *link = child->older;
  dawn_deallocate(child);
  return 0;
}
#endif
