#include <cstdio>
#include <cstdlib>
#include <vector>
struct Vec {
  double x, y, z;
};
struct Body {
  Vec p, v;
  double m;
};
static double root(double a) {
  double g = (a + 1.0) * 0.5;
  for (int i = 0; i < 8; i++) g = 0.5 * (g + a / g);
  return g;
}
static Vec vadd(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vec vsub(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
static Vec scale(Vec a, double k) { return {a.x * k, a.y * k, a.z * k}; }
static double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
int main(int, char** av) {
  std::vector<Body> bs;
  for (int i = 0; i < 5; i++) {
    double f = i;
    bs.push_back({{f * 2.0, 0, f * 0.1},
                  {0, i ? root(20.0 / f) : 0.0, 0},
                  i ? 0.01 : 40.0});
  }
  for (long i = 0, n = atol(av[1]); i < n; i++) {
    std::vector<Body> nx;
    nx.reserve(bs.size());
    for (auto& b : bs) {
      Vec v = b.v;
      for (auto& o : bs) {
        Vec d = vsub(o.p, b.p);
        double r2 = dot(d, d) + 0.01;
        v = vadd(v, scale(d, 0.001 * o.m / (r2 * root(r2))));
      }
      nx.push_back({vadd(b.p, scale(v, 0.001)), v, b.m});
    }
    bs = std::move(nx);
  }
  double e = 0;
  for (auto& b : bs) e = e + 0.5 * b.m * dot(b.v, b.v);
  printf("%ld\n", (long)(e * 1000000000.0));
}
