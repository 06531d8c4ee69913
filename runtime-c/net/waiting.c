// Waiting for sockets and for the signals that stop a server, with epoll.
#include "poller.h"

#ifndef __wasi__
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

enum { kStopSignalCount = 2, kNanosecondsInMillisecond = 1000000 };

static const int kStopSignals[kStopSignalCount] = {SIGINT, SIGTERM};

// The eventfd of the poller that catches the signals, or -1.
static volatile sig_atomic_t stop_descriptor = -1;
static struct sigaction actions_before_stop[kStopSignalCount];

static void release_stop_signals(void) {
  for (int i = 0; i < kStopSignalCount; ++i)
    sigaction(kStopSignals[i], &actions_before_stop[i], NULL);
  stop_descriptor = -1;
}

// A second signal ends the program, even while a task never waits.
static void on_stop_signal(int number) {
  (void)number;
  int error = errno;
  eventfd_write(stop_descriptor, 1);
  release_stop_signals();
  errno = error;
}

uint8_t dawn_net_catch_stop(int64_t poller, uint8_t is_caught) {
  int descriptor = dawn_poller_of(poller)->signals;
  if (!is_caught) {
    if (stop_descriptor == descriptor) release_stop_signals();
    return 0;
  }
  int was_caught = stop_descriptor >= 0;
  stop_descriptor = descriptor;
  if (was_caught) return 0;
  struct sigaction action = {.sa_flags = SA_RESTART | SA_ONSTACK};
  action.sa_handler = on_stop_signal;
  for (int i = 0; i < kStopSignalCount; ++i)
    sigaction(kStopSignals[i], NULL, &actions_before_stop[i]);
  for (int i = 0; i < kStopSignalCount; ++i) {
    if (actions_before_stop[i].sa_handler != SIG_IGN)
      sigaction(kStopSignals[i], &action, NULL);
  }
  return 0;
}

static void raise_descriptor_limit(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

int64_t dawn_net_open_poller(void) {
  raise_descriptor_limit();
  dawn_poller* poller = dawn_reallocate(NULL, sizeof *poller);
  poller->epoll = epoll_create1(EPOLL_CLOEXEC);
  poller->signals = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  struct epoll_event stop = {.events = EPOLLIN | EPOLLET};
  if (dawn_record(
          poller->epoll >= 0 && poller->signals >= 0 &&
          epoll_ctl(poller->epoll, EPOLL_CTL_ADD, poller->signals, &stop) == 0))
    return (intptr_t)poller;
  close(poller->signals);
  close(poller->epoll);
  dawn_deallocate(poller);
  return 0;
}

uint8_t dawn_net_close_poller(int64_t poller) {
  dawn_net_catch_stop(poller, 0);
  close(dawn_poller_of(poller)->signals);
  close(dawn_poller_of(poller)->epoll);
  dawn_deallocate(dawn_poller_of(poller));
  return 0;
}

int64_t dawn_net_wait(int64_t poller, int64_t timeout_ns) {
  int64_t milliseconds = timeout_ns / kNanosecondsInMillisecond +
                         (timeout_ns % kNanosecondsInMillisecond != 0);
  int count = epoll_wait(dawn_poller_of(poller)->epoll,
                         dawn_poller_of(poller)->events, DAWN_MOST_EVENTS,
                         milliseconds > INT_MAX ? INT_MAX : (int)milliseconds);
  return count < 0 ? 0 : count;
}

// Events come on edges. So an end that came with the last bytes is reported
// only once, and a read also stops short at urgent data.
int64_t dawn_net_event(int64_t poller, int64_t index) {
  struct epoll_event event = dawn_poller_of(poller)->events[index];
  uint32_t failed = EPOLLERR | EPOLLHUP;
  return (int64_t)event.data.u64 << 3 | (event.events & EPOLLIN ? 1 : 0) |
         (event.events & (EPOLLOUT | failed) ? 2 : 0) |
         (event.events & (EPOLLRDHUP | EPOLLPRI | failed) ? 4 : 0);
}
#endif
