package dawn.rt;

/** Where std/reactor keeps its state. */
public final class Root {
  private static Object root;

  private Root() {}

  public static boolean rootIsSet() {
    return root != null;
  }

  public static Object rootGet() {
    return root;
  }

  public static void rootSet(Object value) {
    root = value;
  }
}
