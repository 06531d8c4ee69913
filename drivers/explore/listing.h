// What a pass wrote, as lines of text that know their source lines.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "ir-schema/core/core.h"
#include "ir-schema/stream/stream.h"

namespace dawn {

// The modules that the user wrote, and not std's or a dependency's.
struct OwnModules {
  // From the output of `load`.
  static absl::StatusOr<OwnModules> In(const std::string& sources);

  std::set<std::string> names;
  std::set<std::string> paths;
};

// Lines of the user's files: where some code is written, and then each call by
// which it was inlined.
using Place = std::vector<std::pair<std::string, int>>;

// Numbers the places, so that one fits where a pass expects a line.
class Places {
 public:
  // Of the empty place. It is not 0, which a pass takes for "as before".
  static constexpr int kNone = 1;

  explicit Places(const OwnModules& own) : own_(own) {}

  // `line` is plain or traced, and is in a function of the file at `path`.
  int Add(const std::string& path, int line);
  // Replaces each of the function's lines with the number of its place, and
  // says whether any is the user's.
  bool Relabel(Function& function);

  const OwnModules& own() const { return own_; }
  const std::vector<Place>& all() const { return all_; }

 private:
  const OwnModules& own_;
  std::vector<Place> all_{kNone + 1};
  std::map<Place, int> numbers_{{Place(), kNone}};
};

// A function, or what stands between functions.
struct Section {
  void Add(absl::string_view line, int place = Places::kNone) {
    lines.emplace_back(line);
    places.push_back(place);
  }

  // By which it is found again in another pass's output.
  std::string name;
  std::vector<std::string> lines;
  std::vector<int> places;
};

// Of any language but Artifact. Unless `is_whole`, it has only the user's code.
absl::StatusOr<std::vector<Section>> ListIr(const Stream& stream, bool is_whole,
                                            Places& places);

// Without the empty one that follows the last line's end.
std::vector<absl::string_view> LinesOf(absl::string_view text);

}  // namespace dawn
