#include "rc.h"
template <class T>
struct C {
  int rc;
  T h;
  Rc<C> t;
};
using L = Rc<C<long>>;
using LL = Rc<C<L>>;
static bool safe(long q, const L& xs) {
  long d = 1;
  for (const L* p = &xs; *p; p = &(*p)->t, d++) {
    long c = (*p)->h;
    if (q == c || q == c + d || q == c - d) return false;
  }
  return true;
}
int main(int, char** av) {
  long n = atol(av[1]), len = 0;
  LL cur(new C<L>{1, {}, {}});
  for (long row = 0; row < n; row++) {
    LL acc;
    for (; cur; cur = cur->t)
      for (long q = n; q > 0; q--)
        if (safe(q, cur->h))
          acc = LL(new C<L>{1, L(new C<long>{1, q, cur->h}), std::move(acc)});
    cur = std::move(acc);
  }
  for (; cur; cur = cur->t) len++;
  printf("%ld\n", len);
}
