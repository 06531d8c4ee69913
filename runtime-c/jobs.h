// Jobs: pure work, cut into numbered pieces, with which other threads may help.
//
// The owner of a job goes through its pieces from the first, and so does just
// what a program with one thread would. Helpers take pieces from the last, and
// what they find, a failure or printed text too, waits until the owner gets
// there. So nothing that can be observed depends on the schedule.
#ifndef DAWN_RUNTIME_JOBS_H
#define DAWN_RUNTIME_JOBS_H

#include "object.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef DAWN_THREADS
// The number of cores, or 0 when a job would get no help.
int64_t dawn_job_width(void);
// `task` is a function value of a piece's number. Piece 0 is the owner's.
dawn_ref dawn_job_offer(dawn_ref task, int64_t count);
// For each later piece in turn: whether the owner is to run it. Otherwise a
// helper has, and the owner must take the outcome.
uint8_t dawn_job_claim(dawn_ref handle, int64_t number);
dawn_ref dawn_job_outcome(dawn_ref handle, int64_t number);
// It waits for no helper, as a piece after one that failed may never end.
uint8_t dawn_job_close(dawn_ref handle);

// A helper calls the program's entry for each piece, which then asks these.
uint8_t dawn_job_is_helping(void);
dawn_ref dawn_job_task(void);
int64_t dawn_job_piece(void);
uint8_t dawn_job_give(dawn_ref outcome);
#else
DAWN_INLINE int64_t dawn_job_width(void) { return 0; }
DAWN_INLINE dawn_ref dawn_job_offer(dawn_ref task, int64_t count) {
  (void)count;
  return task;
}
DAWN_INLINE uint8_t dawn_job_claim(dawn_ref handle, int64_t number) {
  (void)handle;
  (void)number;
  return 1;
}
DAWN_INLINE uint8_t dawn_job_close(dawn_ref handle) {
  (void)handle;
  return 0;
}
DAWN_INLINE uint8_t dawn_job_is_helping(void) { return 0; }

// With no helper, nothing comes to these.
DAWN_INLINE dawn_ref dawn_job_task(void) { return DAWN_VACANCY; }
DAWN_INLINE int64_t dawn_job_piece(void) { return 0; }
DAWN_INLINE uint8_t dawn_job_give(dawn_ref outcome) {
  return dawn_job_close(outcome);
}
DAWN_INLINE dawn_ref dawn_job_outcome(dawn_ref handle, int64_t number) {
  (void)number;
  return handle;
}
#endif

#ifdef __cplusplus
}
#endif
#endif
