// The state that lives outside any call: a failure or a suspension on its way
// up the stack, and a reactor's root.
#ifndef DAWN_RUNTIME_CONTROL_H
#define DAWN_RUNTIME_CONTROL_H

#include "arrays.h"
#include "cells.h"
#include "text.h"

#ifdef __cplusplus
extern "C" {
#endif

DAWN_INLINE uint8_t dawn_is_comptime(void) { return 0; }

// ---- The one value that outlives a reactor's turn.

extern dawn_ref dawn_root;

DAWN_INLINE uint8_t dawn_root_is_set(void) { return dawn_root != NULL; }
DAWN_INLINE dawn_ref dawn_root_get(void) {
  dawn_dup(dawn_root);
  return dawn_root;
}
// Called at most once.
DAWN_INLINE uint8_t dawn_root_set(dawn_ref root) {
  dawn_root = root;
  return 0;
}

// ---- Suspension: what `resumable` makes of control arms.

extern DAWN_PER_THREAD dawn_ref dawn_suspension;

DAWN_INLINE uint8_t dawn_suspension_set(dawn_ref chain) {
  dawn_suspension = chain;
  return 0;
}
DAWN_INLINE uint8_t dawn_suspension_pending(void) {
  return dawn_suspension != NULL;
}
DAWN_INLINE dawn_ref dawn_suspension_take(void) {
  dawn_ref chain = dawn_suspension;
  dawn_suspension = NULL;
  return chain;
}
// For two function values of one type.
DAWN_INLINE uint8_t dawn_closure_same_code(dawn_ref a, dawn_ref b) {
  return a->w[0].c == b->w[0].c;
}

// ---- Failure: what `unwind` makes of `raise` and `try`.

extern DAWN_PER_THREAD dawn_ref dawn_failure;
extern DAWN_PER_THREAD int64_t dawn_guard_depth;

// What was caught is of kind 0 for a panic's message, and 3 for the object that
// `discard` raises. Only Java raises 1, a fault, and 2, an Error.
DAWN_INLINE int64_t dawn_caught_kind(dawn_ref caught) {
  return dawn_object_is_array(caught) ? 0 : 3;
}
DAWN_INLINE dawn_ref dawn_caught_message(dawn_ref caught) {
  dawn_dup(caught);
  return caught;
}
// These two describe a fault. The cause is empty when there is none.
DAWN_INLINE dawn_ref dawn_caught_name(dawn_ref caught) {
  (void)caught;
  return dawn_string_new(0);
}
DAWN_INLINE dawn_ref dawn_caught_cause(dawn_ref caught) {
  return dawn_caught_name(caught);
}

#ifdef DAWN_BACKTRACES
uint8_t dawn_stack_note(void);
uint8_t dawn_stack_print(void);
#else
DAWN_INLINE uint8_t dawn_stack_note(void) { return 0; }
DAWN_INLINE uint8_t dawn_stack_print(void) { return 0; }
#endif

DAWN_INLINE uint8_t dawn_is_guarded(void) { return dawn_guard_depth > 0; }
DAWN_INLINE uint8_t dawn_guard_enter(void) {
  ++dawn_guard_depth;
  return 0;
}
DAWN_INLINE uint8_t dawn_guard_leave(void) {
  --dawn_guard_depth;
  return 0;
}
DAWN_INLINE uint8_t dawn_failure_set(dawn_ref failure) {
  dawn_failure = failure;
  return 0;
}
DAWN_INLINE uint8_t dawn_failure_pending(void) {
  return !DAWN_LIKELY(dawn_failure == NULL);
}
DAWN_INLINE dawn_ref dawn_failure_take(void) {
  dawn_ref failure = dawn_failure;
  dawn_failure = NULL;
  return failure;
}

#ifdef __cplusplus
}
#endif
#endif
