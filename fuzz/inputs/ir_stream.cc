// IR streams of every language, and Core as text.

#include "drivers/base/stream_text.h"
#include "fuzz/inputs/harness.h"

namespace dawn {

void Feed(const std::string& input) {
  if (absl::StatusOr<Stream> stream = ParseStream(input); stream.ok()) {
    StreamText(*stream).IgnoreError();
  } else if (stream = StreamOfText("input", input); stream.ok()) {
    Require(StreamText(*stream).status());
  }
}

}  // namespace dawn
