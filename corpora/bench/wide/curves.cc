#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>
struct Point {
  double x, y;
};
struct Curve {
  Point from, pull, push, to;
};
struct Box {
  Point low, high;
};
static Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
static Point operator*(Point a, Point b) {
  return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}
static Point middle(Point a, Point b) {
  return {(a.x + b.x) * 0.5, (a.y + b.y) * 0.5};
}
static double distance(Point a, Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}
static std::pair<Curve, Curve> halves(const Curve& c) {
  Point left = middle(c.from, c.pull), top = middle(c.pull, c.push),
        right = middle(c.push, c.to);
  Point before = middle(left, top), after = middle(top, right);
  Point cut = middle(before, after);
  return {{c.from, left, before, cut}, {cut, after, right, c.to}};
}
static std::pair<double, long> measure(const Curve& c) {
  double chord = distance(c.from, c.to);
  double hull = distance(c.from, c.pull) + distance(c.pull, c.push) +
                distance(c.push, c.to);
  if (hull - chord < 0.0000001) return {(hull + chord) * 0.5, 1};
  auto [first, second] = halves(c);
  auto [a, m] = measure(first);
  auto [b, n] = measure(second);
  return {a + b, m + n};
}
static Box crown(Point root, Point branch, int depth) {
  Point tip = root + branch;
  if (depth == 0) return {tip, tip};
  Box a = crown(tip, branch * Point{0.6, 0.4}, depth - 1);
  Box b = crown(tip, branch * Point{0.7, -0.3}, depth - 1);
  return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
          {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
}
int main(int, char** av) {
  double total = 0;
  long pieces = 0;
  for (int i = 0, n = atoi(av[1]); i < n; i++) {
    Point pull = {double(i % 17), 40}, push = {60, i % 29 - 30.0};
    auto [length, count] = measure({{0, 0}, pull, push, pull + push});
    Box box = crown(pull, push, 11);
    total = total + length + distance(box.low, box.high);
    pieces += count;
  }
  printf("%ld %ld\n", (long)(total * 1000), pieces);
}
