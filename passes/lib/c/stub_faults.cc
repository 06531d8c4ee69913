#include "passes/lib/c/stub_faults.h"

#include <optional>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "re2/re2.h"

namespace dawn {
namespace {

// A trial of the first n suspects excuses the others, and the trial of all has
// failed. Bisects for the first suspect that fails it. Nothing when it fails
// with none.
std::optional<size_t> FindCulprit(size_t count,
                                  absl::FunctionRef<bool(size_t)> passes) {
  if (count == 0 || !passes(0)) return std::nullopt;
  size_t good = 0;
  size_t bad = count;
  while (bad - good > 1) {
    size_t middle = good + (bad - good) / 2;
    (passes(middle) ? good : bad) = middle;
  }
  // With all tried, it may pass after all: then the failure was by chance.
  if (bad == count && passes(count)) return std::nullopt;
  return good;
}

}  // namespace

std::string MistypedStub(const std::string& prototypes, Trial compiles_with) {
  static constexpr LazyRE2 kPrototype = {R"(\w+\*? dawn_x_(\w+)\(.*\);)"};
  std::vector<std::string> lines = absl::StrSplit(prototypes, '\n');
  std::vector<size_t> suspects;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (RE2::FullMatch(lines[i], *kPrototype)) suspects.push_back(i);
  }
  // A stub is excused by leaving its prototype out.
  std::optional<size_t> culprit = FindCulprit(suspects.size(), [&](size_t n) {
    std::vector<std::string> kept = lines;
    for (size_t i = n; i < suspects.size(); ++i) kept[suspects[i]].clear();
    return compiles_with(absl::StrJoin(kept, "\n"));
  });
  if (!culprit) return "";
  std::string symbol;
  RE2::FullMatch(lines[suspects[*culprit]], *kPrototype, &symbol);
  return absl::StrCat("the stub DAWN_EXTERN(", symbol,
                      ") has another signature than its `extern c` function: "
                      "an Int is an int64_t, a Float a double, and a Unit a "
                      "dawn_unit\n");
}

std::string MissingStub(const std::string& program, Trial links_with) {
  static constexpr LazyRE2 kMention = {R"(\bdawn_x_(\w+)\()", RE2::Latin1};
  std::set<std::string> mentioned;
  re2::StringPiece rest(program);
  for (std::string symbol; RE2::FindAndConsume(&rest, *kMention, &symbol);)
    mentioned.insert(symbol);
  std::vector<std::string> suspects(mentioned.begin(), mentioned.end());
  // A stub is excused by a weak definition, which yields to the real one.
  std::optional<size_t> culprit = FindCulprit(suspects.size(), [&](size_t n) {
    std::string stand_ins = "typedef int not_empty;\n";
    for (size_t i = n; i < suspects.size(); ++i)
      absl::StrAppend(&stand_ins, "__attribute__((weak)) void dawn_x_",
                      suspects[i], "(void) {}\n");
    return links_with(stand_ins);
  });
  if (!culprit) return "";
  const std::string& symbol = suspects[*culprit];
  return absl::StrCat("`extern c \"", symbol,
                      "\"` has no stub: define DAWN_EXTERN(", symbol,
                      ") in a C file under src/, and list it in dawn.toml, "
                      "under `[native]` as `sources = [...]`");
}

}  // namespace dawn
