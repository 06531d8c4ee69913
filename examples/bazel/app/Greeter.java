package shapes;

public final class Greeter {
  private Greeter() {}

  public static String greet(String name) {
    return "Hello from Java, " + name + "!";
  }
}
