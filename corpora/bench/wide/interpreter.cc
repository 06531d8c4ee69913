#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>
struct Node;
using Expr = std::shared_ptr<Node>;
struct Node {
  char op;  // 'l' is a literal, and 'n' a name.
  long n;
  std::string name;
  Expr left, right;
};
struct Statement {
  enum { kAssign, kIf, kWhile } kind;
  std::string name;
  Expr e;
  std::vector<Statement> yes, no;
};
using Env = std::unordered_map<std::string, long>;
static Expr literal(long n) { return std::make_shared<Node>(Node{'l', n}); }
static Expr name(const char* s) {
  return std::make_shared<Node>(Node{'n', 0, s});
}
static Expr binary(char op, const Expr& a, const Expr& b) {
  return std::make_shared<Node>(Node{op, 0, "", a, b});
}
static Statement assign(const char* s, const Expr& e) {
  return {Statement::kAssign, s, e};
}
static Statement increment(const char* s) {
  return assign(s, binary('+', name(s), literal(1)));
}
static std::optional<long> eval(const Env& env, const Node& e) {
  if (e.op == 'l') return e.n;
  if (e.op == 'n') {
    auto found = env.find(e.name);
    if (found == env.end()) return {};
    return found->second;
  }
  auto a = eval(env, *e.left);
  if (!a) return {};
  auto b = eval(env, *e.right);
  if (!b) return {};
  if (e.op == '+') return *a + *b;
  if (e.op == '*') return *a * *b;
  if (e.op == '<') return *a < *b;
  if (*b == 0) return {};
  return e.op == '/' ? *a / *b : *a % *b;
}
static bool run(Env& env, const std::vector<Statement>& statements) {
  for (auto& s : statements) {
    auto value = eval(env, *s.e);
    for (; s.kind == Statement::kWhile && value && *value;
         value = eval(env, *s.e))
      if (!run(env, s.yes)) return false;
    if (!value) return false;
    if (s.kind == Statement::kAssign) env[s.name] = *value;
    if (s.kind == Statement::kIf && !run(env, *value ? s.yes : s.no))
      return false;
  }
  return true;
}
int main(int, char** av) {
  Expr x = name("current");
  Statement collatz{
      Statement::kIf,
      "",
      binary('%', x, literal(2)),
      {assign("current", binary('+', binary('*', x, literal(3)), literal(1)))},
      {assign("current", binary('/', x, literal(2)))}};
  Statement inner{Statement::kWhile,
                  "",
                  binary('<', literal(1), x),
                  {collatz, increment("steps")}};
  Statement outer{
      Statement::kWhile,
      "",
      binary('<', name("start"), literal(atol(av[1]))),
      {assign("current", name("start")), inner, increment("start")}};
  Env env;
  if (!run(env,
           {assign("steps", literal(0)), assign("start", literal(1)), outer}))
    return 1;
  printf("%ld\n", env["steps"]);
}
