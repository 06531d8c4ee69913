import java.util.ArrayList;
import java.util.List;

final class Raytracer {
  record Vec(double x, double y, double z) {
    Vec plus(Vec b) {
      return new Vec(x + b.x, y + b.y, z + b.z);
    }

    Vec minus(Vec b) {
      return new Vec(x - b.x, y - b.y, z - b.z);
    }

    Vec scaled(double k) {
      return new Vec(x * k, y * k, z * k);
    }

    double dot(Vec b) {
      return x * b.x + y * b.y + z * b.z;
    }

    Vec unit() {
      return scaled(1 / Math.sqrt(dot(this)));
    }
  }

  record Ray(Vec origin, Vec direction) {}

  record Sphere(Vec centre, double radius, Vec colour, double mirror) {}

  record Hit(double distance, Sphere sphere) {}

  /** Not above zero for a miss. */
  static double intersect(Ray ray, Sphere sphere) {
    Vec offset = sphere.centre.minus(ray.origin);
    double along = offset.dot(ray.direction);
    double gap = along * along - offset.dot(offset) + sphere.radius * sphere.radius;
    return gap < 0 ? 0 : along - Math.sqrt(gap);
  }

  static Hit nearest(Ray ray, List<Sphere> scene) {
    Hit best = null;
    for (Sphere sphere : scene) {
      double distance = intersect(ray, sphere);
      if (distance > 0.0001 && (best == null || distance < best.distance))
        best = new Hit(distance, sphere);
    }
    return best;
  }

  static Vec trace(Ray ray, List<Sphere> scene, Vec light, int depth) {
    Hit hit = nearest(ray, scene);
    if (hit == null)
      return new Vec(0.5, 0.7, 1).scaled(0.5 + 0.5 * ray.direction.y);
    Sphere sphere = hit.sphere;
    Vec point = ray.origin.plus(ray.direction.scaled(hit.distance));
    Vec normal = point.minus(sphere.centre).unit();
    double facing = normal.dot(light);
    double lit = nearest(new Ray(point, light), scene) == null && facing > 0 ? facing : 0;
    Vec own = sphere.colour.scaled(0.1 + lit);
    if (depth == 0)
      return own;
    var bounce = new Ray(point, ray.direction.minus(normal.scaled(2 * ray.direction.dot(normal))));
    return own.scaled(1 - sphere.mirror)
        .plus(trace(bounce, scene, light, depth - 1).scaled(sphere.mirror));
  }

  public static void main(String[] args) {
    int n = Integer.parseInt(args[0]);
    var scene = new ArrayList<Sphere>();
    scene.add(new Sphere(new Vec(0, -1001, 5), 1000, new Vec(0.8, 0.8, 0.8), 0.3));
    for (int i = 0; i < 8; i++)
      scene.add(new Sphere(new Vec(i * 1.1 - 3.8, i % 3 * 0.7, 5 + i % 2 * 1.5), 0.7,
          new Vec(i / 8.0, 0.5, 1 - i / 8.0), 0.6));
    Vec light = new Vec(1, 2, -1).unit(), sum = new Vec(0, 0, 0);
    for (int row = 0; row < n; row++) {
      for (int column = 0; column < n; column++) {
        Vec direction = new Vec((double) column / n - 0.5, 0.5 - (double) row / n, 0.7).unit();
        sum = sum.plus(trace(new Ray(new Vec(0, 0.5, 0), direction), scene, light, 5));
      }
    }
    System.out.println(
        (long) (sum.x * 100) + " " + (long) (sum.y * 100) + " " + (long) (sum.z * 100));
  }
}
