package dawn.rt;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Why the thread's last io primitive failed, in the words that C's strerror has for it. */
public final class Status {
  static final String MISSING = "No such file or directory";
  static final String DENIED = "Permission denied";
  static final String NOT_A_DIRECTORY = "Not a directory";
  static final String NOT_OPEN = "Bad file descriptor";
  static final String END_OF_INPUT = "Input/output error";

  private static final ThreadLocal<String> REASON = new ThreadLocal<>();

  private Status() {}

  /** Null is success. */
  static void set(String reason) {
    REASON.set(reason);
  }

  static void setFailed(IOException failure) {
    set(reasonFor(failure));
  }

  static String reasonFor(IOException failure) {
    if (failure instanceof NoSuchFileException)
      return MISSING;
    if (failure instanceof AccessDeniedException)
      return DENIED;
    if (failure instanceof FileAlreadyExistsException)
      return "File exists";
    if (failure instanceof DirectoryNotEmptyException)
      return "Directory not empty";
    if (failure instanceof NotDirectoryException)
      return NOT_A_DIRECTORY;
    String reason = String.valueOf(
        failure instanceof FileSystemException named ? named.getReason() : failure.getMessage());
    return reason.replace(" or unable to access attributes of symbolic link", "");
  }

  public static long ioStatus() {
    return REASON.get() == null ? 0 : 1;
  }
  public static Object ioStatusText(long status) {
    return Text.of(status == 0 ? "Success" : REASON.get());
  }
  public static boolean ioStatusIsMissing(long status) {
    return status != 0 && MISSING.equals(REASON.get());
  }
}
