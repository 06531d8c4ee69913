#include <cstdio>
#include <cstdlib>
#include <functional>
struct Counter {
  std::function<long(long)> bump;
  std::function<long()> stride;
};
static long spin(long n, const Counter& h) {
  long c = 0;
  for (long i = 0; i < n; i++) c = h.bump(c + i) + h.stride();
  return c;
}
int main(int, char** av) {
  long n = atol(av[1]), k = n % 7 + 1;
  printf("%ld\n", spin(n, {[k](long v) { return (v + k) & 16777215; },
                           [k] { return k; }}));
}
