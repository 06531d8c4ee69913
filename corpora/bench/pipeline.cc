#include <cstdio>
#include <cstdlib>
#include <vector>
int main(int, char** av) {
  std::vector<long> xs;
  for (long i = 0, n = atol(av[1]); i < n; i++) xs.push_back(i);
  long sum = 0;
  for (long r = 0; r < 20; r++) {
    std::vector<long> ms, ys;
    ms.reserve(xs.size());
    for (long x : xs) ms.push_back(x * 3 + r);
    for (long x : ms)
      if (x % 2 == 0) ys.push_back(x);
    for (long x : ys) sum = (sum * 31 + x) % 1000000007;
  }
  printf("%ld\n", sum);
}
