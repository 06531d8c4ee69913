#include "dawn_ffi.h"
DAWN_FFI_REQUIRE(1);

int64_t DAWN_EXTERN(count_ones)(int64_t number) {
  return __builtin_popcountll((unsigned long long)number);
}
