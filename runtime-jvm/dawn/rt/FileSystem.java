package dawn.rt;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The file primitives. runtime-c/io.h has their contracts. */
public final class FileSystem {
  private static final int RANDOM_LETTERS = 6;
  private static final int READ_AT_ONCE = 1 << 14;
  private static final int WRITTEN_AT_ONCE = 1 << 16;
  private static final int PERMISSION_BITS = 07777;
  private static final int TYPE_BITS = 0170000;
  private static final int PIPE = 0010000;
  private static final int DIRECTORY = 0040000;
  private static final int SOCKET = 0140000;

  private FileSystem() {}

  private interface Operation {
    Object on(Path path) throws IOException;
  }

  /** Leaves the status. After a failure it gives the empty string. */
  private static Object attempt(Object name, Operation operation) {
    try {
      Object result = operation.on(HostText.pathOf(name));
      Status.set(null);
      return result;
    } catch (IOException e) {
      Status.setFailed(e);
    } catch (DirectoryIteratorException e) {
      Status.setFailed(e.getCause());
    }
    return Text.EMPTY;
  }

  private static BasicFileAttributes attributesOf(Path path, boolean followLinks)
      throws IOException {
    LinkOption[] options =
        followLinks ? new LinkOption[0] : new LinkOption[] {LinkOption.NOFOLLOW_LINKS};
    return Files.readAttributes(path, BasicFileAttributes.class, options);
  }

  private static long kindOf(BasicFileAttributes info) {
    if (info.isDirectory())
      return 1;
    return info.isSymbolicLink() ? 2 : 3;
  }

  public static long fileKind(Object name, boolean followLinks) {
    try {
      return kindOf(attributesOf(HostText.pathOf(name), followLinks));
    } catch (IOException e) {
      return 0;
    }
  }

  public static Object fileInfo(Object name, boolean followLinks) {
    return attempt(name, path -> {
      BasicFileAttributes info = attributesOf(path, followLinks);
      return HostText.words(info.isRegularFile() ? 0 : kindOf(info), info.size(),
          info.lastModifiedTime().to(TimeUnit.NANOSECONDS),
          info.lastAccessTime().to(TimeUnit.NANOSECONDS));
    });
  }

  public static void fileSetTimes(Object name, long modified, long accessed) {
    attempt(name, path -> {
      Files.getFileAttributeView(path, BasicFileAttributeView.class)
          .setTimes(FileTime.from(modified, TimeUnit.NANOSECONDS),
              FileTime.from(accessed, TimeUnit.NANOSECONDS), null);
      return path;
    });
  }

  public static void fileSync(Object name) {
    attempt(name, path -> {
      if (attributesOf(path, true).isOther())
        return path;
      // Unlike a FileChannel, this one is not closed by an interrupt.
      try (AsynchronousFileChannel file = AsynchronousFileChannel.open(path)) {
        file.force(true);
      }
      return path;
    });
  }

  /** With its type, and the bits that Java's own permissions leave out, such as setgid. */
  private static int modeOf(Path path) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:mode");
  }

  public static Object fileRead(Object name) {
    return attempt(name, path -> {
      boolean isInput = StandardStream.IN.isLinkedFrom(path) && !Files.isRegularFile(path)
          && !Files.isDirectory(path);
      return isInput ? Console.readRest() : Text.of(Files.readAllBytes(path));
    });
  }

  private static void write(Object name, Object content, StandardOpenOption how) {
    attempt(name, path -> {
      StandardStream stream = StandardStream.outputLinkedFrom(path, StandardStream.OUT);
      if (stream != null) {
        Console.consoleWrite(stream == StandardStream.ERR, content);
        Console.flush();
        return path;
      }
      Text bytes = (Text) content;
      try (OutputStream file = Files.newOutputStream(
               path, StandardOpenOption.WRITE, StandardOpenOption.CREATE, how)) {
        // Java copies what it writes, and only an append must be one write.
        int most = how == StandardOpenOption.APPEND ? bytes.length : WRITTEN_AT_ONCE;
        for (int done = 0, size; done < bytes.length; done += size) {
          size = Math.min(most, bytes.length - done);
          file.write(bytes.data(), bytes.offset + done, size);
        }
      }
      return path;
    });
  }

  public static void fileWrite(Object name, Object content) {
    write(name, content, StandardOpenOption.TRUNCATE_EXISTING);
  }

  public static void fileAppend(Object name, Object content) {
    write(name, content, StandardOpenOption.APPEND);
  }

  public static Object fileReadRange(Object name, long offset, long most) {
    return attempt(name, path -> {
      // Only to open a pipe would wait for its writer, and then cut it off.
      int type = modeOf(path) & TYPE_BITS;
      if (type == PIPE || type == SOCKET)
        throw new IOException("Illegal seek");
      if (type == DIRECTORY)
        throw new IOException("Is a directory");
      try (FileChannel file = FileChannel.open(path)) {
        return readRange(file, offset, Math.min(most, Long.MAX_VALUE - offset));
      }
    });
  }

  /** It never asks for the size, which is 0 for the files of /proc. */
  private static Text readRange(FileChannel file, long offset, long most) throws IOException {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    ByteBuffer piece = ByteBuffer.allocate((int) Math.min(most, READ_AT_ONCE));
    while (content.size() < most) {
      piece.clear().limit((int) Math.min(most - content.size(), piece.capacity()));
      if (file.read(piece, offset + content.size()) <= 0)
        break;
      content.write(piece.array(), 0, piece.position());
    }
    return Text.of(content.toByteArray());
  }

  public static long fileSize(Object name) {
    Object size = attempt(name, path -> {
      BasicFileAttributes info = Files.readAttributes(path, BasicFileAttributes.class);
      return info.isRegularFile() ? info.size() : -1L;
    });
    return size instanceof Long bytes ? bytes : -1;
  }

  public static long fileSpace(Object name, boolean isTotal) {
    Object space = attempt(name, path -> {
      FileStore store = Files.getFileStore(path);
      return isTotal ? store.getTotalSpace() : store.getUsableSpace();
    });
    return space instanceof Long bytes ? bytes : 0;
  }

  public static void fileMakeDirectory(Object name) {
    attempt(name, Files::createDirectory);
  }

  public static Object fileMakeTemporary(Object prefix, boolean isDirectory) {
    return attempt(prefix, unused -> {
      var mode = PosixFilePermissions.asFileAttribute(
          PosixFilePermissions.fromString(isDirectory ? "rwx------" : "rw-------"));
      for (SecureRandom random = new SecureRandom();;) {
        Object name = prefix;
        for (int i = 0; i < RANDOM_LETTERS; i++)
          name = Strings.stringPushByte(name, 'a' + random.nextInt(26));
        try {
          if (isDirectory)
            Files.createDirectory(HostText.pathOf(name), mode);
          else
            Files.createFile(HostText.pathOf(name), mode);
          return name;
        } catch (FileAlreadyExistsException e) {
          // The next name will differ.
        }
      }
    });
  }

  public static void fileDelete(Object name) {
    attempt(name, path -> {
      Files.delete(path);
      return path;
    });
  }

  /** A last slash asks for a directory. In a path it would become "/.", which cannot be renamed. */
  private static Text withoutLastSlashes(Object name) {
    Text text = (Text) name;
    int end = text.length;
    while (end > 1 && text.at(end - 1) == '/') end--;
    return Text.of(text.copyOfRange(0, end));
  }

  public static void fileRename(Object from, Object to) {
    Text source = withoutLastSlashes(from);
    Text target = withoutLastSlashes(to);
    boolean wantsDirectory =
        source.length < ((Text) from).length || target.length < ((Text) to).length;
    attempt(source, path -> {
      if (wantsDirectory
          && !Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                  .isDirectory())
        throw new IOException(Status.NOT_A_DIRECTORY);
      return Files.move(path, HostText.pathOf(target), StandardCopyOption.ATOMIC_MOVE);
    });
  }

  public static void fileCopyPermissions(Object from, Object to) {
    attempt(from, path -> {
      int mode = modeOf(path) & PERMISSION_BITS;
      return Files.setAttribute(HostText.pathOf(to), "unix:mode", mode);
    });
  }

  public static Object fileList(Object name) {
    return attempt(name, path -> {
      List<Text> names = new ArrayList<>();
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
        for (Path entry : entries) names.add(HostText.lastNameOf(entry));
      }
      return HostText.join(names);
    });
  }

  public static Object fileRealPath(Object name) {
    return attempt(name, path -> Text.of(HostText.bytesOf(path.toRealPath())));
  }
}
