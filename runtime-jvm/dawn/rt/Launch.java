package dawn.rt;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A program to start beside ours. `places` has its directory, and the paths of its three streams.
 * An empty one is ours. Each setting is "name=value", or a name to unset.
 */
record Launch(List<String> words, List<String> settings, boolean inherits, List<String> places) {
  /** `handle` is null for one that had ended before it could be asked for. */
  record Started(long pid, ProcessHandle handle, CompletableFuture<Integer> status) {}

  /** In the place of stderr's path, sends it where stdout goes. No path holds a NUL. */
  static final String MERGED = "\0";

  boolean canStartHere() {
    return HostText.canEncode(
        String.join("", words) + String.join("", settings) + String.join("", places));
  }

  /** The builder gives only the environment. A failure's message is its reason. */
  Started start(ProcessBuilder builder) throws IOException {
    builder.command(words).inheritIO();
    if (!inherits)
      builder.environment().clear();
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      if (parts.length == 2)
        builder.environment().put(parts[0], parts[1]);
      else
        builder.environment().remove(setting);
    }
    if (!places.get(0).isEmpty())
      builder.directory(new File(places.get(0)));
    if (!places.get(1).isEmpty())
      builder.redirectInput(new File(places.get(1)));
    if (!places.get(2).isEmpty())
      builder.redirectOutput(Redirect.appendTo(new File(places.get(2))));
    if (places.get(3).equals(MERGED))
      builder.redirectErrorStream(true);
    else if (!places.get(3).isEmpty())
      builder.redirectError(Redirect.appendTo(new File(places.get(3))));
    try {
      Process process = builder.start();
      return new Started(
          process.pid(), process.toHandle(), process.onExit().thenApply(Process::exitValue));
    } catch (IOException e) {
      throw new IOException(Child.reasonIn(e), e);
    }
  }
}
