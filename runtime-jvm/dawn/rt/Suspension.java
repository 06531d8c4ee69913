package dawn.rt;

/** The frames on their way to a control arm. Among threads, each has its own. */
public final class Suspension {
  /**
   * A store into a young object passes the collector's barrier at once, so this is often renewed.
   */
  private static Suspension only = new Suspension();
  private static final int USES_OF_ONE = 1 << 10;
  private static final ThreadLocal<Suspension> OF_THREAD = new ThreadLocal<>() {
    @Override
    protected Suspension initialValue() {
      return new Suspension();
    }
  };

  private Object chain;
  private int uses;

  private Suspension() {}

  private static Suspension current() {
    return Mode.HAS_THREADS ? OF_THREAD.get() : only;
  }

  public static void suspensionSet(Object chain) {
    current().chain = chain;
  }

  public static boolean suspensionPending() {
    return current().chain != null;
  }

  public static Object suspensionTake() {
    Suspension own = current();
    Object chain = own.chain;
    own.chain = null;
    if (!Mode.HAS_THREADS && ++own.uses == USES_OF_ONE)
      only = new Suspension();
    return chain;
  }

  /** Java's frames cannot be saved. */
  public static void refuseInCallback() {
    if (suspensionTake() != null)
      throw new PanicError("dawn: a `ctl` operation cannot suspend a Java callback");
  }

  public static boolean closureSameCode(Object a, Object b) {
    int one = ((Obj) a).tag;
    int other = ((Obj) b).tag;
    return one == other || (one & other & Part.CONTINUATION) != 0;
  }
}
