#include <cstdio>
#include <cstdlib>
#include <vector>
struct Vec3 {
  double x, y, z;
};
struct Particle {
  Vec3 position, velocity;
  double mass;
};
constexpr Vec3 kGravity = {0, -9.81, 0};
static Vec3 operator+(Vec3 a, Vec3 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
static Vec3 operator*(Vec3 v, double k) { return {v.x * k, v.y * k, v.z * k}; }
static double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static void advance(Particle& p, double dt) {
  p.velocity = (p.velocity + kGravity * dt) * 0.999;
  p.position = p.position + p.velocity * dt;
  if (p.position.y < 0) {
    p.position.y = -p.position.y;
    p.velocity.y = -p.velocity.y * 0.9;
  }
}
int main(int, char** av) {
  std::vector<Particle> particles;
  particles.reserve(200000);
  for (int i = 0; i < 200000; i++)
    particles.push_back({{double(i % 100), i % 37 + 1.0, double(i % 11)},
                         {i % 7 - 3.0, double(i % 5), i % 3 - 1.0},
                         1.0 + i % 4});
  for (long step = 0, n = atol(av[1]); step < n; step++)
    for (auto& p : particles) advance(p, 0.01);
  double energy = 0;
  for (auto& p : particles)
    energy +=
        p.mass * (0.5 * dot(p.velocity, p.velocity) + 9.81 * p.position.y);
  printf("%ld\n", (long)(energy * 1000));
}
