package dawn.rt;

/** The frames on their way to a control arm. Each thread has its own when Java can call back. */
public final class Suspension {
  private static final Suspension ONLY = new Suspension();
  private static final ThreadLocal<Suspension> OF_THREAD = new ThreadLocal<>() {
    @Override
    protected Suspension initialValue() {
      return new Suspension();
    }
  };

  private Object chain;

  private Suspension() {}

  private static Suspension current() {
    return Mode.HAS_THREADS ? OF_THREAD.get() : ONLY;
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
    return chain;
  }

  /** Java's frames cannot be saved. */
  public static void refuseInCallback() {
    if (suspensionTake() != null)
      throw new PanicError("dawn: a `ctl` operation cannot suspend a Java callback");
  }

  public static boolean closureSameCode(Object a, Object b) {
    return ((Obj) a).tag == ((Obj) b).tag;
  }
}
