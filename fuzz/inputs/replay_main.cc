// Feeds the named files to a harness, with no fuzzer and no sanitizer.

#include "fuzz/inputs/harness.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"

int main(int argc, char** argv) {
  return dawn::RunOnLargeStack("replay", [&] {
    for (int i = 1; i < argc; ++i) {
      std::fprintf(stderr, "Running: %s\n", argv[i]);
      absl::StatusOr<std::string> input = dawn::ReadFile(argv[i]);
      dawn::Require(input.status());
      dawn::Feed(*input);
    }
    return dawn::kExitOk;
  });
}
