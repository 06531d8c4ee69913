// For the functions whose variables a debugger sees. It follows dawn.h.
//
// A debugger lists every local that has a name. So such a function keeps its
// temporaries in a compound literal, and finds that through `dawn_top_frame`.
#ifndef DAWN_RUNTIME_DEBUG_H
#define DAWN_RUNTIME_DEBUG_H

// The start of that literal. The references that are held come right after it.
typedef struct dawn_debug_frame {
  struct dawn_debug_frame* caller;
  size_t held_count;
} dawn_debug_frame;

// The program's main unit defines both.
extern DAWN_PER_THREAD dawn_debug_frame* dawn_top_frame;
// The arguments of the call that is starting.
extern DAWN_PER_THREAD dawn_word dawn_passed[];

// Each such function defines DAWN_FRAME as the type of its literal.
#define DAWN_HERE ((DAWN_FRAME*)dawn_top_frame)
#define DAWN_ENTER_FRAME() \
  (dawn_top_frame = &(DAWN_FRAME){.start = {dawn_top_frame, 0}}.start)
#define DAWN_LEAVE_FRAME() (((DAWN_FRAME*)dawn_leave_frame())->result)

// Ends the scopes of all but the first `count` references.
DAWN_INLINE void dawn_hold_only(size_t count) {
  dawn_debug_frame* frame = dawn_top_frame;
  dawn_ref* held = (dawn_ref*)(void*)(frame + 1);
  while (frame->held_count > count) dawn_drop(held[--frame->held_count]);
}
#define DAWN_HOLD_ONLY(count) \
  if (dawn_top_frame->held_count > (count)) dawn_hold_only(count)

// Takes a count on a variable's value, which can then be neither freed nor
// updated in place. `index` is the number of references in scope around it.
DAWN_INLINE void dawn_hold(size_t index, dawn_ref value) {
  dawn_debug_frame* frame = dawn_top_frame;
  dawn_ref* held = (dawn_ref*)(void*)(frame + 1);
  dawn_dup(value);
  if (index < frame->held_count) dawn_drop(held[index]);
  while (frame->held_count <= index) held[frame->held_count++] = DAWN_VACANCY;
  held[index] = value;
}

// Gives the frame that has ended.
DAWN_INLINE void* dawn_leave_frame(void) {
  dawn_debug_frame* frame = dawn_top_frame;
  dawn_hold_only(0);
  dawn_top_frame = frame->caller;
  return frame;
}

#endif
