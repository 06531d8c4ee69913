package dawn.rt;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** The counters of `test --coverage`. Java may call Dawn on any thread. */
public final class Coverage {
  private static final Map<Long, long[]> COUNTS = new HashMap<>();

  private Coverage() {}

  public static synchronized void coverageHit(long key) {
    COUNTS.computeIfAbsent(key, unused -> new long[1])[0]++;
  }

  public static synchronized Object coverageCounts() {
    ByteBuffer bytes =
        ByteBuffer.allocate(COUNTS.size() * 2 * Long.BYTES).order(ByteOrder.nativeOrder());
    COUNTS.forEach((key, count) -> bytes.putLong(key).putLong(count[0]));
    return Text.of(bytes.array());
  }
}
