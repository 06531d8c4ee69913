import java.util.Arrays;

final class Codec {
  static final int[] TABLE = new int[256];

  static final class Buffer {
    byte[] bytes = new byte[16];
    int size;

    void put(long value) {
      if (size == bytes.length)
        bytes = Arrays.copyOf(bytes, 2 * size);
      bytes[size++] = (byte) value;
    }

    byte[] freeze() {
      return Arrays.copyOf(bytes, size);
    }
  }

  static long crc32(byte[] data) {
    int crc = -1;
    for (byte b : data) crc = TABLE[(crc ^ b) & 255] ^ crc >>> 8;
    return Integer.toUnsignedLong(~crc);
  }

  static byte[] encode(byte[] data) {
    var out = new Buffer();
    for (int at = 0, run; at < data.length; at += run) {
      run = 1;
      while (run < 255 && at + run < data.length && data[at + run] == data[at]) run++;
      out.put(run);
      out.put(data[at]);
    }
    return out.freeze();
  }

  static byte[] decode(byte[] data) {
    var out = new Buffer();
    for (int at = 0; at + 1 < data.length; at += 2)
      for (int i = 0; i < (data[at] & 255); i++) out.put(data[at + 1]);
    return out.freeze();
  }

  public static void main(String[] args) {
    for (int b = 0; b < 256; b++) {
      int crc = b;
      for (int i = 0; i < 8; i++) crc = (crc & 1) == 1 ? 0xEDB88320 ^ crc >>> 1 : crc >>> 1;
      TABLE[b] = crc;
    }
    long sum = 0;
    for (int round = 0, n = Integer.parseInt(args[0]); round < n; round++) {
      var data = new Buffer();
      for (long i = 0; i < 100000; i++) data.put((i + round) / 3 * (i / 1000));
      byte[] packed = encode(data.freeze());
      sum += crc32(packed) + crc32(decode(packed));
    }
    System.out.println(sum);
  }
}
