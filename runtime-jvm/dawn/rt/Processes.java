package dawn.rt;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Arguments, the environment, and child processes. */
public final class Processes {
  /** Turns each word's octal escapes into its bytes. The first two name the outputs. */
  private static final String DECODING_SCRIPT =
      "for word do word=$(printf \"${word}x\"); shift; set -- \"$@\" \"${word%x}\"; done; "
      + "[ -z \"$1\" ] || exec >\"$1\"; [ -z \"$2\" ] || exec 2>\"$2\"; shift 2; exec \"$@\"";

  private Processes() {}

  public static Object processArguments() {
    List<Seq> words = new ArrayList<>();
    for (String word : Program.arguments) words.add(Seq.ofText(word));
    List<Seq> raw = HostText.isAscii(String.join("", Program.arguments))
        ? List.of()
        : HostText.ownList("cmdline");
    return HostText.join(
        raw.size() > words.size() ? raw.subList(raw.size() - words.size(), raw.size()) : words);
  }

  public static Object processDirectory() {
    try {
      Status.set(null);
      return Seq.ofBytes(HostText.bytesOf(HostText.workingDirectory()));
    } catch (IOException e) {
      Status.setFailed(e);
      return Seq.EMPTY;
    }
  }

  public static Object processVariable(Object name) {
    String key = ((Seq) name).text();
    String value = System.getenv(key);
    Status.set(null);
    if (!HostText.isAscii(key + value) && !key.contains("=")) {
      for (Seq entry : HostText.ownList("environ")) {
        if (entry.text().startsWith(key + "="))
          return Strings.stringSlice(entry, ((Seq) name).length + 1, entry.length);
      }
    }
    if (value == null)
      Status.set(Status.MISSING);
    return value == null ? Seq.EMPTY : Seq.ofText(value);
  }

  public static long processRun(Object arguments, Object outPath, Object errPath) {
    List<Seq> words = new ArrayList<>(List.of((Seq) outPath, (Seq) errPath));
    words.addAll(HostText.split((Seq) arguments));
    Console.flush();
    try {
      Process child = (HostText.isAscii(((Seq) HostText.join(words)).text()) ? direct(words)
                                                                             : throughShell(words))
                          .start();
      Status.set(null);
      return child.onExit().join().exitValue();
    } catch (IOException e) {
      // The reason is somewhere in the message, which differs between JDKs.
      Matcher reason = Pattern.compile(".*(?:error=\\d+, |\\()([^()]+)\\)?\\s*", Pattern.DOTALL)
                           .matcher(String.valueOf(e.getMessage()));
      Status.set(reason.matches() ? reason.group(1) : e.getMessage());
      return 0;
    }
  }

  private static ProcessBuilder direct(List<Seq> words) {
    List<String> texts = new ArrayList<>();
    for (Seq word : words) texts.add(word.text());
    ProcessBuilder builder = new ProcessBuilder(texts.subList(2, texts.size())).inheritIO();
    if (!texts.get(0).isEmpty())
      builder.redirectOutput(new File(texts.get(0)));
    if (!texts.get(1).isEmpty())
      builder.redirectError(new File(texts.get(1)));
    return builder;
  }

  /** Java would encode the words by the locale. No byte of them is ever shell syntax. */
  private static ProcessBuilder throughShell(List<Seq> words) throws IOException {
    requireProgram(words.get(2).text());
    List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", DECODING_SCRIPT, "sh"));
    for (Seq word : words) {
      StringBuilder escaped = new StringBuilder();
      for (int i = 0; i < word.length; i++)
        escaped.append(String.format("\\%03o", word.bytes()[i] & 0xff));
      command.add(escaped.toString());
    }
    return new ProcessBuilder(command).inheritIO();
  }

  /** The shell would report a missing program as an exit status. */
  private static void requireProgram(String name) throws IOException {
    String search = name.contains("/") ? "" : System.getenv().getOrDefault("PATH", "/bin:/usr/bin");
    for (String folder : search.split(":")) {
      if (Files.isExecutable(
              HostText.pathOf(Seq.ofText(folder.isEmpty() ? name : folder + "/" + name))))
        return;
    }
    throw new IOException(Status.MISSING);
  }

  public static void processExit(long status) {
    Console.flush();
    System.exit((int) (status & 0xff));
  }
}
