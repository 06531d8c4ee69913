package dawn.rt;

import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** The two clocks. */
public final class Clock {
  private Clock() {}

  public static long clockRead(boolean isWall) {
    if (!isWall)
      return System.nanoTime();
    Instant now = Instant.now();
    return now.getEpochSecond() * 1_000_000_000 + now.getNano();
  }

  /** An interrupt does not shorten the sleep, and is still there after it. */
  public static void clockSleep(long nanoseconds) {
    boolean wasInterrupted = false;
    for (long start = System.nanoTime(), slept = 0; slept < nanoseconds;
         slept = System.nanoTime() - start) {
      LockSupport.parkNanos(nanoseconds - slept);
      wasInterrupted |= Thread.interrupted();
    }
    if (wasInterrupted)
      Thread.currentThread().interrupt();
  }
}
