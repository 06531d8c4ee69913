#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using View = std::string_view;
struct Request {
  std::string user, path;
  long status, millis;
};
struct Timings {
  long failures = 0;
  std::vector<long> millis;
};
static std::vector<View> split(View text, char separator) {
  std::vector<View> pieces;
  for (size_t from = 0, to; from <= text.size(); from = to + 1) {
    to = std::min(text.find(separator, from), text.size());
    pieces.push_back(text.substr(from, to - from));
  }
  return pieces;
}
static std::optional<long> number(View text) {
  long n = 0;
  auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), n);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  return n;
}
static std::optional<View> setting(std::span<const View> words, View name) {
  for (View word : words) {
    size_t cut = word.find('=');
    if (cut != View::npos && word.substr(0, cut) == name)
      return word.substr(cut + 1);
  }
  return {};
}
static std::optional<Request> parse_request(View line) {
  auto words = split(line, ' ');
  if (words.size() < 3) return {};
  auto settings = std::span<const View>(words).subspan(3);
  auto took = setting(settings, "took"), user = setting(settings, "user");
  if (!took || !user) return {};
  if (took->ends_with("ms")) took->remove_suffix(2);
  auto status = number(words[2]), millis = number(*took);
  if (!status || !millis) return {};
  Request request{std::string(*user),
                  std::string(words[1].substr(0, words[1].find('?'))), *status,
                  *millis};
  for (char& c : request.user) c = tolower(c);
  return request;
}
struct Digest {
  long flaws;
  std::unordered_map<std::string, Timings> by_path;
  std::unordered_map<std::string, std::unordered_set<std::string>> by_user;
  void note(View line) {
    auto request = parse_request(line);
    if (!request) {
      flaws++;
      return;
    }
    Timings& timings = by_path[request->path];
    timings.failures += request->status >= 500;
    timings.millis.push_back(request->millis);
    by_user[request->user].insert(request->path);
  }
  long score() {
    long sum = flaws;
    for (auto& [path, t] : by_path) {
      std::sort(t.millis.begin(), t.millis.end());
      sum += t.millis[t.millis.size() / 2] + t.failures;
    }
    for (auto& [user, paths] : by_user) sum += (long)paths.size();
    return sum;
  }
};
int main(int, char** av) {
  using std::to_string;
  std::string log;
  for (long i = 0; i < 10000; i++) {
    long seed = (i + 1) * 48271 % 2147483647 * 48271 % 2147483647;
    log += (i ? "\nGET /api/items/" : "GET /api/items/") + to_string(seed % 60);
    if (seed % 7 < 2) log += "?page=" + to_string(i % 9);
    log += seed % 101 == 0 ? " -" : seed % 13 == 0 ? " 503" : " 200";
    log += " user=User" + to_string(seed / 60 % 300) +
           " took=" + to_string(seed / 7 % 900) + "ms";
  }
  long sum = 0;
  for (long round = 0, n = atol(av[1]); round < n; round++) {
    Digest digest{round};
    for (View line : split(log, '\n')) digest.note(line);
    sum += digest.score();
  }
  printf("%ld\n", sum);
}
