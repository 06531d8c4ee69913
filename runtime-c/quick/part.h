// What each object from emit-x64 says of itself. A program is one or more.
#ifndef DAWN_RUNTIME_QUICK_PART_H
#define DAWN_RUNTIME_QUICK_PART_H

#include <stdint.h>

#include "../object.h"

// The section that holds an object's `dawn_part`.
#define DAWN_PARTS_SECTION "dawn_parts"

// What the symbol of a slot starts with.
#define DAWN_SLOT_PREFIX "dawn_slot."

typedef enum {
  // It runs before the program, and fills the slots that other parts read.
  DAWN_PART_EXPORTS,
  DAWN_PART_STARTS,
  // It starts tests, whose failures always show their calls.
  DAWN_PART_TESTS,
} dawn_part_role;

typedef struct {
  // Offsets in the part's texts.
  uint32_t function;
  uint32_t path;
  uint32_t line;
  // The call at which this was inlined: one more than its index, or 0.
  uint32_t call;
} dawn_source_line;

typedef struct {
  // From the start of the part's code.
  uint32_t return_offset;
  // Between this return address and that of the function that made the call.
  uint32_t frame_words;
  // One more than an index in the part's lines, or 0 for none to show.
  uint32_t line;
} dawn_call_site;

typedef struct {
  const char* code;
  void (*run)(void);
  // In the order of the code.
  const dawn_call_site* sites;
  const dawn_source_line* lines;
  const char* texts;
  uint32_t site_count;
  uint32_t role;
} dawn_part;

#endif
