// Backtraces of code from emit-x64. Each call's entry in its part's table gives
// the size of the frame, so the code keeps no frame pointer.
#include "quick.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kMostFrames = 1024, kMostShown = 64 };

typedef struct {
  const dawn_part* part;
  const dawn_call_site* site;
} open_call;

static open_call noted[kMostFrames];
static int noted_count;

static int is_trace_wanted(void) {
  static int answer = -1;
  if (answer >= 0) return answer;
  const char* value = getenv("DAWN_BACKTRACE");
  answer = value != NULL && strcmp(value, "1") == 0;
  for (size_t i = 0; i < dawn_part_count; ++i)
    answer |= dawn_parts[i]->role == DAWN_PART_TESTS;
  return answer;
}

static int compare_site(const void* offset, const void* site) {
  uintptr_t sought = *(const uintptr_t*)offset;
  uintptr_t own = ((const dawn_call_site*)site)->return_offset;
  return (sought > own) - (sought < own);
}

// Its site is null for an address that is not in Dawn's code.
static open_call find_call(uintptr_t return_address) {
  open_call call = {NULL, NULL};
  for (size_t i = 0; i < dawn_part_count && call.site == NULL; ++i) {
    call.part = dawn_parts[i];
    uintptr_t offset = return_address - (uintptr_t)call.part->code;
    call.site = bsearch(&offset, call.part->sites, call.part->site_count,
                        sizeof *call.site, compare_site);
  }
  return call;
}

// `word` holds this call's return address.
uint8_t dawn_trace_note(const uintptr_t* word) {
  if (!is_trace_wanted()) return 0;
  for (noted_count = 0; noted_count < kMostFrames; ++noted_count) {
    open_call call = noted[noted_count] = find_call(*word);
    if (call.site == NULL) break;
    word += call.site->frame_words + 1;
  }
  return 0;
}

uint8_t dawn_trace_print(void) {
  int shown = 0;
  for (int i = 0; i < noted_count; ++i) {
    const dawn_part* part = noted[i].part;
    for (uint32_t number = noted[i].site->line; number != 0;) {
      if (++shown > kMostShown) {
        fputs("  ...\n", stderr);
        return 0;
      }
      const dawn_source_line* at = &part->lines[number - 1];
      fprintf(stderr, "  at %s (%s:%u)\n", part->texts + at->function,
              part->texts + at->path, at->line);
      number = at->call;
    }
  }
  return 0;
}
