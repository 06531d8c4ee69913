#include <string_view>

#include "rc.h"
enum K { Val, Var, Add, Mul, Pow, Ln };
struct N;
using E = Rc<N>;
struct N {
  int rc;
  K k;
  union {
    long n;
    const char* x;
  };
  E l, r;
};
static E val(long n) { return E(new N{1, Val, {n}, {}, {}}); }
static E mk(K k, E l, E r) {
  return E(new N{1, k, {0}, std::move(l), std::move(r)});
}
static bool is(const E& e, long n) { return e->k == Val && e->n == n; }
static E add(const E& a, const E& b) {
  if (a->k == Val && b->k == Val) return val(a->n + b->n);
  if (is(a, 0)) return b;
  if (is(b, 0)) return a;
  if (b->k == Val) return add(b, a);
  if (b->k == Add && b->l->k == Val)
    return a->k == Val ? add(val(a->n + b->l->n), b->r)
                       : add(b->l, add(a, b->r));
  if (a->k == Add) return add(a->l, add(a->r, b));
  return mk(Add, a, b);
}
static E mul(const E& a, const E& b) {
  if (a->k == Val && b->k == Val) return val(a->n * b->n);
  if (is(a, 0) || is(b, 0)) return val(0);
  if (is(a, 1)) return b;
  if (is(b, 1)) return a;
  if (b->k == Val) return mul(b, a);
  if (b->k == Mul && b->l->k == Val)
    return a->k == Val ? mul(val(a->n * b->l->n), b->r)
                       : mul(b->l, mul(a, b->r));
  if (a->k == Mul) return mul(a->l, mul(a->r, b));
  return mk(Mul, a, b);
}
static E power(const E& a, const E& b) {
  return is(b, 0) ? val(1) : is(b, 1) ? a : is(a, 0) ? val(0) : mk(Pow, a, b);
}
static E ln(const E& a) { return is(a, 1) ? val(0) : mk(Ln, a, {}); }
static E d(std::string_view x, const E& e) {
  const E &f = e->l, &g = e->r;
  switch (e->k) {
    case Val:
      return val(0);
    case Var:
      return val(x == e->x);
    case Add:
      return add(d(x, f), d(x, g));
    case Mul:
      return add(mul(f, d(x, g)), mul(g, d(x, f)));
    case Pow:
      return mul(power(f, g), add(mul(mul(g, d(x, f)), power(f, val(-1))),
                                  mul(ln(f), d(x, g))));
    default:
      return mul(d(x, f), power(f, val(-1)));
  }
}
static long count(const E& e) {
  return e->k <= Var ? 1 : count(e->l) + (e->k == Ln ? 0 : count(e->r));
}
int main(int, char** av) {
  E x = mk(Var, {}, {});
  x->x = "x";
  E f = power(x, x);
  for (long i = 0, n = atol(av[1]); i < n; i++) f = d("x", f);
  printf("%ld\n", count(f));
}
