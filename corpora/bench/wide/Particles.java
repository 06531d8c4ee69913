import java.util.ArrayList;

final class Particles {
  record Vec3(double x, double y, double z) {
    Vec3 plus(Vec3 b) {
      return new Vec3(x + b.x, y + b.y, z + b.z);
    }

    Vec3 scale(double k) {
      return new Vec3(x * k, y * k, z * k);
    }

    double dot(Vec3 b) {
      return x * b.x + y * b.y + z * b.z;
    }
  }

  record Particle(Vec3 position, Vec3 velocity, double mass) {}

  static final Vec3 GRAVITY = new Vec3(0, -9.81, 0);

  static Particle advance(Particle p, double dt) {
    Vec3 v = p.velocity.plus(GRAVITY.scale(dt)).scale(0.999);
    Vec3 at = p.position.plus(v.scale(dt));
    if (at.y < 0)
      return new Particle(new Vec3(at.x, -at.y, at.z), new Vec3(v.x, -v.y * 0.9, v.z), p.mass);
    return new Particle(at, v, p.mass);
  }

  public static void main(String[] args) {
    var particles = new ArrayList<Particle>();
    for (int i = 0; i < 200000; i++)
      particles.add(new Particle(
          new Vec3(i % 100, i % 37 + 1, i % 11), new Vec3(i % 7 - 3, i % 5, i % 3 - 1), 1 + i % 4));
    for (int step = 0, n = Integer.parseInt(args[0]); step < n; step++)
      particles.replaceAll(p -> advance(p, 0.01));
    double energy = 0;
    for (Particle p : particles)
      energy += p.mass * (0.5 * p.velocity.dot(p.velocity) + 9.81 * p.position.y);
    System.out.println((long) (energy * 1000));
  }
}
