// The two clocks.
#include "internal.h"

#include <errno.h>
#include <time.h>

enum { kNanosecondsInSecond = 1000000000 };

int64_t dawn_clock_read(uint8_t is_wall) {
  struct timespec now = {0, 0};
  clock_gettime(is_wall ? CLOCK_REALTIME : CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * kNanosecondsInSecond + now.tv_nsec;
}

uint8_t dawn_clock_sleep(int64_t nanoseconds) {
  struct timespec rest = {nanoseconds / kNanosecondsInSecond,
                          nanoseconds % kNanosecondsInSecond};
  while (nanosleep(&rest, &rest) != 0 && errno == EINTR) continue;
  return 0;
}
