// What an editor sends the language server: frames, and the messages in them.

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "drivers/lsp/framing.h"
#include "drivers/lsp/positions.h"
#include "drivers/lsp/server.h"
#include "fuzz/inputs/harness.h"
#include "passes/lib/os/process.h"

namespace dawn {
namespace {

// Whether no URI in the message names a file outside `folder`.
bool StaysIn(const std::string& folder, const Json& value) {
  if (value.is_structured())
    return std::all_of(value.begin(), value.end(),
                       [&](const Json& part) { return StaysIn(folder, part); });
  if (!value.is_string()) return true;
  std::optional<std::string> path = PathOfUri(value.get<std::string>());
  return !path ||
         std::filesystem::path(*path).lexically_normal().string().starts_with(
             folder);
}

std::vector<std::string> BodiesIn(const std::string& input) {
  // Few mutations keep a frame's length true, so an input may also be bare
  // messages, one a line.
  if (input.starts_with("{")) return absl::StrSplit(input, '\n');
  absl::StatusOr<Descriptor> stream = Descriptor::InMemory(input);
  Require(stream.status());
  FrameReader reader(stream->number());
  std::vector<std::string> bodies;
  for (std::string body; reader.Read(body) == FrameReader::Result::kFrame;)
    bodies.push_back(body);
  return bodies;
}

}  // namespace

void Feed(const std::string& input) {
  // With no curl and no java to be found, nothing can be fetched.
  setenv("PATH", "/nonexistent", 1);
  std::string folder = std::filesystem::current_path() / "";
  Server server({}, [](const Json& message) { Dump(message); });
  for (std::string& body : BodiesIn(input)) {
    absl::StrReplaceAll({{"file:///", UriOfPath(folder)}}, &body);
    if (!StaysIn(folder, Json::parse(body, nullptr, false))) continue;
    server.Receive(body);
    server.PublishDiagnostics();
  }
}

}  // namespace dawn
