// Recursive descent, as combinators that refer to themselves are no C++ habit.
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
struct Sexp {
  enum { kNumber, kSymbol, kQuoted, kGroup } kind;
  long value = 0;
  std::string name;
  std::vector<Sexp> items;
};
struct Reader {
  std::string_view source;
  size_t at = 0;
  char peek() const { return at < source.size() ? source[at] : '\0'; }
  template <class F>
  std::string_view run_of(F accepts) {
    size_t from = at;
    while (accepts(peek())) at++;
    return source.substr(from, at - from);
  }
  void skip_spaces() {
    run_of([](char c) { return c == ' ' || c == '\n'; });
  }
  bool take(char wanted) {
    if (peek() != wanted) return false;
    at++;
    return true;
  }
  std::optional<Sexp> sexp() {
    skip_spaces();
    auto digits = run_of([](char c) { return c >= '0' && c <= '9'; });
    if (!digits.empty()) {
      long n = 0;
      for (char digit : digits) n = n * 10 + digit - '0';
      return Sexp{Sexp::kNumber, n};
    }
    auto name =
        run_of([](char c) { return (c >= 'a' && c <= 'z') || c == '-'; });
    if (!name.empty()) return Sexp{Sexp::kSymbol, 0, std::string(name)};
    if (take('\'')) {
      auto inner = sexp();
      if (!inner) return {};
      Sexp quoted{Sexp::kQuoted};
      quoted.items.push_back(std::move(*inner));
      return quoted;
    }
    if (!take('(')) return {};
    Sexp group{Sexp::kGroup};
    while (auto item = sexp()) group.items.push_back(std::move(*item));
    if (!take(')')) return {};
    return group;
  }
};
static long weight(const Sexp& tree) {
  if (tree.kind == Sexp::kNumber) return tree.value;
  if (tree.kind == Sexp::kSymbol) return (long)tree.name.size();
  if (tree.kind == Sexp::kQuoted) return 2 * weight(tree.items[0]);
  long sum = 1;
  for (auto& item : tree.items) sum += weight(item);
  return sum;
}
int main(int, char** av) {
  using std::to_string;
  long n = atol(av[1]);
  std::string source = "(";
  for (int i = 0; i < 300 + n % 10; i++) {
    if (i > 0) source += '\n';
    source += "(define (scale-by factor items)\n  (if (less factor " +
              to_string(i) + ") '(" + to_string(i % 7) + " " +
              to_string(i * 13) + " none) (cons (times " + to_string(i % 100) +
              " factor) items)))";
  }
  source += ')';
  long sum = 0;
  for (long i = 0; i < n; i++) {
    Reader reader{source};
    auto tree = reader.sexp();
    if (!tree) return 1;
    sum += weight(*tree) + (long)reader.at;
  }
  printf("%ld\n", sum);
}
