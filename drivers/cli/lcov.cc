// geninfo(1), of the lcov package, describes the format.
#include "drivers/cli/lcov.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

struct Share {
  void Add(int64_t count) {
    ++found;
    if (count > 0) ++hit;
  }

  int64_t hit = 0;
  int64_t found = 0;
};

struct Shares {
  void Add(const FileCoverage& file) {
    for (const auto& [line, count] : file.lines) lines.Add(count);
    for (const FileCoverage::Function& it : file.functions)
      functions.Add(it.count);
    for (const auto& [line, counts] : file.decisions) {
      for (int64_t count : counts) branches.Add(count);
    }
  }

  Share lines;
  Share functions;
  Share branches;
};

std::string FunctionRows(const FileCoverage& file) {
  std::string places;
  std::string counts;
  for (const FileCoverage::Function& function : file.functions) {
    // A comma would end the name.
    std::string name = absl::StrReplaceAll(function.name, {{",", ";"}});
    absl::StrAppend(&places, "FN:", function.line, ",", name, "\n");
    absl::StrAppend(&counts, "FNDA:", function.count, ",", name, "\n");
  }
  return places + counts;
}

std::string BranchRows(const FileCoverage& file) {
  std::string text;
  std::map<int, int> decisions_on_line;
  for (const auto& [line, counts] : file.decisions) {
    int number = decisions_on_line[line]++;
    bool is_reached = *std::ranges::max_element(counts) > 0;
    for (size_t i = 0; i < counts.size(); ++i)
      absl::StrAppend(&text, "BRDA:", line, ",", number, ",", i, ",",
                      is_reached ? absl::StrCat(counts[i]) : "-", "\n");
  }
  return text;
}

// It rounds down, so that 100% means all.
std::string Describe(Share share) {
  if (share.found == 0) return "-";
  return absl::StrFormat("%d/%d %3d%%", share.hit, share.found,
                         share.hit * 100 / share.found);
}

using Row = std::array<std::string, 4>;

Row RowOf(const std::string& name, const Shares& shares) {
  return {name, Describe(shares.lines), Describe(shares.functions),
          Describe(shares.branches)};
}

}  // namespace

FileCoverage FileCoverage::Of(const CoverageMap& map,
                              const Counters& counters) {
  auto count_of = [&](int counter) -> int64_t {
    if (counter == CoverageMap::kNoCounter) return 0;
    auto found = counters.find(map.KeyOf(counter));
    return found == counters.end() ? 0 : found->second;
  };
  FileCoverage file{.path = map.path};
  for (const auto& [line, counter] : map.lines)
    file.lines[line] = std::max(file.lines[line], count_of(counter));
  for (const auto& [line, counter, name] : map.functions)
    file.functions.push_back({line, name, count_of(counter)});
  std::ranges::stable_sort(file.functions, {}, &Function::line);
  for (const auto& [line, branches] : map.decisions) {
    std::vector<int64_t> counts;
    for (const auto& [counter, less] : branches)
      counts.push_back(count_of(counter) - count_of(less));
    file.decisions.emplace(line, std::move(counts));
  }
  return file;
}

std::string AsLcov(const std::vector<FileCoverage>& files,
                   const std::string& folder) {
  std::error_code error;
  fs::path root = fs::canonical(folder, error);
  std::string text;
  for (const FileCoverage& file : files) {
    Shares shares;
    shares.Add(file);
    absl::StrAppend(&text, "TN:\nSF:", (root / file.path).string(), "\n",
                    FunctionRows(file), "FNF:", shares.functions.found,
                    "\nFNH:", shares.functions.hit, "\n", BranchRows(file),
                    "BRF:", shares.branches.found,
                    "\nBRH:", shares.branches.hit, "\n");
    for (const auto& [line, count] : file.lines)
      absl::StrAppend(&text, "DA:", line, ",", count, "\n");
    absl::StrAppend(&text, "LF:", shares.lines.found, "\nLH:", shares.lines.hit,
                    "\nend_of_record\n");
  }
  return text;
}

std::string AsTable(const std::vector<FileCoverage>& files,
                    const std::string& folder) {
  std::vector<Row> rows = {{"File", "Lines", "Functions", "Branches"}};
  Shares total;
  for (const FileCoverage& file : files) {
    Shares shares;
    shares.Add(file);
    total.Add(file);
    rows.push_back(RowOf(ShownPath(file.path, folder), shares));
  }
  if (files.size() != 1) rows.push_back(RowOf("Total", total));

  std::array<int, std::tuple_size_v<Row>> widths{};
  for (const Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max<int>(widths[i], row[i].size());
  }
  std::string text;
  for (const Row& row : rows) {
    absl::StrAppendFormat(&text, "%-*s", widths[0], row[0]);
    for (size_t i = 1; i < row.size(); ++i)
      absl::StrAppendFormat(&text, "   %*s", widths[i], row[i]);
    text += "\n";
  }
  return text;
}

}  // namespace dawn
