// What the page may ask. Each question is answered in a process of its own,
// which the server can stop.
#pragma once

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "drivers/explore/session.h"
#include "passes/lib/os/process.h"

namespace dawn {

struct Question {
  // `target`, `file`, `diagnostics`, `build`, `listing` or `wasm`.
  std::string kind;
  // JSON, as it came from the page.
  std::string body;
  // What a build is to be called, and the file in memory that takes its IR.
  int number = 0;
  Descriptor keeping{-1};
};

// Those files, of the last few builds.
using KeptBuilds = std::map<int, Descriptor>;

// JSON, but for `wasm`.
absl::StatusOr<std::string> AnswerQuestion(const Session& session,
                                           const KeptBuilds& kept,
                                           const Question& question);

}  // namespace dawn
