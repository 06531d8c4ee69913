final class Checksums {
  static int readInt(byte[] data, int at) {
    return data[at] & 255 | (data[at + 1] & 255) << 8 | (data[at + 2] & 255) << 16
        | data[at + 3] << 24;
  }

  static int mix(int lane, int word) {
    return Integer.rotateLeft(lane + word * 0x85EBCA77, 13) * 0x9E3779B1;
  }

  static int avalanche(int h) {
    h = (h ^ h >>> 16) * 0x85EBCA6B;
    h = (h ^ h >>> 13) * 0xC2B2AE35;
    return h ^ h >>> 16;
  }

  static int striped(byte[] data, int seed) {
    int a = seed + 1, b = seed + 2, c = seed, d = seed - 1;
    for (int at = 0; at + 16 <= data.length; at += 16) {
      a = mix(a, readInt(data, at));
      b = mix(b, readInt(data, at + 4));
      c = mix(c, readInt(data, at + 8));
      d = mix(d, readInt(data, at + 12));
    }
    return avalanche(Integer.rotateLeft(a, 1) + Integer.rotateLeft(b, 7) + Integer.rotateLeft(c, 12)
        + Integer.rotateLeft(d, 18));
  }

  static final class Hasher {
    int hash, pending, count;

    void feed(int value) {
      pending |= value << 8 * (count & 3);
      if ((count++ & 3) != 3)
        return;
      int scrambled = Integer.rotateLeft(pending * 0xCC9E2D51, 15) * 0x1B873593;
      hash = Integer.rotateLeft(hash ^ scrambled, 13) * 5 + 0xE6546B64;
      pending = 0;
    }
  }

  static int streamed(byte[] data, int seed) {
    var h = new Hasher();
    h.hash = seed;
    for (byte b : data) h.feed(b & 255);
    return avalanche(h.hash ^ h.pending ^ h.count);
  }

  static int adler(byte[] data, int seed) {
    int low = seed & 0xFFF, high = 0;
    for (byte b : data) {
      low = (low + (b & 255)) % 65521;
      high = (high + low) % 65521;
    }
    return high << 16 | low;
  }

  public static void main(String[] args) {
    var data = new byte[100000];
    for (int i = 0; i < data.length; i++) data[i] = (byte) (i * 131 + i / 251);
    int seed = 1;
    for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++)
      seed = striped(data, seed) ^ streamed(data, seed) ^ adler(data, seed);
    System.out.println(Integer.toUnsignedString(seed));
  }
}
