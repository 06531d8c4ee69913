import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Rewrites the class files that it is given: each method that is marked `@OutOfLine` starts with
 * more `nop`s than HotSpot will inline. JVMS chapter 4 has the format.
 */
public final class PadMethods {
  /** Above FreqInlineSize. A multiple of four keeps each switch aligned. */
  private static final int PADDING = 328;

  private final ByteBuffer in;
  private final String[] texts;

  private PadMethods(byte[] content) {
    in = ByteBuffer.wrap(content).position(8);
    texts = new String[in.getChar()];
  }

  public static void main(String[] paths) throws IOException {
    for (String path : paths)
      Files.write(Path.of(path), new PadMethods(Files.readAllBytes(Path.of(path))).rewritten());
  }

  private static byte[] take(ByteBuffer from, int size) {
    byte[] bytes = new byte[size];
    from.get(bytes);
    return bytes;
  }

  private void readConstantPool() {
    for (int i = 1; i < texts.length; i++) {
      switch (in.get()) {
        case 1:
          texts[i] = new String(take(in, in.getChar()), StandardCharsets.UTF_8);
          break;
        case 7, 8, 16, 19, 20:
          take(in, 2);
          break;
        case 15:
          take(in, 3);
          break;
        case 5, 6:
          take(in, 8);
          i++;
          break;
        default:
          take(in, 4);
      }
    }
  }

  /** Passes over a field or a method, and says whether it is marked. */
  private boolean skipMember() {
    take(in, 6);
    boolean isMarked = false;
    for (int count = in.getChar(); count > 0; count--) {
      String name = texts[in.getChar()];
      ByteBuffer content = ByteBuffer.wrap(take(in, in.getInt()));
      isMarked |= name.equals("RuntimeInvisibleAnnotations")
          && texts[content.getChar(2)].equals("Ldawn/rt/OutOfLine;");
    }
    return isMarked;
  }

  private byte[] rewritten() throws IOException {
    readConstantPool();
    take(in, 6);
    take(in, 2 * in.getChar());
    for (int fields = in.getChar(); fields > 0; fields--) skipMember();
    int methods = in.getChar();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.write(in.array(), 0, in.position());
    for (; methods > 0; methods--) {
      int start = in.position();
      if (skipMember()) {
        out.write(take(in.position(start), 6));
        copyAttributes(in, out);
      } else {
        out.write(in.array(), start, in.position() - start);
      }
    }
    out.write(take(in, in.remaining()));
    return bytes.toByteArray();
  }

  /** Those of a method or of its code, with every position in the code moved. */
  private void copyAttributes(ByteBuffer from, DataOutputStream to) throws IOException {
    for (int count = copyShort(from, to, 0); count > 0; count--) {
      String name = texts[copyShort(from, to, 0)];
      ByteBuffer content = ByteBuffer.wrap(take(from, from.getInt()));
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(bytes);
      if (name.equals("Code"))
        padCode(content, out);
      else if (name.equals("LineNumberTable"))
        copyTable(content, out, PADDING, 0);
      else if (name.equals("StackMapTable"))
        moveFirstFrame(content, out);
      out.write(take(content, content.remaining()));
      to.writeInt(bytes.size());
      bytes.writeTo(to);
    }
  }

  private void padCode(ByteBuffer from, DataOutputStream to) throws IOException {
    to.writeInt(from.getInt());
    byte[] code = take(from, from.getInt());
    to.writeInt(PADDING + code.length);
    to.write(new byte[PADDING]);
    to.write(code);
    copyTable(from, to, PADDING, PADDING, PADDING, 0);
    copyAttributes(from, to);
  }

  /** Each later frame's position is relative. A short form has no room for the new one. */
  private static void moveFirstFrame(ByteBuffer from, DataOutputStream to) throws IOException {
    copyShort(from, to, 0);
    int type = from.get() & 0xff;
    to.writeByte(type < 64 ? 251 : type < 128 ? 247 : type);
    to.writeShort(PADDING + (type < 128 ? type % 64 : from.getChar()));
  }

  private static void copyTable(ByteBuffer from, DataOutputStream to, int... increments)
      throws IOException {
    for (int rows = copyShort(from, to, 0); rows > 0; rows--) {
      for (int increment : increments) copyShort(from, to, increment);
    }
  }

  private static int copyShort(ByteBuffer from, DataOutputStream to, int increment)
      throws IOException {
    int value = from.getChar() + increment;
    to.writeShort(value);
    return value;
  }
}
