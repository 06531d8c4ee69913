// Lets printed lines out before a signal ends the program.
#include "../internal.h"

#ifndef __wasi__
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

// How long a reader of stdout may keep the program from ending.
enum { kGraceSeconds = 3 };

static const int kEndingSignals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};

static pthread_t printing_thread;
static volatile sig_atomic_t are_signals_held;
static volatile sig_atomic_t received_signal;

static void unblock_signal(int number) {
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, number);
  pthread_sigmask(SIG_UNBLOCK, &only, NULL);
}

// A shell ends its loop or script only if the signal ended the command.
static void end_by_signal(int number) {
  signal(number, SIG_DFL);
  unblock_signal(number);
  raise(number);
  // The first process of a container is immune.
  _exit(128 + number);
}

static void on_grace_over(int number) {
  (void)number;
  end_by_signal(received_signal);
}

static void on_ending_signal(int number) {
  if (!are_signals_held && !dawn_has_pending_output()) end_by_signal(number);
  int error = errno;
  if (!pthread_equal(pthread_self(), printing_thread)) {
    // A stub's thread cannot tell how far a write has come.
    pthread_kill(printing_thread, number);
  } else if (received_signal == 0) {
    received_signal = number;
    signal(SIGALRM, on_grace_over);
    unblock_signal(SIGALRM);
    alarm(kGraceSeconds);
    // This write, or the one under way, ends in dawn_release_signals.
    if (!are_signals_held) dawn_flush();
  }
  errno = error;
}

void dawn_hold_signals(void) { are_signals_held = 1; }

void dawn_release_signals(void) {
  are_signals_held = 0;
  if (received_signal != 0) end_by_signal(received_signal);
}

void dawn_flush_on_signals(void) {
  printing_thread = pthread_self();
  struct sigaction action = {.sa_flags = SA_RESTART | SA_ONSTACK};
  action.sa_handler = on_ending_signal;
  for (size_t i = 0; i < sizeof kEndingSignals / sizeof *kEndingSignals; ++i) {
    struct sigaction before;
    sigaction(kEndingSignals[i], NULL, &before);
    if (before.sa_handler == SIG_DFL)
      sigaction(kEndingSignals[i], &action, NULL);
  }
}
#endif
