package dawn.rt;

import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Paths, arguments and variables as the bytes that they are. Java decodes them by the locale, and
 * under LANG=C that loses everything but ASCII.
 */
final class HostText {
  private HostText() {}

  static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80)
        return false;
    }
    return true;
  }

  /** Whether Java can give it to a child, whose words and paths it encodes by the locale. */
  static boolean canEncode(String text) {
    return isAscii(text)
        || Charset.defaultCharset().equals(StandardCharsets.UTF_8)
        && "UTF-8".equals(System.getProperty("sun.jnu.encoding"));
  }

  static Path workingDirectory() throws IOException {
    Path link = Path.of("/proc/self/cwd");
    return (Files.isSymbolicLink(link) ? link : Path.of("")).toRealPath();
  }

  static Path pathOf(Object name) throws IOException {
    Text bytes = (Text) name;
    String text = bytes.text();
    if (text.isEmpty() || text.indexOf('\0') >= 0)
      throw new NoSuchFileException(text);
    // Java drops a last slash, which says that the path must be a directory.
    String ending = text.endsWith("/") ? "." : "";
    if (isAscii(text) && isAscii(System.getProperty("user.dir")))
      return Path.of(text + ending);
    // A URI's escapes reach the path as raw bytes.
    StringBuilder uri =
        new StringBuilder(text.startsWith("/") ? "file://" : workingDirectory().toUri().toString());
    for (int i = 0; i < bytes.length; i++) {
      byte one = bytes.at(i);
      if (one != '/')
        uri.append(String.format("%%%02X", one));
      else if (i == 0 || bytes.at(i - 1) != '/')
        uri.append('/');
    }
    return Path.of(URI.create(uri + ending));
  }

  /** Of the absolute path, with no last slash. */
  static byte[] bytesOf(Path path) {
    String escaped = path.toUri().getRawPath();
    int end = escaped.length() - (escaped.length() > 1 && escaped.endsWith("/") ? 1 : 0);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int i = 0; i < end; i++) {
      boolean isEscape = escaped.charAt(i) == '%';
      bytes.write(isEscape ? Integer.parseInt(escaped, i + 1, i + 3, 16) : escaped.charAt(i));
      if (isEscape)
        i += 2;
    }
    return bytes.toByteArray();
  }

  static Text lastNameOf(Path path) {
    byte[] bytes = bytesOf(path);
    int start = bytes.length;
    while (bytes[start - 1] != '/') start--;
    return Text.of(Arrays.copyOfRange(bytes, start, bytes.length));
  }

  /** The names of a list, in which each ends with a NUL. */
  static List<Text> split(Text joined) {
    List<Text> names = new ArrayList<>();
    for (int start = 0, end = 0; end < joined.length; end++) {
      if (joined.at(end) != 0)
        continue;
      names.add((Text) Strings.stringSlice(joined, start, end));
      start = end + 1;
    }
    return names;
  }

  static Object join(List<Text> names) {
    Object joined = Text.EMPTY;
    for (Text name : names) joined = Strings.stringPushByte(Strings.stringConcat(joined, name), 0);
    return joined;
  }

  /** Numbers as std reads them, with `string_word`. */
  static Text words(long... numbers) {
    ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Long.BYTES);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(numbers);
    return Text.of(bytes.array());
  }

  /** The process's own "cmdline" or "environ". Empty where there is no /proc. */
  static List<Text> ownList(String name) {
    try (FileInputStream file = new FileInputStream("/proc/self/" + name)) {
      return split(Text.of(file.readAllBytes()));
    } catch (IOException e) {
      return List.of();
    }
  }
}
