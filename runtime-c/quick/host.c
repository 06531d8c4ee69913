// Runs objects from emit-x64 with no linker, for `dawnc run`, `test` and
// `repl`.
//
//   host program|session FD ARGUMENTS...
//
// The descriptor gives each object after its size, as 64 bits. A program starts
// at the descriptor's end. In a session each object runs as it comes, and is
// answered with one byte: 1 if it returned, or 0 if it ended the process.
// There an object may also be a shared library of stubs.
#include "quick.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int channel;

static int read_whole(void* buffer, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = read(channel, (char*)buffer + done, size - done);
    if (count > 0) {
      done += (size_t)count;
    } else if (count == 0 || errno != EINTR) {
      return 0;
    }
  }
  return 1;
}

// Null at the end. Free it.
static char* read_object(uint64_t* size) {
  if (!read_whole(size, sizeof *size)) return NULL;
  char* object = dawn_reallocate(NULL, *size);
  if (!read_whole(object, *size)) dawn_fatal("the program is cut short");
  return object;
}

// Comes back only if it dies. An entry must not outlive the driver.
static void wait_for_original(pid_t original, int lifeline) {
  struct pollfd watched[] = {{lifeline, POLLIN, 0}, {channel, POLLRDHUP, 0}};
  while (poll(watched, 2, -1) < 0 && errno == EINTR) {
  }
  char has_returned = 0;
  if (watched[0].revents == 0) {
    kill(original, SIGKILL);
  } else if (read(lifeline, &has_returned, 1) != 1) {
    return;
  }
  _exit(0);
}

// Runs the object while a copy of the process waits. If this one dies of it, by
// a panic or in any other way, the copy goes on with every value as it was.
static char try_object(const char* object, size_t size) {
  pid_t original = getpid();
  int lifeline[2];
  pid_t copy = pipe2(lifeline, O_CLOEXEC) == 0 ? fork() : -1;
  if (copy < 0) dawn_fatal("out of memory");
  if (copy == 0) {
    close(lifeline[1]);
    wait_for_original(original, lifeline[0]);
    close(lifeline[0]);
    return 0;
  }
  signal(SIGINT, SIG_DFL);
  dawn_flush_on_signals();
  if (((const Elf64_Ehdr*)object)->e_type == ET_DYN) {
    dawn_load_library(object, size);
  } else {
    dawn_load_object(object);
    dawn_parts[dawn_part_count - 1]->run();
  }
  dawn_flush();
  signal(SIGINT, SIG_IGN);
  if (write(lifeline[1], "", 1) == 1) waitpid(copy, NULL, 0);
  close(lifeline[0]);
  close(lifeline[1]);
  return 1;
}

static void run_session(void) {
  signal(SIGINT, SIG_IGN);
  uint64_t size;
  for (char* object; (object = read_object(&size)) != NULL;) {
    char answer = try_object(object, size);
    dawn_deallocate(object);
    if (write(channel, &answer, 1) != 1) break;
  }
  _exit(0);
}

int main(int argc, char** argv) {
  if (argc < 3) dawn_fatal("this is a helper of dawnc: use `dawnc run`");
  channel = (int)strtol(argv[2], NULL, 10);
  if (strcmp(argv[1], "session") == 0) {
    fcntl(channel, F_SETFD, FD_CLOEXEC);
    return dawn_start(argc - 2, argv + 2, run_session);
  }
  uint64_t size;
  for (char* object; (object = read_object(&size)) != NULL;
       dawn_deallocate(object))
    dawn_load_object(object);
  close(channel);
  return dawn_start(argc - 2, argv + 2, dawn_run_parts);
}
