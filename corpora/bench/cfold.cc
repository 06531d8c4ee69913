#include <pthread.h>

#include "rc.h"
enum K { Var, Val, Add, Mul };
struct N;
using E = Rc<N>;
struct N {
  int rc;
  K k;
  long n;
  E l, r;
};
static E leaf(K k, long n) { return E(new N{1, k, n, {}, {}}); }
static E bin(K k, E l, E r) {
  return E(new N{1, k, 0, std::move(l), std::move(r)});
}
static E mk(long n, long v) {
  return n == 0 ? (v == 0 ? leaf(Var, 1) : leaf(Val, v))
                : bin(Add, mk(n - 1, v + 1), mk(n - 1, v > 0 ? v - 1 : 0));
}
static E append(K k, const E& a, const E& b) {
  return a->k == k ? bin(k, a->l, append(k, a->r, b)) : bin(k, a, b);
}
static E reassoc(const E& e) {
  return e->k >= Add ? append(e->k, reassoc(e->l), reassoc(e->r)) : e;
}
static E cfold(const E& e) {
  K k = e->k;
  if (k < Add) return e;
  E f = cfold(e->l), g = cfold(e->r);
  auto op = [k](long a, long b) { return leaf(Val, k == Add ? a + b : a * b); };
  if (f->k == Val) {
    if (g->k == Val) return op(f->n, g->n);
    if (g->k == k && g->r->k == Val) return bin(k, op(f->n, g->r->n), g->l);
    if (g->k == k && g->l->k == Val) return bin(k, op(f->n, g->l->n), g->r);
  }
  return bin(k, std::move(f), std::move(g));
}
static long eval(const E& e) {
  return e->k == Var   ? 0
         : e->k == Val ? e->n
         : e->k == Add ? eval(e->l) + eval(e->r)
                       : eval(e->l) * eval(e->r);
}
static void* go(void* a) {
  E e = mk(atol((char*)a), 1);
  printf("%ld %ld\n", eval(e), eval(cfold(reassoc(e))));
  return nullptr;
}
int main(int,
         char** av) {  // a 512 MB stack, as the reference gives its programs
  pthread_attr_t at;
  pthread_attr_init(&at);
  pthread_attr_setstacksize(&at, 512u << 20);
  pthread_t t;
  pthread_create(&t, &at, go, av[1]);
  pthread_join(t, nullptr);
}
