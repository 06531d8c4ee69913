// Runs a program on a large stack, and turns its overflow into a message.
#include "../internal.h"

#ifndef __wasi__
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

// Only the pages that a program touches cost memory.
static const size_t kLargestStack = (size_t)1 << 30;
static const size_t kSmallestStack = (size_t)1 << 20;
static const size_t kStackGuard = (size_t)1 << 20;

void (*dawn_program_entry)(void);

#if defined(DAWN_CHECKED) || defined(__SANITIZE_THREAD__)
// A sanitizer has its own, better report.
static void watch_stack(void) {}
#else
static DAWN_PER_THREAD uintptr_t stack_top;

static void on_fault(int number, siginfo_t* info, void* context) {
  (void)number;
  (void)context;
  uintptr_t depth = stack_top - (uintptr_t)info->si_addr;
  dawn_fatal(
      depth <= kLargestStack + 2 * kStackGuard
          ? "stack overflow"
          : "invalid memory access: this is a fault of the Dawn compiler");
}

static void watch_stack(void) {
  static DAWN_PER_THREAD char handler_stack[1 << 16];
  stack_t alternate = {.ss_sp = handler_stack, .ss_size = sizeof handler_stack};
  sigaltstack(&alternate, NULL);
  struct sigaction action = {.sa_flags = SA_SIGINFO | SA_ONSTACK};
  action.sa_sigaction = on_fault;
  sigaction(SIGSEGV, &action, NULL);
  stack_top = (uintptr_t)&alternate;  // NOLINT: only its address is used.
}
#endif

static void* run_program(void* unused) {
  watch_stack();
  dawn_flush_on_signals();
  dawn_program_entry();
  dawn_flush();
  dawn_check_leaks();
#ifdef DAWN_THREADS
  // A sanitizer would miss the thread's own buffers once it had ended.
  exit(0);
#endif
  return unused;
}

static size_t stack_size;

static int start_thread(pthread_t* thread, size_t size, void* (*run)(void*)) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setguardsize(&attributes, kStackGuard);
  pthread_attr_setstacksize(&attributes, size);
  int error = pthread_create(thread, &attributes, run, NULL);
  pthread_attr_destroy(&attributes);
  return error == 0;
}

#ifdef DAWN_THREADS
static void* run_helper(void* unused) {
  watch_stack();
  dawn_help();
  return unused;
}

int dawn_start_helper(void) {
  // Signals from outside are for the program's own thread.
  sigset_t outside;
  sigset_t before;
  sigfillset(&outside);
  sigdelset(&outside, SIGSEGV);
  pthread_sigmask(SIG_SETMASK, &outside, &before);
  pthread_t thread;
  int has_started = start_thread(&thread, stack_size, run_helper);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (has_started) pthread_detach(thread);
  return has_started;
}
#endif

static void do_nothing(int number) { (void)number; }

int dawn_start(int argc, char** argv, void (*entry)(void)) {
  signal(SIGPIPE, SIG_IGN);
  // Past `ulimit -f` a write then fails. Unlike SIG_IGN, no child inherits it.
  signal(SIGXFSZ, do_nothing);
  dawn_set_arguments(argc - 1, argv + 1);
  dawn_program_entry = entry;
#if defined(M_ARENA_MAX) && !defined(DAWN_CHECKED)
  // A thread's own arena makes a system call for nearly every page it gains.
#ifdef DAWN_THREADS
  // But threads would wait for each other in one, so theirs grow in long steps.
  mallopt(M_TOP_PAD, 16 << 20);
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
#else
  mallopt(M_ARENA_MAX, 1);
#endif
#endif

  pthread_t thread;
  for (stack_size = kLargestStack;
       !start_thread(&thread, stack_size, run_program); stack_size /= 4) {
    if (stack_size / 4 < kSmallestStack) dawn_fatal("out of memory");
  }
  // A signal is to stop the program where it is, so its thread must take it.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  pthread_join(thread, NULL);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return 0;
}
#endif
