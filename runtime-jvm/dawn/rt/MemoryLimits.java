package dawn.rt;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/**
 * What Linux says of this process's memory. It uses no regular expression, as those start slowly.
 */
final class MemoryLimits {
  private static final long NONE = Long.MAX_VALUE >> 10;

  private MemoryLimits() {}

  /** The most bytes that one new mapping could have. */
  static long room() {
    long room = numberAfter(read("/proc/meminfo"), "MemTotal:") << 10;
    String limits = read("/proc/self/limits");
    room = Math.min(room, leftOf(numberAfter(limits, "Max address space"), "VmSize:"));
    return Math.min(room, leftOf(numberAfter(limits, "Max data size"), "VmData:"));
  }

  private static long leftOf(long limit, String used) {
    return limit == NONE ? NONE : limit - (numberAfter(read("/proc/self/status"), used) << 10);
  }

  private static long numberAfter(String text, String label) {
    int start = text.indexOf(label);
    if (start < 0)
      return NONE;
    String rest = text.substring(start + label.length()).strip();
    return rest.startsWith("unlimited") ? NONE
                                        : Long.parseLong(rest.substring(0, rest.indexOf(' ')));
  }

  static String read(String path) {
    try (InputStream file = new FileInputStream(path)) {
      return new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
