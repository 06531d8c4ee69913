#include "ir-schema/core/traced_line.h"

#include <deque>

#include "absl/container/flat_hash_map.h"

namespace dawn {
namespace {

std::deque<TracedLine>& AllTraces() {
  static auto* const all = new std::deque<TracedLine>;
  return *all;
}

}  // namespace

int Intern(const TracedLine& traced) {
  static auto* const lines = new absl::flat_hash_map<TracedLine, int>;
  auto [entry, is_new] =
      lines->try_emplace(traced, ~static_cast<int>(AllTraces().size()));
  if (is_new) AllTraces().push_back(traced);
  return entry->second;
}

const TracedLine& TraceOf(int line) { return AllTraces()[~line]; }

int PlainLine(int line) {
  while (IsTraced(line)) {
    const TracedLine& traced = TraceOf(line);
    line = traced.call != 0 ? traced.call : traced.line;
  }
  return line;
}

int InlinedLine(int line, int call) {
  // A plain line may be of another file.
  if (!IsTraced(line)) return call;
  TracedLine traced = TraceOf(line);
  traced.call = InlinedLine(traced.call, call);
  return Intern(traced);
}

}  // namespace dawn
