package dawn.rt;

import java.util.Map;
import java.util.WeakHashMap;

/**
 * Takes the place of {@link Cell} in a program that Java calls back, perhaps on several threads.
 *
 * <p>Threads may take turns at a cell. But a thread that reads it, and then writes over what
 * another wrote in between, would lose that update, and panics. Java may swallow that panic, so
 * every later use of the cell panics too.
 *
 * <p>A write follows from a read when the emitter sees that its value does, and passes {@code
 * isUpdate}; or when the thread has not been in Java since, and so cannot have waited for its turn.
 */
public final class SharedCell {
  private static final long NEVER = -1;

  /** One for each thread. */
  private static final class User { long crossings; }

  /** What a thread knows of a cell. */
  private static final class Sight {
    long writes = NEVER;
    /** The thread's count when it read the cell, unless it has written since. */
    long crossings = NEVER;
  }

  private static final ThreadLocal<User> USER = new ThreadLocal<>() {
    @Override
    protected User initialValue() {
      return new User();
    }
  };

  private final Object maker = Mode.OFFERS_JOBS ? Helper.maker() : null;
  private Object reference;
  private long bits;
  private long writes;
  private boolean hasLostUpdate;
  private User lastUser;
  private Sight lastSight;
  /** Null until a second thread comes. */
  private Map<User, Sight> sights;

  private SharedCell(Object reference, long bits) {
    this.reference = reference;
    this.bits = bits;
  }

  /** The thread passes between Dawn and Java. */
  public static void noteCrossing() {
    USER.get().crossings++;
  }

  private void requireSound() {
    if (hasLostUpdate)
      throw new PanicError("two threads updated a handler's cell at once: hold a Java lock around "
          + "its operations, or give each thread a handler of its own");
  }

  private Sight sightOf(User user) {
    if (Mode.OFFERS_JOBS)
      Helper.requireOwn(maker);
    requireSound();
    if (user == lastUser)
      return lastSight;
    if (lastUser != null) {
      if (sights == null)
        sights = new WeakHashMap<>();
      sights.put(lastUser, lastSight);
    }
    Sight known = sights == null ? null : sights.get(user);
    lastUser = user;
    lastSight = known != null ? known : new Sight();
    return lastSight;
  }

  private void noteRead() {
    User user = USER.get();
    Sight sight = sightOf(user);
    sight.writes = writes;
    sight.crossings = user.crossings;
  }

  private synchronized Object readReference() {
    noteRead();
    return reference;
  }

  private synchronized long readBits() {
    noteRead();
    return bits;
  }

  private synchronized void write(Object newReference, long newBits, boolean isUpdate) {
    User user = USER.get();
    Sight sight = sightOf(user);
    boolean followsRead = isUpdate ? sight.writes != NEVER : sight.crossings == user.crossings;
    hasLostUpdate = followsRead && sight.writes != writes;
    requireSound();
    reference = newReference;
    bits = newBits;
    sight.writes = ++writes;
    sight.crossings = NEVER;
  }

  public static Object cellNewRef(Object value) {
    return new SharedCell(value, 0);
  }
  public static Object cellNewInt(long value) {
    return new SharedCell(null, value);
  }
  public static Object cellNewFloat(double value) {
    return cellNewInt(Double.doubleToRawLongBits(value));
  }
  public static Object cellNewByte(int value) {
    return cellNewInt(value);
  }

  public static Object cellGetRef(Object cell) {
    return ((SharedCell) cell).readReference();
  }
  public static long cellGetInt(Object cell) {
    return ((SharedCell) cell).readBits();
  }
  public static double cellGetFloat(Object cell) {
    return Double.longBitsToDouble(cellGetInt(cell));
  }
  public static int cellGetByte(Object cell) {
    return (int) cellGetInt(cell);
  }

  public static void cellSetRef(Object cell, Object value, boolean isUpdate) {
    ((SharedCell) cell).write(value, 0, isUpdate);
  }
  public static void cellSetInt(Object cell, long value, boolean isUpdate) {
    ((SharedCell) cell).write(null, value, isUpdate);
  }
  public static void cellSetFloat(Object cell, double value, boolean isUpdate) {
    cellSetInt(cell, Double.doubleToRawLongBits(value), isUpdate);
  }
  public static void cellSetByte(Object cell, int value, boolean isUpdate) {
    cellSetInt(cell, value, isUpdate);
  }
}
