#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
struct Value;
using Arr = std::vector<Value>;
using Obj = std::map<std::string, Value, std::less<>>;
struct Value {
  std::variant<long, std::string, Arr, Obj> v;
};
struct Reader {
  std::string_view data;
  size_t pos = 0;
  char current() const { return pos < data.size() ? data[pos] : '\0'; }
  bool eat(char c) {
    if (current() != c) return false;
    pos++;
    return true;
  }
  bool string(std::string& out) {
    if (!eat('"')) return false;
    size_t first = pos;
    while (current() != '"' && current() != '\0') pos++;
    out = data.substr(first, pos - first);
    return eat('"');
  }
  bool value(Value& out) {
    if (current() == '"') return string(out.v.emplace<std::string>());
    if (eat('[')) {
      auto& items = out.v.emplace<Arr>();
      while (!eat(']'))
        if (!(items.empty() || eat(',')) || !value(items.emplace_back()))
          return false;
      return true;
    }
    if (eat('{')) {
      auto& fields = out.v.emplace<Obj>();
      while (!eat('}')) {
        std::string key;
        if (!(fields.empty() || eat(',')) || !string(key) || !eat(':'))
          return false;
        if (!value(fields[std::move(key)])) return false;
      }
      return true;
    }
    size_t first = pos;
    long n = 0;
    while (current() >= '0' && current() <= '9') n = n * 10 + data[pos++] - '0';
    out.v = n;
    return pos > first;
  }
};
static void write(std::string& out, const Value& value) {
  const char* separator = "";
  if (auto* n = std::get_if<long>(&value.v)) {
    out += std::to_string(*n);
  } else if (auto* text = std::get_if<std::string>(&value.v)) {
    out.append("\"").append(*text).append("\"");
  } else if (auto* items = std::get_if<Arr>(&value.v)) {
    out += '[';
    for (auto& item : *items) {
      out += std::exchange(separator, ",");
      write(out, item);
    }
    out += ']';
  } else if (auto* fields = std::get_if<Obj>(&value.v)) {
    out += '{';
    for (auto& [key, item] : *fields) {
      out.append(std::exchange(separator, ","))
          .append("\"")
          .append(key)
          .append("\":");
      write(out, item);
    }
    out += '}';
  }
}
template <class T>
const T* field(const Value& value, std::string_view key) {
  auto* fields = std::get_if<Obj>(&value.v);
  if (!fields) return nullptr;
  auto found = fields->find(key);
  return found == fields->end() ? nullptr : std::get_if<T>(&found->second.v);
}
static long whole(const Value& value, std::string_view key) {
  auto* n = field<long>(value, key);
  return n ? *n : 0;
}
static void add_total(Value& order, long total) {
  auto* lines = field<Arr>(order, "lines");
  if (!lines) return;
  for (auto& line : *lines)
    total += whole(line, "count") * whole(line, "cents");
  (*std::get_if<Obj>(&order.v))["total"].v = total;
}
int main(int, char** av) {
  using std::to_string;
  std::string text;
  for (int i = 0; i < 500; i++) {
    text += (i ? ",{\"id\":" : "[{\"id\":") + to_string(i) +
            ",\"customer\":\"customer number " + to_string(i % 53) +
            "\",\"lines\":";
    for (int k = 0; k <= i % 4; k++)
      text += (k ? ",{\"sku\":\"item-" : "[{\"sku\":\"item-") +
              to_string(i * k) + "\",\"count\":" + to_string(k + 1) +
              ",\"cents\":" + to_string(i * 7 + k) + "}";
    text += "]}";
  }
  text += ']';
  long sum = 0;
  for (long round = 0, n = atol(av[1]); round < n; round++) {
    Value document;
    if (!Reader{text}.value(document)) return 1;
    auto* orders = std::get_if<Arr>(&document.v);
    if (!orders) return 1;
    for (auto& order : *orders) add_total(order, round);
    text.clear();
    write(text, document);
    sum += (long)text.size() + whole((*orders)[round % 500], "total");
  }
  printf("%ld\n", sum);
}
