// The counters of `test --coverage`. Modules are compiled apart, so a counter
// has no place in an array, but a key in a table with linear probing.
#include "../internal.h"

#include <string.h>

// A slot is free while its count is 0.
typedef struct {
  int64_t key;
  int64_t count;
} coverage_counter;

static coverage_counter* counters;
static size_t counter_slots;
static size_t counters_used;

#ifdef DAWN_THREADS
#include <pthread.h>
static pthread_mutex_t counters_lock = PTHREAD_MUTEX_INITIALIZER;
static void lock_counters(void) { pthread_mutex_lock(&counters_lock); }
static void unlock_counters(void) { pthread_mutex_unlock(&counters_lock); }
#else
static void lock_counters(void) {}
static void unlock_counters(void) {}
#endif

static coverage_counter* find_counter(int64_t key) {
  // A module's keys are consecutive, and the product spreads them.
  size_t at = (size_t)((uint64_t)key * 0x9e3779b97f4a7c15u >> 32);
  for (;; ++at) {
    coverage_counter* slot = &counters[at & (counter_slots - 1)];
    if (slot->key == key || slot->count == 0) return slot;
  }
}

static void grow_counters(void) {
  coverage_counter* old = counters;
  size_t old_slots = counter_slots;
  counter_slots = old_slots == 0 ? 64 : old_slots * 2;
  counters = dawn_reallocate(NULL, counter_slots * sizeof *counters);
  memset(counters, 0, counter_slots * sizeof *counters);
  for (size_t i = 0; i < old_slots; ++i) {
    if (old[i].count != 0) *find_counter(old[i].key) = old[i];
  }
  if (old != NULL) dawn_deallocate(old);
}

uint8_t dawn_coverage_hit(int64_t key) {
  lock_counters();
  if (counters_used * 2 >= counter_slots) grow_counters();
  coverage_counter* counter = find_counter(key);
  counter->key = key;
  if (counter->count++ == 0) ++counters_used;
  unlock_counters();
  return 0;
}

dawn_ref dawn_coverage_counts(void) {
  dawn_ref bytes = dawn_string_new(0);
  lock_counters();
  for (size_t i = 0; i < counter_slots; ++i) {
    if (counters[i].count != 0)
      bytes = dawn_string_append(bytes, &counters[i], sizeof counters[i]);
  }
  unlock_counters();
  return bytes;
}
