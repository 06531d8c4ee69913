#include "passes/lib/base/command_line.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/str_format.h"

namespace dawn {
namespace {

// Counts insertions, deletions, changes, and swaps of neighbours.
size_t EditDistance(absl::string_view a, absl::string_view b) {
  std::vector<size_t> current(b.size() + 1);
  std::iota(current.begin(), current.end(), 0);
  std::vector<size_t> previous = current;
  for (size_t i = 1; i <= a.size(); ++i) {
    std::vector<size_t> before_previous = std::exchange(previous, current);
    current[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      current[j] = std::min({previous[j] + 1, current[j - 1] + 1,
                             previous[j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        current[j] = std::min(current[j], before_previous[j - 2] + 1);
    }
  }
  return current.back();
}

absl::Status UnknownFlag(const std::string& name,
                         const std::vector<Flag>& flags) {
  std::vector<std::string> names;
  names.reserve(flags.size());
  for (const Flag& flag : flags) names.emplace_back(flag.name);
  std::string closest = ClosestName(name, names);
  return Failure("unknown option `", name, "`",
                 closest.empty() ? "" : "; did you mean `" + closest + "`?");
}

}  // namespace

absl::StatusOr<CommandLine> CommandLine::Parse(
    std::span<const std::string> words, const std::vector<Flag>& flags,
    bool stop_at_operand) {
  CommandLine line;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word.size() < 2 || word[0] != '-' ||
        (stop_at_operand && !line.operands_.empty())) {
      line.operands_.push_back(word);
      continue;
    }
    size_t equals = word.find('=');
    std::string name = word.substr(0, equals);
    auto flag = std::find_if(
        flags.begin(), flags.end(),
        [&](const Flag& candidate) { return name == candidate.name; });
    if (flag == flags.end()) return UnknownFlag(name, flags);
    std::string value;
    if (equals != std::string::npos) {
      if (flag->value_name == nullptr)
        return Failure("`", name, "` takes no value");
      value = word.substr(equals + 1);
    } else if (flag->value_name != nullptr) {
      if (++i == words.size())
        return Failure("`", name, "` needs a value: ", name, " ",
                       flag->value_name);
      value = words[i];
    }
    line.given_.emplace_back(name, value);
  }
  return line;
}

std::optional<std::string> CommandLine::Get(absl::string_view name) const {
  std::vector<std::string> values = GetAll(name);
  if (values.empty()) return std::nullopt;
  return values.back();
}

std::vector<std::string> CommandLine::GetAll(absl::string_view name) const {
  std::vector<std::string> values;
  for (const auto& [flag, value] : given_) {
    if (flag == name) values.push_back(value);
  }
  return values;
}

std::string DescribeFlags(const std::vector<Flag>& flags) {
  std::string text;
  for (const Flag& flag : flags) {
    absl::StrAppendFormat(
        &text, "  %-22s %s\n",
        absl::StrCat(flag.name, " ",
                     flag.value_name != nullptr ? flag.value_name : ""),
        flag.help);
  }
  return text;
}

std::string ClosestName(absl::string_view name,
                        const std::vector<std::string>& candidates) {
  std::string best;
  size_t best_distance = std::min<size_t>(name.size() / 3, 3);
  for (const std::string& candidate : candidates) {
    if (std::max(name.size(), candidate.size()) -
            std::min(name.size(), candidate.size()) >
        best_distance)
      continue;
    size_t distance = EditDistance(name, candidate);
    if (distance == 0 || distance > best_distance) continue;
    // Ties go by spelling, as candidates may come in hash order.
    if (best.empty() || distance < best_distance || candidate < best)
      best = candidate;
    best_distance = distance;
  }
  return best;
}

}  // namespace dawn
