#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <vector>
struct Vec {
  double x, y, z;
};
struct Ray {
  Vec origin, direction;
};
struct Sphere {
  Vec centre;
  double radius;
  Vec colour;
  double mirror;
};
struct Hit {
  double distance;
  const Sphere* sphere;
};
using Scene = std::vector<Sphere>;
static Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
static Vec operator*(Vec v, double k) { return {v.x * k, v.y * k, v.z * k}; }
static double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vec unit(Vec v) { return v * (1 / std::sqrt(dot(v, v))); }
static std::optional<double> intersect(const Ray& ray, const Sphere& sphere) {
  Vec offset = sphere.centre - ray.origin;
  double along = dot(offset, ray.direction);
  double gap =
      along * along - dot(offset, offset) + sphere.radius * sphere.radius;
  if (gap < 0) return {};
  double distance = along - std::sqrt(gap);
  if (distance > 0.0001) return distance;
  return {};
}
static std::optional<Hit> nearest(const Ray& ray, const Scene& scene) {
  std::optional<Hit> best;
  for (auto& sphere : scene) {
    auto distance = intersect(ray, sphere);
    if (distance && (!best || *distance < best->distance))
      best = Hit{*distance, &sphere};
  }
  return best;
}
static Vec trace(const Ray& ray, const Scene& scene, Vec light, int depth) {
  auto hit = nearest(ray, scene);
  if (!hit) return Vec{0.5, 0.7, 1} * (0.5 + 0.5 * ray.direction.y);
  const Sphere& sphere = *hit->sphere;
  Vec point = ray.origin + ray.direction * hit->distance;
  Vec normal = unit(point - sphere.centre);
  double facing = dot(normal, light);
  double lit = !nearest({point, light}, scene) && facing > 0 ? facing : 0;
  Vec own = sphere.colour * (0.1 + lit);
  if (depth == 0) return own;
  Ray bounce = {point,
                ray.direction - normal * (2 * dot(ray.direction, normal))};
  return own * (1 - sphere.mirror) +
         trace(bounce, scene, light, depth - 1) * sphere.mirror;
}
int main(int, char** av) {
  int n = atoi(av[1]);
  Scene scene = {{{0, -1001, 5}, 1000, {0.8, 0.8, 0.8}, 0.3}};
  for (int i = 0; i < 8; i++)
    scene.push_back({{i * 1.1 - 3.8, i % 3 * 0.7, 5 + i % 2 * 1.5},
                     0.7,
                     {i / 8.0, 0.5, 1 - i / 8.0},
                     0.6});
  Vec light = unit({1, 2, -1}), sum = {0, 0, 0};
  for (int row = 0; row < n; row++) {
    for (int column = 0; column < n; column++) {
      Vec direction =
          unit({(double)column / n - 0.5, 0.5 - (double)row / n, 0.7});
      sum = sum + trace({{0, 0.5, 0}, direction}, scene, light, 5);
    }
  }
  printf("%ld %ld %ld\n", (long)(sum.x * 100), (long)(sum.y * 100),
         (long)(sum.z * 100));
}
