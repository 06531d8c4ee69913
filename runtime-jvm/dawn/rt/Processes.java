package dawn.rt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Arguments, the environment, and child processes. */
public final class Processes {
  private Processes() {}

  public static Object processArguments() {
    List<Text> words = new ArrayList<>();
    for (String word : Program.arguments) words.add(Text.of(word));
    List<Text> raw = HostText.isAscii(String.join("", Program.arguments))
        ? List.of()
        : HostText.ownList("cmdline");
    return HostText.join(
        raw.size() > words.size() ? raw.subList(raw.size() - words.size(), raw.size()) : words);
  }

  public static Object processDirectory() {
    try {
      Status.set(null);
      return Text.of(HostText.bytesOf(HostText.workingDirectory()));
    } catch (IOException e) {
      Status.setFailed(e);
      return Text.EMPTY;
    }
  }

  public static Object processVariable(Object name) {
    String key = ((Text) name).text();
    String value = System.getenv(key);
    Status.set(null);
    if (!HostText.isAscii(key + value) && !key.contains("=")) {
      for (Text entry : HostText.ownList("environ")) {
        if (entry.text().startsWith(key + "="))
          return Strings.stringSlice(entry, ((Text) name).length + 1, entry.length);
      }
    }
    if (value == null)
      Status.set(Status.MISSING);
    return value == null ? Text.EMPTY : Text.of(value);
  }

  public static long processRun(Object arguments, Object outPath, Object errPath) {
    List<String> words = new ArrayList<>();
    for (Text word : HostText.split((Text) arguments)) words.add(word.text());
    Child child = new Child(words, ((Text) outPath).text(), ((Text) errPath).text());
    Console.flush();
    Child.Outcome outcome =
        child.canStartHere() ? child.run(new ProcessBuilder()) : Utf8Starter.run(child);
    Status.set(outcome.failure());
    return outcome.answer();
  }

  public static void processExit(long status) {
    Console.finish();
    System.exit((int) (status & 0xff));
  }
}
