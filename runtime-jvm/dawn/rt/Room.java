package dawn.rt;

/**
 * The unused end of a buffer, when several versions of a {@link Text} may want to grow into it.
 *
 * <p>It knows the last few versions that did. An older one may displace those, at the cost of the
 * bytes that they added. Most are dead by then, and one that is not is copied when it is next read.
 * Among threads nothing is displaced.
 */
final class Room {
  private static final int MOST_RECENT = 4;

  /** The bytes before this never change. Every version that sees further is in {@code recent}. */
  private int floor;
  /** In the order of their ends. Only the last may be open. */
  private final Text[] recent = new Text[MOST_RECENT];
  private int count;

  Room(int floor) {
    this.floor = floor;
  }

  /** Whether the version may write {@code more} bytes past its end. */
  boolean take(Text version, int more) {
    int end = version.end();
    if (Mode.HAS_THREADS)
      return takeAmongThreads(end, more);
    if (end < floor)
      return false;
    if (count == 0)
      return true;
    Text newest = recent[count - 1];
    if (newest.end() - end > version.length)
      return false;
    newest.close();
    if (newest.end() > end) {
      for (; count > 0 && recent[count - 1].end() > end; count--) recent[count - 1].displace(end);
      protect(end);
    }
    return true;
  }

  private synchronized boolean takeAmongThreads(int end, int more) {
    if (end < floor)
      return false;
    floor = (int) Math.min((long) end + more, Integer.MAX_VALUE);
    return true;
  }

  /** Notes the version that has taken it, and says whether that may go on without asking. */
  boolean admit(Text version) {
    if (Mode.HAS_THREADS)
      return false;
    if (count > 0 && recent[count - 1] == version)
      return true;
    if (count == MOST_RECENT)
      protect(recent[0].end());
    recent[count++] = version;
    return true;
  }

  /** Keeps the bytes before {@code end} for good, and forgets the versions that see no others. */
  void protect(int end) {
    if (Mode.HAS_THREADS)
      return;
    floor = Math.max(floor, end);
    int left = 0;
    for (int i = 0; i < MOST_RECENT; i++) {
      Text version = recent[i];
      recent[i] = null;
      if (i < count && version.end() > floor)
        recent[left++] = version;
      else if (i < count)
        version.close();
    }
    count = left;
  }
}
