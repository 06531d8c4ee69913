// DAWN_BACKTRACE, for a program built with -g. The driver compiles this file
// apart, and says whether the C compiler has libbacktrace.
#include "../internal.h"

#ifdef DAWN_HAS_LIBBACKTRACE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int is_backtrace_wanted(void) {
  const char* value = getenv("DAWN_BACKTRACE");
  return value != NULL && strcmp(value, "1") == 0;
}

#if DAWN_HAS_LIBBACKTRACE
// Clang links GCC's library, but does not search the folder of its header.
struct backtrace_state;
typedef void (*on_error)(void*, const char*, int);
struct backtrace_state* backtrace_create_state(const char*, int, on_error,
                                               void*);
int backtrace_simple(struct backtrace_state*, int, int (*)(void*, uintptr_t),
                     on_error, void*);
int backtrace_pcinfo(struct backtrace_state*, uintptr_t,
                     int (*)(void*, uintptr_t, const char*, int, const char*),
                     on_error, void*);

extern const char dawn_project_folder[];
extern const char dawn_std_folder[];

enum { kMostNoted = 1024, kMostShown = 64 };

static struct backtrace_state* reader;
static uintptr_t noted[kMostNoted];
static int noted_count;

static void ignore_error(void* unused, const char* message, int number) {
  (void)unused;
  (void)message;
  (void)number;
}

static int note_call(void* unused, uintptr_t address) {
  (void)unused;
  noted[noted_count++] = address;
  return noted_count == kMostNoted;
}

static int starts_with(const char* text, const char* start) {
  return strncmp(text, start, strlen(start)) == 0;
}

// The part of `file` after `folder`, or null. Clang leaves out the start of a
// path, as far as it is the working directory's.
static const char* within(const char* folder, const char* file) {
  for (const char* end = folder; *end != '\0'; end = strchr(end, '/') + 1) {
    if (starts_with(file, end)) return file + strlen(end);
  }
  return NULL;
}

// "shapes.area.2", or the same with middle dots, gives "area".
static void read_name(const char* label, char* name, size_t room) {
  size_t size = 0;
  for (const char* at = label; *at != '\0' && size + 1 < room; ++at) {
    int is_middle_dot = starts_with(at, "\xc2\xb7");
    if (*at != '.' && !is_middle_dot) {
      name[size++] = *at;
      continue;
    }
    at += is_middle_dot;
    if (at[1] >= '0' && at[1] <= '9') break;
    size = 0;
  }
  name[size] = '\0';
}

static int print_call(void* counter, uintptr_t address, const char* file,
                      int line, const char* label) {
  (void)address;
  int* shown = counter;
  if (file == NULL || label == NULL || strstr(file, ".dawn") == NULL ||
      within(dawn_std_folder, file) != NULL)
    return 0;
  const char* path = within(dawn_project_folder, file);
  if (path == NULL && file[0] == '/') return 0;
  if (++*shown > kMostShown) return fputs("  ...\n", stderr) >= 0;
  char name[256];
  read_name(label, name, sizeof name);
  fprintf(stderr, "  at %s (%s:%d)\n", name, path != NULL ? path : file, line);
  return 0;
}

uint8_t dawn_stack_note(void) {
  if (!is_backtrace_wanted()) return 0;
  if (reader == NULL)
    reader = backtrace_create_state(NULL, 0, ignore_error, NULL);
  noted_count = 0;
  if (reader != NULL)
    backtrace_simple(reader, 0, note_call, ignore_error, NULL);
  return 0;
}

uint8_t dawn_stack_print(void) {
  for (int i = 0, shown = 0; i < noted_count && shown <= kMostShown; ++i)
    backtrace_pcinfo(reader, noted[i], print_call, ignore_error, &shown);
  return 0;
}
#else
uint8_t dawn_stack_note(void) { return 0; }

uint8_t dawn_stack_print(void) {
  if (is_backtrace_wanted())
    fputs(
        "note: a backtrace needs a C compiler with libbacktrace, such as gcc\n",
        stderr);
  return 0;
}
#endif
#endif
