package dawn.rt;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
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
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;

/** The file primitives. runtime-c/dawn.h has their contracts. */
public final class FileSystem {
  private static final int RANDOM_LETTERS = 6;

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
    return Seq.EMPTY;
  }

  public static long fileKind(Object name, boolean followLinks) {
    LinkOption[] options =
        followLinks ? new LinkOption[0] : new LinkOption[] {LinkOption.NOFOLLOW_LINKS};
    try {
      BasicFileAttributes info =
          Files.readAttributes(HostText.pathOf(name), BasicFileAttributes.class, options);
      if (info.isDirectory())
        return 1;
      return info.isSymbolicLink() ? 2 : 3;
    } catch (IOException e) {
      return 0;
    }
  }

  public static Object fileRead(Object name) {
    return attempt(name, path -> Seq.ofBytes(Files.readAllBytes(path)));
  }

  public static void fileWrite(Object name, Object content) {
    attempt(name, path -> Files.write(path, Java.toBytes(content)));
  }

  public static void fileAppend(Object name, Object content) {
    attempt(name, path -> {
      try (FileChannel file =
               FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
        ByteBuffer rest = ByteBuffer.wrap(Java.toBytes(content));
        while (rest.hasRemaining()) file.write(rest);
      }
      return path;
    });
  }

  public static Object fileReadRange(Object name, long offset, long most) {
    return attempt(name, path -> {
      try (FileChannel file = FileChannel.open(path)) {
        if (offset > file.size() && Files.isRegularFile(path))
          return Seq.EMPTY;
        if (offset > 0)
          file.position(offset);
        return Seq.ofBytes(
            Channels.newInputStream(file).readNBytes((int) Math.min(most, Integer.MAX_VALUE)));
      }
    });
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

  public static void fileRename(Object from, Object to) {
    attempt(from, path -> Files.move(path, HostText.pathOf(to), StandardCopyOption.ATOMIC_MOVE));
  }

  public static void fileCopyPermissions(Object from, Object to) {
    attempt(from,
        path
        -> Files.setPosixFilePermissions(
            HostText.pathOf(to), Files.getPosixFilePermissions(path, LinkOption.NOFOLLOW_LINKS)));
  }

  public static Object fileList(Object name) {
    return attempt(name, path -> {
      List<Seq> names = new ArrayList<>();
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
        for (Path entry : entries) names.add(HostText.lastNameOf(entry));
      }
      return HostText.join(names);
    });
  }

  public static Object fileRealPath(Object name) {
    return attempt(name, path -> Seq.ofBytes(HostText.bytesOf(path.toRealPath())));
  }
}
