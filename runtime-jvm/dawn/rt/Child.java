package dawn.rt;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program to run, and the paths for its two outputs. An empty path leaves that one as ours. */
record Child(List<String> words, String outPath, String errPath) {
  /** With no failure the answer is an exit status, and with one it is what is at fault. */
  record Outcome(long answer, String failure) {}

  static final int PROGRAM_AT_FAULT = 0;
  private static final int OUT_PATH_AT_FAULT = 1;
  private static final int ERR_PATH_AT_FAULT = 2;

  boolean canStartHere() {
    return HostText.canEncode(outPath + errPath + String.join("", words));
  }

  /** Waits for its end. The builder gives only the environment. */
  Outcome run(ProcessBuilder builder) {
    builder.command(words).inheritIO();
    StandardStream out = ourStream(outPath, StandardStream.OUT);
    StandardStream err = ourStream(errPath, StandardStream.ERR);
    // With a position each, two streams in one file would write over each other.
    boolean isMerged = out == null ? err == null && pathsAreOneFile() : out == err;
    if (out != StandardStream.OUT)
      builder.redirectOutput(redirection(out, outPath));
    if (err != StandardStream.ERR && !isMerged)
      builder.redirectError(redirection(err, errPath));
    try {
      Process process = builder.redirectErrorStream(isMerged).start();
      CompletableFuture<Void> copyingOut =
          copy(out == StandardStream.ERR, process.getInputStream(), out);
      CompletableFuture<Void> copyingErr =
          copy(err == StandardStream.OUT && !isMerged, process.getErrorStream(), err);
      CompletableFuture.allOf(copyingOut, copyingErr).join();
      return new Outcome(process.onExit().join().exitValue(), null);
    } catch (IOException e) {
      return failedToStart(e);
    }
  }

  /** Null when the path is an ordinary file's. */
  private static StandardStream ourStream(String path, StandardStream usual) {
    return path.isEmpty() ? usual : StandardStream.outputLinkedFrom(Path.of(path), usual);
  }

  private boolean pathsAreOneFile() {
    try {
      Path out = Path.of(outPath);
      if (!Files.exists(out))
        Files.write(out, new byte[0]);
      return Files.isSameFile(out, Path.of(errPath));
    } catch (IOException e) {
      // The second is new, or else starting will say what is wrong.
      return false;
    }
  }

  /**
   * Java cannot give a child our stdout as its stderr or the reverse, so those go through a pipe.
   */
  private static ProcessBuilder.Redirect redirection(StandardStream ours, String path) {
    return ours == null ? ProcessBuilder.Redirect.to(new File(path)) : ProcessBuilder.Redirect.PIPE;
  }

  private static CompletableFuture<Void> copy(
      boolean isPiped, InputStream from, StandardStream to) {
    if (!isPiped)
      return CompletableFuture.completedFuture(null);
    return CompletableFuture.runAsync(() -> {
      try (from) {
        from.transferTo(to);
      } catch (IOException e) {
        // The pipe is now closed, so the child's next write fails as it would have.
      }
    }, task -> new Thread(task).start());
  }

  private Outcome failedToStart(IOException failure) {
    int atFault = PROGRAM_AT_FAULT;
    if (failure.getCause() instanceof FileNotFoundException unopened) {
      boolean isOut =
          !outPath.isEmpty() && unopened.getMessage().startsWith(new File(outPath) + " (");
      atFault = isOut ? OUT_PATH_AT_FAULT : ERR_PATH_AT_FAULT;
    }
    return new Outcome(atFault, reasonIn(failure));
  }

  /** Why a program did not start is somewhere in the message, which differs between JDKs. */
  static String reasonIn(IOException failure) {
    String message = String.valueOf(failure.getMessage());
    Matcher reason =
        Pattern.compile(".*(?:error=\\d+, |\\()([^()]+)\\)?\\s*", Pattern.DOTALL).matcher(message);
    return reason.matches() ? reason.group(1) : message;
  }
}
