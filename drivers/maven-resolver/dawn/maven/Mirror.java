package dawn.maven;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * The one repository. It is read with curl, so that jars come through the same proxies as Dawn's
 * archives. drivers/packages/download.h says what the command and the URL are.
 */
final class Mirror {
  private static final int REFUSED_PROTOCOL = 1;
  private static final int NO_SUCH_FILE = 37;
  private static final List<String> CHECKSUMS = List.of("SHA-1", "MD5", "SHA-256", "SHA-512");

  private final List<String> curl;
  private final String base;
  private final Path scratch;

  Mirror(List<String> curl, String quotedUrl, Path scratch) {
    this.scratch = scratch;
    this.curl = curl;
    this.base = quotedUrl.replaceAll("/+$", "");
  }

  /** Downloads and checks a file, as the resolver trusts for ever whatever it is given. */
  byte[] fetch(String path) throws IOException, InterruptedException {
    Path file = Files.createTempFile(scratch, "download", null);
    try {
      download(path, file);
      requireKind(path, file);
      requireChecksum(path, file);
      return Files.readAllBytes(file);
    } finally {
      Files.deleteIfExists(file);
    }
  }

  private void requireChecksum(String path, Path file) throws IOException, InterruptedException {
    for (String algorithm : CHECKSUMS) {
      String stated = checksumOf(path, algorithm);
      if (stated == null)
        continue;
      // Beside the digits, such a file may have a name.
      if (!stated.toLowerCase(Locale.ROOT).contains(digestOf(file, algorithm)))
        throw new IOException("it does not have its checksum");
      return;
    }
  }

  private void download(String path, Path file) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(curl);
    command.addAll(List.of("--output", file.toString()));
    Process process = new ProcessBuilder(command).start();
    try (OutputStream input = process.getOutputStream()) {
      input.write(("url = \"" + base + "/" + path + "\"\n").getBytes(StandardCharsets.UTF_8));
    }
    String complaint = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    String answer = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    int status = process.waitFor();
    if (status == NO_SUCH_FILE || answer.equals("404") || answer.equals("410"))
      throw new FileNotFoundException(path);
    if (status == REFUSED_PROTOCOL && answer.startsWith("3"))
      throw new IOException("it is redirected to a URL that is not https");
    if (status != 0)
      throw new IOException(complaint.replaceFirst("(?s).*curl: \\(\\d+\\) ", "").strip());
    if (!answer.equals("200") && !answer.equals("000"))
      throw new IOException("the server answered " + answer);
  }

  /** Null only when the repository says that it has none. */
  private String checksumOf(String path, String algorithm)
      throws IOException, InterruptedException {
    Path file = Files.createTempFile(scratch, "checksum", null);
    try {
      download(path + "." + algorithm.replace("-", "").toLowerCase(Locale.ROOT), file);
      return Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (FileNotFoundException absent) {
      return null;
    } catch (IOException failure) {
      throw new IOException("its checksum cannot be read: " + failure.getMessage(), failure);
    } finally {
      Files.deleteIfExists(file);
    }
  }

  private static String digestOf(Path file, String algorithm) throws IOException {
    try {
      return HexFormat.of().formatHex(
          MessageDigest.getInstance(algorithm).digest(Files.readAllBytes(file)));
    } catch (NoSuchAlgorithmException missing) {
      throw new IOException(missing);
    }
  }

  private static void requireKind(String path, Path file) throws IOException {
    boolean isRight = true;
    if (path.endsWith(".pom"))
      isRight = hasElement(file, "project") || hasElement(file, "model");
    else if (path.endsWith("maven-metadata.xml"))
      isRight = hasElement(file, "metadata");
    else if (path.endsWith(".jar"))
      isRight = isZip(file);
    if (!isRight)
      throw new IOException(
          "the repository sent something else in its place, such as a login page");
  }

  private static boolean hasElement(Path file, String name) throws IOException {
    // Without its zero bytes, the markup of UTF-16 is that of ASCII.
    return Files.readString(file, StandardCharsets.ISO_8859_1)
        .replace("\0", "")
        .contains("</" + name);
  }

  private static boolean isZip(Path file) throws IOException {
    try {
      new ZipFile(file.toFile()).close();
      return true;
    } catch (ZipException damaged) {
      return false;
    }
  }
}
