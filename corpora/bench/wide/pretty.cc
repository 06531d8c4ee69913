#include <cctype>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <variant>
#include <vector>
struct Json;
struct Member;
using Items = std::vector<Json>;
using Members = std::vector<Member>;
struct Json {
  std::variant<std::monostate, bool, double, std::string, Items, Members> v;
};
struct Member {
  std::string key;
  Json item;
};
static void quote(std::string_view text, std::string& out) {
  out += '"';
  for (char c : text) {
    if (c == '"' || c == '\\' || c == '\n') out += '\\';
    out += c == '\n' ? 'n' : c;
  }
  out += '"';
}
template <class T, class F>
void block(char open, const std::vector<T>& lines, char close, size_t depth,
           std::string& out, F write) {
  out += open;
  for (auto& line : lines) {
    out += &line == lines.data() ? "\n" : ",\n";
    out.append(2 * depth + 2, ' ');
    write(line);
  }
  if (!lines.empty()) out.append("\n").append(2 * depth, ' ');
  out += close;
}
static void pretty(const Json& json, size_t depth, std::string& out) {
  if (auto* flag = std::get_if<bool>(&json.v)) {
    out += *flag ? "true" : "false";
  } else if (auto* number = std::get_if<double>(&json.v)) {
    char buffer[32];
    std::string_view digits(buffer,
                            std::to_chars(buffer, buffer + 32, *number).ptr);
    out += digits;
    if (digits.find('.') == digits.npos) out += ".0";
  } else if (auto* text = std::get_if<std::string>(&json.v)) {
    quote(*text, out);
  } else if (auto* items = std::get_if<Items>(&json.v)) {
    block('[', *items, ']', depth, out,
          [&](const Json& item) { pretty(item, depth + 1, out); });
  } else if (auto* members = std::get_if<Members>(&json.v)) {
    block('{', *members, '}', depth, out, [&](const Member& member) {
      quote(member.key, out);
      out += ": ";
      pretty(member.item, depth + 1, out);
    });
  } else {
    out += "null";
  }
}
struct Parser {
  std::string_view s;
  size_t at = 0;
  char peek() const { return at < s.size() ? s[at] : '?'; }
  void skip() {
    while (peek() == ' ' || peek() == '\n') at++;
  }
  bool expect(std::string_view word) {
    if (!s.substr(at).starts_with(word)) return false;
    at += word.size();
    return true;
  }
  bool text(std::string& out) {
    if (!expect("\"")) return false;
    for (; at < s.size() && s[at] != '"'; at++) {
      if (s[at] == '\\') {
        at++;
        out += peek() == 'n' ? '\n' : peek();
      } else {
        out += s[at];
      }
    }
    return at < s.size() && expect("\"");
  }
  bool read(Member& out) {
    skip();
    if (!text(out.key)) return false;
    skip();
    return expect(":") && read(out.item);
  }
  template <class T>
  bool separated(char close, std::vector<T>& found) {
    at++;
    for (skip(); peek() != close; skip())
      if (!(found.empty() || expect(",")) || !read(found.emplace_back()))
        return false;
    at++;
    return true;
  }
  bool read(Json& out) {
    skip();
    switch (peek()) {
      case 'n':
        return expect("null");
      case 't':
        out.v = true;
        return expect("true");
      case 'f':
        out.v = false;
        return expect("false");
      case '"':
        return text(out.v.emplace<std::string>());
      case '[':
        return separated(']', out.v.emplace<Items>());
      case '{':
        return separated('}', out.v.emplace<Members>());
      default:
        size_t from = at;
        while (isdigit(peek()) || peek() == '.' || peek() == '-') at++;
        return std::from_chars(s.data() + from, s.data() + at,
                               out.v.emplace<double>())
                   .ec == std::errc();
    }
  }
};
static Json place(int i) {
  using std::to_string;
  Json owner;
  if (i % 4 != 0)
    owner.v =
        Members{{"code", {"op-" + to_string(i % 17)}}, {"zones", {Items{}}}};
  return {Members{
      {"name", {"Stop \"" + to_string(i) + "\"\non line " + to_string(i % 12)}},
      {"position",
       {Items{{(i * 37 % 9000 + 1) / 100.0}, {(-1 - i * 91 % 18000) / 100.0}}}},
      {"sheltered", {i % 3 == 0}},
      {"operator", owner}}};
}
int main(int, char** av) {
  Items stops;
  for (int i = 0; i < 400; i++) stops.push_back(place(i));
  std::string text;
  pretty({Members{{"stops", {stops}}}}, 0, text);
  size_t sum = 0;
  for (long i = 0, n = atol(av[1]); i < n; i++) {
    Json json;
    Parser parser{text};
    if (!parser.read(json)) return 1;
    sum += parser.at;
    std::string again;
    pretty(json, 0, again);
    text.swap(again);
  }
  printf("%zu %s\n", sum, text.c_str() + text.size() - 240);
}
