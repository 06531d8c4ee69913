#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>
using Row = std::vector<long>;
static long edit_distance(const Row& a, const Row& b) {
  Row above(b.size() + 1);
  std::iota(above.begin(), above.end(), 0);
  for (size_t i = 0; i < a.size(); i++) {
    Row row = {(long)i + 1};
    for (size_t j = 0; j < b.size(); j++)
      row.push_back(std::min(above[j] + (a[i] != b[j]),
                             std::min(row[j], above[j + 1]) + 1));
    above = std::move(row);
  }
  return above.back();
}
static long knapsack(const Row& weights, long room) {
  std::vector<Row> table(weights.size() + 1, Row(room + 1));
  for (long i = 0; i < (long)weights.size(); i++) {
    long weight = weights[i] + 1;
    for (long w = 0; w <= room; w++) {
      long best = table[i][w];
      if (weight <= w) best = std::max(best, table[i][w - weight] + i);
      table[i + 1][w] = best;
    }
  }
  return table.back()[room];
}
static Row digits(long count, long start) {
  Row row;
  for (long i = 0; i < count; i++)
    row.push_back((i + start) * (i + 3) / 7 % 26);
  return row;
}
int main(int, char** av) {
  long sum = 0;
  for (long round = 0, n = atol(av[1]); round < n; round++)
    sum += edit_distance(digits(500, round), digits(500, round + 9)) +
           knapsack(digits(100, round), 500);
  printf("%ld\n", sum);
}
