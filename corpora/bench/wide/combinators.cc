#include <cstdio>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <vector>
using Input = const std::string&;
template <class T>
using Parsed = std::optional<std::pair<T, size_t>>;
template <class T>
using Parser = std::function<Parsed<T>(Input, size_t)>;
using Numbers = std::vector<long>;
template <class F>
Parser<char> satisfy(F is_wanted) {
  return [=](Input input, size_t at) -> Parsed<char> {
    if (at < input.size() && is_wanted(input[at])) return {{input[at], at + 1}};
    return {};
  };
}
static Parser<char> symbol(char wanted) {
  return satisfy([=](char c) { return c == wanted; });
}
template <class A, class F>
Parser<long> convert(const Parser<A>& p, F f) {
  return [=](Input input, size_t at) -> Parsed<long> {
    auto a = p(input, at);
    if (!a) return {};
    return {{f(a->first), a->second}};
  };
}
template <class A, class B, class F>
Parser<long> both(const Parser<A>& p, const Parser<B>& q, F f) {
  return [=](Input input, size_t at) -> Parsed<long> {
    auto a = p(input, at);
    if (!a) return {};
    auto b = q(input, a->second);
    if (!b) return {};
    return {{f(a->first, b->first), b->second}};
  };
}
static Parser<long> either(const Parser<long>& p, const Parser<long>& q) {
  return [=](Input input, size_t at) {
    auto found = p(input, at);
    return found ? found : q(input, at);
  };
}
static Parser<Numbers> many(const Parser<long>& p) {
  return [=](Input input, size_t at) -> Parsed<Numbers> {
    Numbers items;
    while (auto item = p(input, at)) {
      items.push_back(item->first);
      at = item->second;
    }
    return {{std::move(items), at}};
  };
}
template <class F>
Parser<long> folded(const Parser<long>& first, const Parser<long>& other, F f) {
  return both(first, many(other), [=](long n, const Numbers& rest) {
    return std::accumulate(rest.begin(), rest.end(), n, f);
  });
}
static Parser<long> after(char c, const Parser<long>& p) {
  return both(symbol(c), p, [](char, long n) { return n; });
}
static Parser<long> calculator(int depth) {
  auto digit = convert(satisfy([](char c) { return c >= '0' && c <= '9'; }),
                       [](char c) { return c < '5' ? 1 : 2; });
  auto atom = folded(digit, digit, [](long n, long d) { return n * 3 + d; });
  if (depth > 0)
    atom = either(atom, both(after('(', calculator(depth - 1)), symbol(')'),
                             [](long n, char) { return n; }));
  auto term = folded(atom, after('*', atom),
                     [](long a, long b) { return a * b % 1000003; });
  return folded(term, after('+', term), std::plus<long>());
}
int main(int, char** av) {
  std::string input;
  for (int i = 0; i < 1000; i++)
    input += (i ? "+" : "") + std::to_string(i) + "*(" + std::to_string(i * 7) +
             "+3*(" + std::to_string(i % 13) + "+42))";
  auto parser = calculator(4);
  long sum = 0;
  for (long i = 0, n = atol(av[1]); i < n; i++) {
    auto parsed = parser(input, 0);
    sum += parsed->first + parsed->second;
  }
  printf("%ld\n", sum);
}
