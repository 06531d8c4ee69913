#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
using Text = std::string_view;
template <class T>
using Parsed = std::optional<std::pair<T, size_t>>;
template <class P>
using ValueOf =
    typename std::invoke_result_t<P, Text, size_t>::value_type::first_type;
static auto token(char wanted) {
  return [=](Text text, size_t at) -> Parsed<char> {
    if (at < text.size() && text[at] == wanted) return {{wanted, at + 1}};
    return {};
  };
}
static auto digit() {
  return [](Text text, size_t at) -> Parsed<long> {
    if (at < text.size() && text[at] >= '0' && text[at] <= '9')
      return {{text[at] - '0', at + 1}};
    return {};
  };
}
template <class P, class F>
auto mapped(P p, F f) {
  return
      [=](Text text, size_t at) -> Parsed<std::invoke_result_t<F, ValueOf<P>>> {
        auto a = p(text, at);
        if (!a) return {};
        return {{f(a->first), a->second}};
      };
}
template <class P, class Q>
auto pair(P p, Q q) {
  return
      [=](Text text, size_t at) -> Parsed<std::pair<ValueOf<P>, ValueOf<Q>>> {
        auto a = p(text, at);
        if (!a) return {};
        auto b = q(text, a->second);
        if (!b) return {};
        return {{{a->first, b->first}, b->second}};
      };
}
template <class P, class Q>
auto first(P p, Q q) {
  return mapped(pair(p, q), [](auto both) { return both.first; });
}
template <class P, class Q>
auto second(P p, Q q) {
  return mapped(pair(p, q), [](auto both) { return both.second; });
}
template <class P, class Q>
auto or_else(P p, Q q) {
  return [=](Text text, size_t at) {
    auto found = p(text, at);
    return found ? found : q(text, at);
  };
}
template <class P, class Q, class F>
auto fold_many(P head, Q tail, F f) {
  return [=](Text text, size_t at) {
    auto total = head(text, at);
    if (!total) return total;
    while (auto item = tail(text, total->second))
      *total = {f(total->first, item->first), item->second};
    return total;
  };
}
static Parsed<long> sum(Text text, size_t at);
static Parsed<long> factor(Text text, size_t at) {
  auto number =
      fold_many(digit(), digit(), [](long n, long d) { return n * 10 + d; });
  auto group = second(token('('), first(sum, token(')')));
  auto negated = mapped(second(token('-'), factor), [](long n) { return -n; });
  return or_else(number, or_else(group, negated))(text, at);
}
static Parsed<long> product(Text text, size_t at) {
  return fold_many(factor, second(token('*'), factor),
                   [](long a, long b) { return a * b % 1000003; })(text, at);
}
static Parsed<long> sum(Text text, size_t at) {
  auto apply = [](long total, std::pair<char, long> step) {
    return step.first == '+' ? total + step.second : total - step.second;
  };
  return fold_many(product, pair(or_else(token('+'), token('-')), product),
                   apply)(text, at);
}
static std::string formula(int depth, long seed) {
  if (depth == 0) return std::to_string(seed % 1000);
  std::string left = formula(depth - 1, seed * 48271 % 2147483647);
  std::string right = formula(depth - 1, seed * 16807 % 2147483647);
  switch (seed % 4) {
    case 0:
      return left + "+" + right;
    case 1:
      return "(" + left + "-" + right + ")";
    case 2:
      return left + "*" + right;
    default:
      return "-(" + left + "+" + right + ")";
  }
}
int main(int, char** av) {
  long n = atol(av[1]);
  std::string text = formula(12, 7 + n % 10);
  long total = 0;
  for (long round = 0; round < n; round++) {
    auto parsed = sum(text, 0);
    if (!parsed) return 1;
    total = (total * 31 + parsed->first + (long)parsed->second + round) %
            1000000007;
  }
  printf("%zu %ld\n", text.size(), total);
}
