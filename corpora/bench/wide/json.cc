#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <variant>
#include <vector>
struct Json;
using Items = std::vector<Json>;
struct Field;
using Fields = std::vector<Field>;
struct Json {
  std::variant<bool, long, std::string, Items, Fields> v;
};
struct Field {
  std::string key;
  Json item;
};
static std::string render(const Json& json) {
  if (auto* flag = std::get_if<bool>(&json.v)) return *flag ? "true" : "false";
  if (auto* n = std::get_if<long>(&json.v)) return std::to_string(*n);
  if (auto* s = std::get_if<std::string>(&json.v)) return '"' + *s + '"';
  std::string out;
  if (auto* items = std::get_if<Items>(&json.v)) {
    for (auto& item : *items) out += (out.empty() ? "[" : ", ") + render(item);
    return out + "]";
  }
  for (auto& [key, item] : *std::get_if<Fields>(&json.v))
    out += (out.empty() ? "{\"" : ", \"") + key + "\": " + render(item);
  return out + "}";
}
struct Parser {
  std::string_view s;
  size_t at = 0;
  int peek() const { return at < s.size() ? s[at] : -1; }
  void skip_spaces() {
    while (peek() == ' ') at++;
  }
  bool literal(std::string_view word) {
    skip_spaces();
    if (!s.substr(at).starts_with(word)) return false;
    at += word.size();
    return true;
  }
  bool text(std::string& out) {
    if (!literal("\"")) return false;
    size_t from = at;
    for (; peek() != '"'; at++)
      if (peek() < 0) return false;
    out = s.substr(from, at++ - from);
    return true;
  }
  bool value(Json& out) {
    skip_spaces();
    switch (peek()) {
      case '[': {
        auto& items = out.v.emplace<Items>();
        do {
          at++;
          if (!value(items.emplace_back())) return false;
        } while (peek() == ',');
        return literal("]");
      }
      case '{': {
        auto& fields = out.v.emplace<Fields>();
        do {
          at++;
          auto& [key, item] = fields.emplace_back();
          if (!text(key) || !literal(":") || !value(item)) return false;
        } while (peek() == ',');
        return literal("}");
      }
      case 't':
        out.v = true;
        return literal("true");
      case 'f':
        out.v = false;
        return literal("false");
      case '"':
        return text(out.v.emplace<std::string>());
      default:
        if (peek() < '0' || peek() > '9') return false;
        long n = 0;
        while (peek() >= '0' && peek() <= '9') n = n * 10 + s[at++] - '0';
        out.v = n;
        return true;
    }
  }
};
static long weight(const Json& json) {
  if (auto* flag = std::get_if<bool>(&json.v)) return *flag;
  if (auto* n = std::get_if<long>(&json.v)) return *n;
  if (auto* s = std::get_if<std::string>(&json.v)) return s->size();
  long sum = 0;
  if (auto* items = std::get_if<Items>(&json.v)) {
    for (auto& item : *items) sum += weight(item);
    return sum;
  }
  for (auto& [key, item] : *std::get_if<Fields>(&json.v))
    sum += key.size() + weight(item);
  return sum;
}
int main(int, char** av) {
  Items records;
  for (long i = 0; i < 500; i++) {
    std::string name = "user ";
    for (long k = 0; k < i % 9; k++) name += "ab";
    Items scores;
    for (long k = 0; k <= i % 7; k++) scores.push_back({i * k});
    records.push_back({Fields{{"id", {i}},
                              {"name", {name}},
                              {"active", {i % 3 == 0}},
                              {"scores", {scores}}}});
  }
  std::string document = render({records});
  long sum = 0;
  for (long i = 0, n = atol(av[1]); i < n; i++) {
    Json json;
    if (!Parser{document}.value(json)) return 1;
    sum += weight(json);
  }
  printf("%zu %ld\n", document.size(), sum);
}
