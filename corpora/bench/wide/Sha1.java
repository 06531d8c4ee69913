import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

final class Sha1 {
  int h0 = 0x67452301, h1 = 0xEFCDAB89, h2 = 0x98BADCFE, h3 = 0x10325476, h4 = 0xC3D2E1F0;

  void compress(ByteBuffer data, int offset) {
    var words = new int[80];
    for (int i = 0; i < 16; i++) words[i] = data.getInt(offset + 4 * i);
    for (int i = 16; i < 80; i++)
      words[i] = Integer.rotateLeft(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);
    int a = h0, b = h1, c = h2, d = h3, e = h4;
    for (int i = 0; i < 80; i++) {
      int mixed;
      if (i < 20) {
        mixed = ((b & c) | (~b & d)) + 0x5A827999;
      } else if (i < 40) {
        mixed = (b ^ c ^ d) + 0x6ED9EBA1;
      } else if (i < 60) {
        mixed = ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDC;
      } else {
        mixed = (b ^ c ^ d) + 0xCA62C1D6;
      }
      int next = Integer.rotateLeft(a, 5) + mixed + e + words[i];
      e = d;
      d = c;
      c = Integer.rotateLeft(b, 30);
      b = a;
      a = next;
    }
    h0 += a;
    h1 += b;
    h2 += c;
    h3 += d;
    h4 += e;
  }

  static String sha1(byte[] message) {
    int size = (message.length + 8) / 64 * 64 + 64;
    var data = ByteBuffer.wrap(Arrays.copyOf(message, size));
    data.put(message.length, (byte) 0x80).putLong(size - 8, 8L * message.length);
    var s = new Sha1();
    for (int offset = 0; offset < size; offset += 64) s.compress(data, offset);
    var text = new StringBuilder();
    for (int word : new int[] {s.h0, s.h1, s.h2, s.h3, s.h4})
      text.append(HexFormat.of().toHexDigits(word));
    return text.toString();
  }

  public static void main(String[] args) {
    var body = new byte[65536];
    for (int i = 0; i < body.length; i++) body[i] = (byte) ((long) i * i / 7);
    String digest = "";
    for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++)
      digest = sha1(ByteBuffer.allocate(digest.length() + body.length)
                        .put(digest.getBytes())
                        .put(body)
                        .array());
    System.out.println(digest);
  }
}
