#include <cstdio>
#include <cstdlib>
#include <string>
#include <unordered_map>
int main(int, char** av) {
  std::unordered_map<std::string, long> m;
  long seed = 42, sum = 0;
  for (long i = 0, n = atol(av[1]); i < n; i++) {
    seed = seed * 48271 % 2147483647;
    m["w" + std::to_string(seed % 50000)]++;
  }
  for (auto& [w, c] : m) sum += c * c * (long)w.size();
  printf("%zu %ld\n", m.size(), sum);
}
