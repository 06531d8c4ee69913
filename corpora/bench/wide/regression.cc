#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>
using Vector = std::vector<double>;
static double dot(const Vector& xs, const Vector& ys) {
  return std::inner_product(xs.begin(), xs.end(), ys.begin(), 0.0);
}
static void learn(Vector& weights, const Vector& features, double target) {
  double error = dot(weights, features) - target;
  for (size_t j = 0; j < weights.size(); j++)
    weights[j] -= 0.001 * error * features[j];
}
int main(int, char** av) {
  std::vector<Vector> rows(2000, Vector(32));
  Vector truth(32), targets(2000), weights(32);
  for (int j = 0; j < 32; j++) truth[j] = j % 5 - 2.0;
  for (int i = 0; i < 2000; i++) {
    for (int j = 0; j < 32; j++)
      rows[i][j] = (i * 31 + j * j * 17 + i * j) % 101 / 101.0;
    targets[i] = dot(rows[i], truth);
  }
  double losses = 0;
  for (long epoch = 0, n = atol(av[1]); epoch < n; epoch++) {
    for (size_t i = 0; i < rows.size(); i++)
      if (i % 5 != 0) learn(weights, rows[i], targets[i]);
    double loss = 0;
    for (size_t i = 0; i < rows.size(); i += 5) {
      double error = dot(weights, rows[i]) - targets[i];
      loss += error * error;
    }
    losses += loss;
  }
  double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  printf("%ld %ld\n", (long)(losses * 1000), (long)(sum * 1e6));
}
