// Prints the nanoseconds of one memcpy of ten million doubles. With an
// argument, the target's pages are already mapped.
#include <chrono>
#include <cstdio>
#include <cstring>
#include <memory>
#include <vector>

int main(int argc, char**) {
  std::vector<double> source(10'000'000, argc);
  size_t size = source.size() * sizeof(double);
  std::unique_ptr<char[]> target(new char[size]);
  char* volatile to = target.get();
  if (argc > 1) memset(to, 1, size);
  auto start = std::chrono::steady_clock::now();
  memcpy(to, source.data(), size);
  std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
  printf("%lld\n", static_cast<long long>(elapsed.count()));
}
