#include <cstdio>
#include <cstdlib>
#include <vector>
struct Point {
  double x, y;
};
struct Motion {
  Point at, heading;
};
struct Bird {
  long id;
  Motion motion;
  double stamina;
  bool is_resting;
};
static Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
static Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
static Point operator*(Point p, double k) { return {p.x * k, p.y * k}; }
static Point centre(const std::vector<Bird>& birds) {
  Point sum = {0, 0};
  for (auto& bird : birds) sum = sum + bird.motion.at;
  return sum * (1.0 / (double)birds.size());
}
static void steer(Bird& bird, Point target) {
  bird.motion.heading =
      bird.motion.heading * 0.99 + (target - bird.motion.at) * 0.001;
}
static double wrapped(double x, double size) {
  return x < 0 ? x + size : x >= size ? x - size : x;
}
static void fly(Bird& bird, double size) {
  if (bird.is_resting) {
    bird.is_resting = bird.stamina < 50;
    bird.stamina += 2;
    return;
  }
  Point next = bird.motion.at + bird.motion.heading;
  bird.motion.at = {wrapped(next.x, size), wrapped(next.y, size)};
  bird.is_resting = bird.stamina < 1;
  bird.stamina -= 0.25;
}
int main(int, char** av) {
  std::vector<Bird> birds;
  for (long id = 0; id < 50000; id++) {
    Point at = {double(id * 7 % 1000), double(id * 13 % 997)};
    Point heading = {double(id % 9 - 4), double(id % 5 - 2)};
    long stamina = id / 500;
    birds.push_back({id, {at, heading}, (double)stamina, false});
  }
  for (long tick = 0, n = atol(av[1]); tick < n; tick++) {
    Point target = centre(birds);
    for (auto& bird : birds) {
      steer(bird, target);
      fly(bird, 1000);
    }
  }
  Point middle = centre(birds);
  long resting = 0;
  for (auto& bird : birds) resting += bird.is_resting ? bird.id : 0;
  printf("%ld %ld %ld\n", (long)(middle.x * 1e6), (long)(middle.y * 1e6),
         resting);
}
