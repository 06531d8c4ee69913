// The two clocks.
#include "../internal.h"

#include <time.h>

enum { kNanosecondsInSecond = 1000000000 };

int64_t dawn_clock_read(uint8_t is_wall) {
  struct timespec now = {0, 0};
  clock_gettime(is_wall ? CLOCK_REALTIME : CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * kNanosecondsInSecond + now.tv_nsec;
}

// A signal can cut a sleep short. A wasm host may round it down, or have none.
uint8_t dawn_clock_sleep(int64_t nanoseconds) {
  int64_t start = dawn_clock_read(0);
  for (int64_t rest = nanoseconds; rest > 0;
       rest = nanoseconds - (dawn_clock_read(0) - start)) {
    struct timespec span = {rest / kNanosecondsInSecond,
                            rest % kNanosecondsInSecond};
    nanosleep(&span, NULL);
  }
  return 0;
}
