import java.util.ArrayList;
import java.util.List;

final class Flock {
  record Point(double x, double y) {
    Point plus(Point b) {
      return new Point(x + b.x, y + b.y);
    }

    Point minus(Point b) {
      return new Point(x - b.x, y - b.y);
    }

    Point times(double k) {
      return new Point(x * k, y * k);
    }
  }

  static final class Bird {
    int id;
    Point at, heading;
    double stamina;
    boolean isResting;

    void steer(Point target) {
      heading = heading.times(0.99).plus(target.minus(at).times(0.001));
    }

    void fly(double size) {
      if (isResting) {
        isResting = stamina < 50;
        stamina += 2;
        return;
      }
      Point next = at.plus(heading);
      at = new Point(wrapped(next.x, size), wrapped(next.y, size));
      isResting = stamina < 1;
      stamina -= 0.25;
    }
  }

  static double wrapped(double x, double size) {
    return x < 0 ? x + size : x >= size ? x - size : x;
  }

  static Point centre(List<Bird> birds) {
    var sum = new Point(0, 0);
    for (Bird bird : birds) sum = sum.plus(bird.at);
    return sum.times(1.0 / birds.size());
  }

  public static void main(String[] args) {
    var birds = new ArrayList<Bird>();
    for (int id = 0; id < 50000; id++) {
      var bird = new Bird();
      bird.id = id;
      bird.at = new Point(id * 7 % 1000, id * 13 % 997);
      bird.heading = new Point(id % 9 - 4, id % 5 - 2);
      bird.stamina = id / 500;
      birds.add(bird);
    }
    for (int tick = 0, n = Integer.parseInt(args[0]); tick < n; tick++) {
      Point target = centre(birds);
      for (Bird bird : birds) {
        bird.steer(target);
        bird.fly(1000);
      }
    }
    Point middle = centre(birds);
    long resting = 0;
    for (Bird bird : birds) resting += bird.isResting ? bird.id : 0;
    System.out.println((long) (middle.x * 1e6) + " " + (long) (middle.y * 1e6) + " " + resting);
  }
}
