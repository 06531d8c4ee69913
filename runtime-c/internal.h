// What the runtime's files share. It comes before any system header.
#ifndef DAWN_RUNTIME_INTERNAL_H
#define DAWN_RUNTIME_INTERNAL_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)
#endif

#include "dawn.h"

// Like realloc, but running out of memory ends the program.
void* dawn_reallocate(void* memory, size_t size);
void dawn_deallocate(void* memory);
// Forgets every small object. None may be in use.
void dawn_release_pages(void);
// Fails the program when a checked build has objects left.
void dawn_check_leaks(void);

// A string has one byte more than its capacity, for the NUL that a stub sees.
DAWN_INLINE size_t dawn_words_for(int64_t capacity, size_t element_size) {
  if ((uint64_t)capacity > (uint64_t)1 << 56 ||
      (uint64_t)capacity * element_size > PTRDIFF_MAX)
    dawn_fatal("out of memory");
  size_t bytes = (size_t)capacity * element_size + (element_size == 1);
  return DAWN_SEQUENCE_WORDS + (bytes + 7) / 8;
}

// Points a sequence of this many words at its own elements.
DAWN_INLINE void dawn_lay_out(dawn_ref sequence, size_t words,
                              size_t element_size) {
  size_t bytes = (words - DAWN_SEQUENCE_WORDS) * sizeof(dawn_word);
  DAWN_CAPACITY(sequence) = (int64_t)(element_size == 1   ? bytes - 1
                                      : element_size == 8 ? bytes / 8
                                                          : bytes / 4);
  sequence->w[2].p = sequence->w + DAWN_SEQUENCE_WORDS;
}

DAWN_INLINE dawn_ref dawn_new_sequence(int64_t capacity, size_t element_size,
                                       int tag) {
  size_t words = dawn_words_for(capacity, element_size);
  dawn_ref sequence = dawn_new(words, tag, tag == DAWN_TAG_REFERENCES);
  DAWN_LENGTH(sequence) = 0;
  dawn_lay_out(sequence, words, element_size);
  return sequence;
}

DAWN_INLINE dawn_ref dawn_owner_of(dawn_ref sequence) {
  return sequence->head.tag == DAWN_TAG_VIEW ? DAWN_OWNER(sequence) : sequence;
}

// Borrows `sequence`, in which `first` lies.
DAWN_INLINE dawn_ref dawn_new_view(dawn_ref sequence, void* first,
                                   int64_t length) {
  dawn_ref view = dawn_new(DAWN_SEQUENCE_WORDS + 1, DAWN_TAG_VIEW, 1);
  DAWN_LENGTH(view) = length;
  DAWN_CAPACITY(view) = 0;
  view->w[2].p = first;
  dawn_dup(DAWN_OWNER(view) = dawn_owner_of(sequence));
  return view;
}

// Consumes `string`.
dawn_ref dawn_string_append(dawn_ref string, const void* bytes, size_t size);
// Null gives the empty string.
dawn_ref dawn_string_of_c(const char* text);
// A copy to be freed, with a closing NUL.
char* dawn_copy_to_c(dawn_ref string);
// The same for a path or a name. One that holds a NUL becomes the empty string,
// which names nothing, and never the part before the NUL.
char* dawn_name_to_c(dawn_ref name);

// Makes relative paths start at the working directory.
#ifdef __wasi__
void dawn_enter_directory(void);
#else
DAWN_INLINE void dawn_enter_directory(void) {}
#endif

// Sets the io status: 0 when `succeeded`, otherwise errno. Gives `succeeded`.
int dawn_record(int succeeded);

// Waits for a descriptor that is full. Gives 0, or the error.
int dawn_write_all(int descriptor, const char* bytes, size_t size);
// Ends the program, unless the error of a write to stdout is 0 or harmless.
void dawn_check_output(int error);
// Like dawn_fatal, with the error's text after the message.
void dawn_fatal_error(const char* message, int error);
int dawn_has_pending_output(void);
// All that is left of stdin.
dawn_ref dawn_read_rest_of_input(void);
// The standard stream from `first` to `last` that `name` is a link to, or -1.
int dawn_linked_stream(const char* name, int first, int last);

// Between these two, a signal waits for the output that is being written.
#ifdef __wasi__
DAWN_INLINE void dawn_hold_signals(void) {}
DAWN_INLINE void dawn_release_signals(void) {}
#else
void dawn_hold_signals(void);
void dawn_release_signals(void);
#endif

// C's own ways to write out stdio's buffers, and to end. They are null until a
// stub has run, so that a wasm module without one has no stdio.
extern void (*dawn_flush_stubs)(void);
extern void (*dawn_exit_with_stubs)(int status);

#endif
