#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>
using Series = std::vector<double>;
static double mean(const Series& xs) {
  return std::accumulate(xs.begin(), xs.end(), 0.0) / (double)xs.size();
}
static double covariance(const Series& xs, const Series& ys) {
  double mx = mean(xs), my = mean(ys), sum = 0;
  for (size_t i = 0; i < xs.size(); i++) sum += (xs[i] - mx) * (ys[i] - my);
  return sum / (double)xs.size();
}
static double weighted_gains(const Series& prices, double least) {
  double sum = 0;
  for (size_t day = 0; day + 1 < prices.size(); day++) {
    double gain = prices[day + 1] - prices[day];
    if (gain > least) sum += gain * double(day % 16);
  }
  return sum;
}
static double spread(const Series& xs, const Series& ys, size_t stride) {
  double sum = 0;
  for (size_t day = 0; day < xs.size(); day++) {
    if ((day & stride) != 0) continue;
    double gap = xs[day] - ys[day];
    sum += gap * gap;
  }
  return std::sqrt(sum);
}
int main(int, char** av) {
  Series xs(100000);
  for (int day = 0; day < 100000; day++)
    xs[day] = 100 + day * 37 % 1009 / 50.0 + day / 5000.0;
  double sum = 0;
  for (long round = 0, n = atol(av[1]); round < n; round++) {
    Series ys(xs.size());
    for (size_t i = 0; i < xs.size(); i++) ys[i] = xs[i] * 0.5 + (double)round;
    sum = sum + covariance(xs, ys) + weighted_gains(ys, 0.1) / 1000 +
          spread(xs, ys, round % 4);
  }
  printf("%ld\n", (long)(sum * 1000));
}
