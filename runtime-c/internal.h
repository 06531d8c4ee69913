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

enum { DAWN_PAGE_BYTES = 32 << 10 };
// A run of pages for small objects, each aligned to its size. Sets `count`.
char* dawn_new_pages(size_t* count);
// At least one free object of this size, in a chain.
dawn_ref dawn_new_free_list(size_t words);
// Frees a small object, as one of many.
void dawn_return_to_page(dawn_ref object);
// Among threads, where one may free what another allocates: gives free objects
// back to the threads whose pages they are in, if those may be short of them.
void dawn_return_spare_objects(void);
// For when the pages have been freed.
void dawn_forget_pages(void);
// On wasm: forgets every small object. None may be in use.
void dawn_release_pages(void);
// What lies before an object that is DAWN_LARGE. Its size keeps elements
// aligned.
typedef struct {
  int64_t tally;
  int64_t padding;
} dawn_preface;
DAWN_INLINE dawn_preface* dawn_preface_of(dawn_ref large) {
  return (dawn_preface*)(void*)large - 1;
}
// Gives a large object another size. It may move.
dawn_ref dawn_resize(dawn_ref large, size_t words);
// All that the heap has asked of the system, whether or not it gave it back.
extern DAWN_PER_THREAD uint64_t dawn_bytes_taken;

// A watched cell has a size class of its own. The words after its value link it
// into a ring of all such cells.
enum { DAWN_WATCHED = 254, DAWN_WATCHED_WORDS = 3 };
#define DAWN_OLDER(cell) ((cell)->w[1].r)
#define DAWN_NEWER(cell) ((cell)->w[2].r)
// Frees the cycles that nothing reaches. It is null until a cell is watched, so
// that other programs have none of that code.
extern DAWN_PER_THREAD void (*dawn_free_cycles)(void);
// Each thread has a ring. These move all of one to another: the first gives one
// of its cells, or null.
dawn_ref dawn_give_up_watched_cells(void);
void dawn_adopt_watched_cells(dawn_ref cells);

// Runs the program, or on a helper's thread one piece of a job.
extern void (*dawn_program_entry)(void);

#ifdef DAWN_THREADS
// Marks all that `root` reaches. Gives 0, and stops, at a cell.
int dawn_mark(dawn_ref root);
// Takes one from a marked count, and gives whether that was the last.
int dawn_uncount_marked(dawn_ref object);
// Between these two, which nest, the thread may put off changes to marked
// counts. Each first makes those that are due.
void dawn_start_noting_counts(void);
void dawn_stop_noting_counts(void);
// Starts a thread with a stack as large as the program's. Gives 0 if it cannot.
int dawn_start_helper(void);
// What that thread does.
void dawn_help(void);
// Whether a helper is still at a piece that nobody waits for.
int dawn_is_helper_busy(void);
// On a helper's thread, keeps text until its piece's turn, and gives 1.
int dawn_defer_output(dawn_ref text);
// On a helper's thread, leaves its piece to the job's owner, and never returns.
void dawn_give_up_piece(void);
// For before a lock is taken, so that the stack does not overflow under it.
DAWN_INLINE void dawn_probe_stack(void) {
#ifndef DAWN_CHECKED
  (void)*((volatile char*)__builtin_frame_address(0) - (16 << 10));
#endif
}
#else
DAWN_INLINE int dawn_is_helper_busy(void) { return 0; }
DAWN_INLINE int dawn_defer_output(dawn_ref text) {
  (void)text;
  return 0;
}
DAWN_INLINE void dawn_give_up_piece(void) {}
DAWN_INLINE void dawn_probe_stack(void) {}
#endif

// Fails the program when a checked build has objects left.
void dawn_check_leaks(void);

// A string has one byte more than its capacity, for the NUL that a stub sees.
DAWN_INLINE size_t dawn_words_for(int64_t capacity, dawn_kind kind) {
  if ((uint64_t)capacity > (uint64_t)1 << 56 ||
      (uint64_t)capacity * dawn_size_of(kind) > PTRDIFF_MAX)
    dawn_fatal("out of memory");
  size_t bytes =
      (size_t)capacity * dawn_size_of(kind) + (kind == DAWN_KIND_BYTE);
  return DAWN_SEQUENCE_WORDS + (bytes + 7) / 8;
}

// Points a sequence at its own elements. Bytes fill their last word.
DAWN_INLINE void dawn_lay_out(dawn_ref sequence, int64_t capacity,
                              dawn_kind kind) {
  DAWN_CAPACITY(sequence) = kind == DAWN_KIND_BYTE ? capacity | 7 : capacity;
  DAWN_EXTENT(sequence)->first = sequence->w + DAWN_SEQUENCE_WORDS;
}

DAWN_ALWAYS_INLINE dawn_ref dawn_new_sequence(int64_t capacity,
                                              dawn_kind kind) {
  dawn_ref sequence = dawn_new(dawn_words_for(capacity, kind),
                               dawn_tag_for(kind), (uint8_t)kind);
  DAWN_LENGTH(sequence) = 0;
  dawn_lay_out(sequence, capacity, kind);
  return sequence;
}

// The references that an object holds: `rows` runs of `in_row` words, each
// `stride` bytes after the last.
typedef struct {
  char* first;
  int64_t rows;
  size_t stride;
  int in_row;
} dawn_children;

DAWN_INLINE dawn_children dawn_children_of(dawn_ref object) {
  int references = object->head.references;
  if (object->head.tag == DAWN_TAG_REFERENCES) {
    size_t stride = references == DAWN_KIND_REFERENCE
                        ? sizeof(dawn_ref)
                        : ((references >> 4) + 1) * sizeof(dawn_word);
    return (dawn_children){DAWN_ELEMENTS(char, object), DAWN_LENGTH(object),
                           stride, dawn_references_in(references)};
  }
  dawn_word* words = object->w + (object->head.tag == DAWN_TAG_CLOSURE);
  int64_t count = references == DAWN_MANY ? (words++)->i : references;
  if (object->head.tag == DAWN_TAG_VIEW) words += DAWN_SEQUENCE_WORDS;
  return (dawn_children){(char*)words, count, sizeof(dawn_word), 1};
}

// The reference that is this many words into a row.
DAWN_INLINE dawn_ref dawn_child_in(const char* row, int word) {
  dawn_ref child;
  DAWN_COPY(&child, row + word * sizeof(dawn_word), sizeof child);
  return child;
}

// Most copies are so short that a call of memcpy would cost more.
DAWN_ALWAYS_INLINE void dawn_copy_bytes(char* to, const char* from,
                                        size_t size) {
  if (size > 32) {
    DAWN_COPY(to, from, size);
  } else if (size > 16) {
    DAWN_COPY(to, from, 16);
    DAWN_COPY(to + size - 16, from + size - 16, 16);
  } else if (size >= 8) {
    DAWN_COPY(to, from, 8);
    DAWN_COPY(to + size - 8, from + size - 8, 8);
  } else if (size >= 4) {
    DAWN_COPY(to, from, 4);
    DAWN_COPY(to + size - 4, from + size - 4, 4);
  } else if (size > 0) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  }
}

// Borrows `sequence`, in which `first` lies.
DAWN_INLINE dawn_ref dawn_new_view(dawn_ref sequence, void* first,
                                   int64_t length) {
  dawn_ref view = dawn_new(DAWN_SEQUENCE_WORDS + 1, DAWN_TAG_VIEW, 1);
  DAWN_LENGTH(view) = length;
  DAWN_CAPACITY(view) = 0;
  DAWN_EXTENT(view)->first = first;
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

// Writes out the buffers of the open files. It is null until one is opened.
extern void (*dawn_flush_streams)(void);

// C's own ways to write out stdio's buffers, and to end. They are null until a
// stub has run, so that a wasm module without one has no stdio.
extern void (*dawn_flush_stubs)(void);
extern void (*dawn_exit_with_stubs)(int status);

#endif
