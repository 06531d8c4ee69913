// Random bytes.
#include "../internal.h"

#include <errno.h>
#include <unistd.h>

// What getentropy allows.
enum { kEntropyAtOnce = 256 };

dawn_ref dawn_random_bytes(int64_t count) {
  dawn_ref bytes = dawn_string_new(count);
  for (int64_t at = 0; at < count; at += kEntropyAtOnce) {
    size_t size = count - at < kEntropyAtOnce ? count - at : kEntropyAtOnce;
    if (getentropy(DAWN_ELEMENTS(char, bytes) + at, size) != 0)
      dawn_fatal_error("cannot read random bytes", errno);
  }
  DAWN_LENGTH(bytes) = count;
  return bytes;
}
