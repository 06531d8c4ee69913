// The threads that help with jobs. runtime-jvm's Jobs.java does the same.
//
// An owner that must wait for a helper sleeps, and another helper takes its
// core. So there may be more threads than cores, but each piece starts on an
// empty stack, with no handler, guard or watched cell from before.
#include "../internal.h"

#ifdef DAWN_THREADS
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

enum {
  // Helpers take the oldest job, which is the largest in a recursion. So a
  // thread that has this many on offer runs the next ones without the cost.
  kMostOffers = 3,
  kMostCores = 1024,
  kMostHelpersPerCore = 8,
};

typedef enum { kUntaken, kTaken, kDone, kGivenUp } piece_state;

typedef struct {
  piece_state state;
  dawn_ref outcome;
  // What `dbg` wrote, or null.
  dawn_ref output;
  dawn_ref watched_cells;
  uint64_t bytes_taken;
} piece;

typedef struct job {
  // Its neighbours in `offers`, while it has untaken pieces.
  struct job* older;
  struct job* newer;
  // Those are from `first` to before `end`.
  int64_t first;
  int64_t end;
  int64_t count;
  // The owner, and each helper that is at a piece. The last frees the job.
  int users;
  int is_redone;
  _Atomic int* owners_offers;
  dawn_ref task;
  pthread_cond_t progress;
  piece pieces[];
} job;

// It guards the jobs, and the variables up to the next blank line.
static pthread_mutex_t jobs_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t work_is_offered = PTHREAD_COND_INITIALIZER;
static job offers = {.older = &offers, .newer = &offers};
static int busy_threads = 1;
static int idle_helpers;
static int helper_count;

static int core_count;
// It outlives the thread, as that thread's jobs may.
static _Thread_local _Atomic int* own_offers;

// A helper's piece, until it is published.
static _Thread_local job* helped;
static _Thread_local int64_t helped_number;
static _Thread_local piece findings;
static _Thread_local sigjmp_buf* way_out;

static void lock_jobs(void) {
  dawn_probe_stack();
  pthread_mutex_lock(&jobs_lock);
}

static void unlock_jobs(void) { pthread_mutex_unlock(&jobs_lock); }

static int count_cores(void) {
  // A backtrace should show all the calls that led to a panic.
  const char* backtrace = getenv("DAWN_BACKTRACE");
  if (backtrace != NULL && strcmp(backtrace, "1") == 0) return 1;
  const char* wanted = getenv("DAWN_CORES");
  if (wanted != NULL && *wanted != '\0') {
    size_t digits = strspn(wanted, "0123456789");
    int count = wanted[digits] == '\0' && digits <= 4 ? atoi(wanted) : 0;
    if (count < 1 || count > kMostCores)
      dawn_fatal("DAWN_CORES must be a number from 1 to 1024");
    return count;
  }
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0
             ? CPU_COUNT(&allowed)
             : 1;
}

int64_t dawn_job_width(void) {
  if (!DAWN_LIKELY(own_offers != NULL)) {
    if (core_count == 0) core_count = count_cores();
    own_offers = dawn_reallocate(NULL, sizeof *own_offers);
    *own_offers = 0;
  }
  return core_count > 1 && *own_offers < kMostOffers ? core_count : 0;
}

// ---- With the lock held

static int is_help_wanted(void) {
  return offers.newer != &offers && busy_threads < core_count;
}

static void call_for_help(void) {
  if (!is_help_wanted()) return;
  if (idle_helpers > 0) {
    pthread_cond_signal(&work_is_offered);
  } else if (helper_count < kMostHelpersPerCore * core_count &&
             dawn_start_helper()) {
    ++helper_count;
    ++idle_helpers;
  }
}

// Leaves only these pieces untaken.
static void narrow(job* offer, int64_t first, int64_t end) {
  if (offer->first < offer->end && first >= end) {
    offer->older->newer = offer->newer;
    offer->newer->older = offer->older;
    --*offer->owners_offers;
  }
  offer->first = first;
  offer->end = end;
}

// ---- The owner

// The thread takes over all that a helper made.
static dawn_ref take_outcome(piece* done) {
  dawn_bytes_taken += done->bytes_taken;
  dawn_adopt_watched_cells(done->watched_cells);
  if (done->output != NULL) dawn_drop(done->output);
  done->state = kTaken;
  return done->outcome;
}

static void destroy_job(job* unused) {
  for (int64_t i = 0; i < unused->count; ++i) {
    if (unused->pieces[i].state == kDone)
      dawn_drop(take_outcome(&unused->pieces[i]));
  }
  dawn_drop(unused->task);
  pthread_cond_destroy(&unused->progress);
  dawn_deallocate(unused);
}

// A handle holds null for a task that reaches a cell, and so is not offered.
dawn_ref dawn_job_offer(dawn_ref task, int64_t count) {
  dawn_ref handle = dawn_new(1, 0, 0);
  handle->w[0].p = NULL;
  if (!dawn_mark(task)) {
    dawn_drop(task);
    return handle;
  }
  dawn_start_noting_counts();
  dawn_return_spare_objects();
  job* offer = dawn_reallocate(NULL, sizeof *offer + count * sizeof(piece));
  *offer = (job){.newer = &offers,
                 .first = 1,
                 .end = count,
                 .count = count,
                 .users = 1,
                 .owners_offers = own_offers,
                 .task = task};
  pthread_cond_init(&offer->progress, NULL);
  memset(offer->pieces, 0, count * sizeof(piece));
  lock_jobs();
  offer->older = offers.older;
  offers.older = offer->older->newer = offer;
  ++*own_offers;
  call_for_help();
  unlock_jobs();
  handle->w[0].p = offer;
  return handle;
}

uint8_t dawn_job_claim(dawn_ref handle, int64_t number) {
  job* own = handle->w[0].p;
  if (own == NULL) return 1;
  piece* next = &own->pieces[number];
  lock_jobs();
  if (next->state == kUntaken) narrow(own, number + 1, own->end);
  if (next->state == kTaken) {
    --busy_threads;
    call_for_help();
    while (next->state == kTaken) pthread_cond_wait(&own->progress, &jobs_lock);
    ++busy_threads;
  }
  piece_state state = next->state;
  unlock_jobs();
  // Offering its parts again would double the work at each level.
  if (state == kGivenUp && !own->is_redone) {
    own->is_redone = 1;
    *own_offers += kMostOffers;
  }
  return state != kDone;
}

dawn_ref dawn_job_outcome(dawn_ref handle, int64_t number) {
  piece* done = &((job*)handle->w[0].p)->pieces[number];
  if (done->output != NULL) dawn_console_write(1, done->output);
  return take_outcome(done);
}

uint8_t dawn_job_close(dawn_ref handle) {
  job* own = handle->w[0].p;
  if (own == NULL) return 0;
  if (own->is_redone) *own_offers -= kMostOffers;
  // The job still keeps alive all that the noted counts are of.
  dawn_stop_noting_counts();
  lock_jobs();
  narrow(own, 0, 0);
  int is_last = --own->users == 0;
  unlock_jobs();
  if (is_last) destroy_job(own);
  return 0;
}

// ---- A helper

uint8_t dawn_job_is_helping(void) { return helped != NULL; }

dawn_ref dawn_job_task(void) {
  dawn_dup(helped->task);
  return helped->task;
}

int64_t dawn_job_piece(void) { return helped_number; }

uint8_t dawn_job_give(dawn_ref outcome) {
  findings.outcome = outcome;
  return 0;
}

int dawn_defer_output(dawn_ref text) {
  if (helped == NULL) return 0;
  findings.output = dawn_string_concat(
      findings.output != NULL ? findings.output : dawn_string_new(0), text);
  return 1;
}

void dawn_give_up_piece(void) {
  if (way_out != NULL) siglongjmp(*way_out, 1);
}

int dawn_is_helper_busy(void) {
  lock_jobs();
  int is_busy = busy_threads > 1;
  unlock_jobs();
  return is_busy;
}

// Gives 0 if it ran out of stack or memory. Then the owner will most likely do
// so too, if it gets that far.
static int run_piece(void) {
  sigjmp_buf start;
  if (sigsetjmp(start, 0) != 0) {
    way_out = NULL;
    findings = (piece){.state = kGivenUp};
    return 0;
  }
  way_out = &start;
  findings = (piece){.state = kDone, .bytes_taken = dawn_bytes_taken};
  dawn_start_noting_counts();
  dawn_program_entry();
  findings.watched_cells = dawn_give_up_watched_cells();
  dawn_stop_noting_counts();
  findings.bytes_taken = dawn_bytes_taken - findings.bytes_taken;
  way_out = NULL;
  return 1;
}

void dawn_help(void) {
  lock_jobs();
  for (int is_sound = 1; is_sound;) {
    // Take the last piece of the oldest job.
    while (!is_help_wanted()) pthread_cond_wait(&work_is_offered, &jobs_lock);
    --idle_helpers;
    ++busy_threads;
    helped = offers.newer;
    helped_number = helped->end - 1;
    narrow(helped, helped->first, helped_number);
    helped->pieces[helped_number].state = kTaken;
    ++helped->users;
    call_for_help();
    unlock_jobs();

    is_sound = run_piece();
    if (is_sound) dawn_return_spare_objects();

    // Publish it. If the owner has left, nobody else will free it.
    lock_jobs();
    helped->pieces[helped_number] = findings;
    pthread_cond_signal(&helped->progress);
    if (--helped->users == 0 && is_sound) {
      unlock_jobs();
      destroy_job(helped);
      if (dawn_free_cycles != NULL) dawn_free_cycles();
      lock_jobs();
    }
    --busy_threads;
    idle_helpers += is_sound;
  }
  // The thread's heap was left half way through a change.
  --helper_count;
  call_for_help();
  unlock_jobs();
}
#endif
