package dawn.rt;

import java.security.SecureRandom;

/** Random bytes. */
public final class Entropy {
  private static final SecureRandom SOURCE = new SecureRandom();

  private Entropy() {}

  public static Object randomBytes(long count) {
    if (count > Integer.MAX_VALUE)
      throw new OutOfMemoryError();
    byte[] bytes = new byte[(int) count];
    SOURCE.nextBytes(bytes);
    return Text.of(bytes);
  }
}
