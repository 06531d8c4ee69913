// The twin of examples/projects/log_analyser with no options, for one log.
#include <re2/re2.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace {

struct Traffic {
  void Add(int64_t size) {
    ++requests;
    bytes += size;
  }

  int64_t requests = 0;
  int64_t bytes = 0;
};

using Row = std::pair<std::string, Traffic>;

int64_t Number(std::string_view digits) {
  int64_t value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

// Reads `10/Oct/2023:13:55:36 -0700`, far faster than `strptime` and `timegm`.
std::optional<int64_t> UnixSeconds(std::string_view text) {
  constexpr std::string_view kMonths = "JanFebMarAprMayJunJulAugSepOctNovDec";
  if (text.size() != 26) return std::nullopt;
  const auto field = [&](size_t at, size_t size) {
    return static_cast<int>(Number(text.substr(at, size)));
  };
  const size_t month = kMonths.find(text.substr(3, 3));
  if (month == std::string_view::npos) return std::nullopt;
  const auto date = std::chrono::year(field(7, 4)) /
                    static_cast<int>(month / 3 + 1) / field(0, 2);
  if (!date.ok()) return std::nullopt;
  const int offset =
      (text[21] == '-' ? -1 : 1) * (field(22, 2) * 60 + field(24, 2));
  const int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
  return ((days * 24 + field(12, 2)) * 60 + field(15, 2) - offset) * 60 +
         field(18, 2);
}

std::string HourText(int64_t hour) {
  const time_t start = hour * 3600;
  tm parts;
  char text[32];
  strftime(text, sizeof text, "%Y-%m-%d %H:00 +0000", gmtime_r(&start, &parts));
  return text;
}

void Print(const char* title, const std::vector<Row>& rows) {
  printf("%10s %15s  %s\n", "requests", "bytes", title);
  for (const auto& [key, traffic] : rows) {
    printf("%10ld %15ld  %s\n", traffic.requests, traffic.bytes, key.c_str());
  }
}

void Report(const std::unordered_map<int64_t, Traffic>& hours,
            const std::unordered_map<std::string, Traffic>& statuses,
            const std::unordered_map<std::string, Traffic>& paths) {
  std::vector<Row> rows;
  for (const auto& [hour, traffic] : std::map(hours.begin(), hours.end())) {
    rows.emplace_back(HourText(hour), traffic);
  }
  Print("hour", rows);
  puts("");

  const std::map sorted(statuses.begin(), statuses.end());
  Print("status", {sorted.begin(), sorted.end()});
  puts("");

  rows.assign(paths.begin(), paths.end());
  std::sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) {
    return a.second.requests != b.second.requests
               ? a.second.requests > b.second.requests
               : a.first < b.first;
  });
  rows.resize(std::min<size_t>(rows.size(), 10));
  Print("path", rows);
}

}  // namespace

int main(int count, char** words) {
  if (count != 2) return 2;
  const RE2 pattern(
      R"re(^\S+ \S+ \S+ \[([^\]]+)\] "(?:[A-Z]+ ([^ ?"\\]+))?(?:[^"\\]|\\.)*" )re"
      R"re((\d{3}) (?:(\d{1,15})|-)(?: |$))re");
  std::unordered_map<int64_t, Traffic> hours;
  std::unordered_map<std::string, Traffic> statuses;
  std::unordered_map<std::string, Traffic> paths;
  std::ifstream log(words[1]);
  std::string path;
  std::string status;
  for (std::string line; std::getline(log, line);) {
    re2::StringPiece time;
    re2::StringPiece size;
    if (!RE2::PartialMatch(line, pattern, &time, &path, &status, &size)) {
      continue;
    }
    const std::optional<int64_t> seconds =
        UnixSeconds({time.data(), time.size()});
    if (!seconds) continue;
    const int64_t bytes = Number({size.data(), size.size()});
    if (path.empty()) path = "-";
    hours[*seconds / 3600].Add(bytes);
    statuses[status].Add(bytes);
    paths[path].Add(bytes);
  }
  Report(hours, statuses, paths);
}
