#include <cstdio>
#include <cstdlib>
#include <vector>
using Matrix = std::vector<std::vector<double>>;
static Matrix product(const Matrix& a, const Matrix& b) {
  Matrix rows(a.size());
  for (size_t i = 0; i < a.size(); i++) {
    for (size_t j = 0; j < b[0].size(); j++) {
      double sum = 0;
      for (size_t k = 0; k < b.size(); k++) sum += a[i][k] * b[k][j];
      rows[i].push_back(sum);
    }
  }
  return rows;
}
int main(int, char** av) {
  long n = atol(av[1]);
  Matrix a(n);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      a[i].push_back((double)((i * 7 + j * 3) % 10) / (double)(4 * n));
  Matrix power = a;
  for (int i = 0; i < 4; i++) power = product(power, a);
  double sum = 0;
  for (auto& row : power)
    for (double x : row) sum += x;
  printf("%ld\n", (long)(sum * 1000));
}
