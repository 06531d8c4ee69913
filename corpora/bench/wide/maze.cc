#include <cstdio>
#include <cstdlib>
#include <deque>
#include <unordered_map>
using Point = std::pair<long, long>;
struct PointHash {
  size_t operator()(const Point& p) const {
    return p.first * 1000003 + p.second;
  }
};
static bool is_open(long n, long x, long y) {
  return x >= 0 && y >= 0 && x < n && y < n &&
         (x * x * 7 + y * 13 + x * y) % 11 != 3;
}
int main(int, char** av) {
  long n = atol(av[1]), sum = 0;
  std::unordered_map<Point, long, PointHash> distances = {{{0, 0}, 0}};
  for (std::deque<Point> queue = {{0, 0}}; !queue.empty(); queue.pop_front()) {
    auto [x, y] = queue.front();
    long distance = distances[{x, y}];
    for (auto [dx, dy] : {Point{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      Point next{x + dx, y + dy};
      if (is_open(n, x + dx, y + dy) &&
          distances.emplace(next, distance + 1).second)
        queue.push_back(next);
    }
  }
  for (auto& [point, distance] : distances) sum += distance;
  printf("%zu %ld\n", distances.size(), sum);
}
