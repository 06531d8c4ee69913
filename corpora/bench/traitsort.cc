#include <cstdio>
#include <cstdlib>
#include <vector>
struct Item {
  long key, id;
};
static bool before(const Item& a, const Item& b) { return a.key < b.key; }
template <class T>
std::vector<T> msort(std::vector<T> xs) {
  if (xs.size() <= 1) return xs;
  auto mid = xs.begin() + xs.size() / 2;
  auto a = msort(std::vector<T>(xs.begin(), mid)),
       b = msort(std::vector<T>(mid, xs.end()));
  std::vector<T> out;
  for (size_t i = 0, j = 0; i < a.size() || j < b.size();)
    if (i >= a.size() || (j < b.size() && before(b[j], a[i])))
      out.push_back(b[j++]);
    else
      out.push_back(a[i++]);
  return out;
}
int main(int, char** av) {
  std::vector<Item> xs;
  long seed = 42, a = 0;
  for (long i = 0, n = atol(av[1]); i < n; i++) {
    seed = seed * 48271 % 2147483647;
    xs.push_back({seed % 1000000, i});
  }
  for (auto& x : msort(xs)) a = (a * 31 + x.id) % 1000000007;
  printf("%ld\n", a);
}
