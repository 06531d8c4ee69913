#include "rc.h"
enum Color : char { Red, Black };
struct N;
using T = Rc<N>;
struct N {
  int rc;
  Color c;
  bool v;
  long k;
  T l, r;
};
static T node(Color c, T l, long k, bool v, T r) {
  return T(new N{1, c, v, k, std::move(l), std::move(r)});
}
static bool red(const T& t) { return t && t->c == Red; }
static T bal_left(const T& l, long k, bool v, const T& r) {
  if (red(l->l)) {
    auto& x = l->l;
    return node(Red, node(Black, x->l, x->k, x->v, x->r), l->k, l->v,
                node(Black, l->r, k, v, r));
  }
  if (red(l->r)) {
    auto& x = l->r;
    return node(Red, node(Black, l->l, l->k, l->v, x->l), x->k, x->v,
                node(Black, x->r, k, v, r));
  }
  return node(Black, node(Red, l->l, l->k, l->v, l->r), k, v, r);
}
static T bal_right(const T& l, long k, bool v, const T& r) {
  if (red(r->l)) {
    auto& x = r->l;
    return node(Red, node(Black, l, k, v, x->l), x->k, x->v,
                node(Black, x->r, r->k, r->v, r->r));
  }
  if (red(r->r)) {
    auto& y = r->r;
    return node(Red, node(Black, l, k, v, r->l), r->k, r->v,
                node(Black, y->l, y->k, y->v, y->r));
  }
  return node(Black, l, k, v, node(Red, r->l, r->k, r->v, r->r));
}
static T ins(const T& t, long k, bool v) {
  if (!t) return node(Red, {}, k, v, {});
  if (k < t->k)
    return t->c == Black && red(t->l)
               ? bal_left(ins(t->l, k, v), t->k, t->v, t->r)
               : node(t->c, ins(t->l, k, v), t->k, t->v, t->r);
  if (k > t->k)
    return t->c == Black && red(t->r)
               ? bal_right(t->l, t->k, t->v, ins(t->r, k, v))
               : node(t->c, t->l, t->k, t->v, ins(t->r, k, v));
  return node(t->c, t->l, k, v, t->r);
}
static long count(const T& t, long a) {
  return t ? count(t->r, count(t->l, a) + t->v) : a;
}
int main(int, char** av) {
  T t;
  for (long n = atol(av[1]); n > 0; n--) {
    T u = ins(t, n - 1, (n - 1) % 10 == 0);
    t = node(Black, u->l, u->k, u->v, u->r);
  }
  printf("%ld\n", count(t, 0));
}
