// Joins a harness to libFuzzer.

#include <cstdint>

#include "fuzz/inputs/harness.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  dawn::Feed(std::string(data, data + size));
  return 0;
}
