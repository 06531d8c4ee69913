package dawn.rt;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Calls a method with a value whose class is not public. Dawn holds every value as an Object, and
 * bytecode may not cast to such a class, but a method handle may.
 */
public final class Handles {
  private static final Map<String, MethodHandle> FOUND = new ConcurrentHashMap<>();

  private Handles() {}

  /** The step is as in OP_JAVA of core.proto, with a character for each byte. */
  public static MethodHandle of(String step) throws ReflectiveOperationException {
    MethodHandle handle = FOUND.get(step);
    if (handle == null) {
      byte[] text = step.getBytes(StandardCharsets.ISO_8859_1);
      handle = find(new String(text, StandardCharsets.UTF_8)).asFixedArity();
      FOUND.put(step, handle);
    }
    return handle;
  }

  private static MethodHandle find(String step) throws ReflectiveOperationException {
    String[] words = step.split(" ", 4);
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    Class<?> owner = lookup.findClass(words[1].replace('/', '.'));
    MethodType type =
        MethodType.fromMethodDescriptorString(words[3], Handles.class.getClassLoader());
    if (words[0].equals("new"))
      return lookup.findConstructor(owner, type);
    return words[0].endsWith("static") ? lookup.findStatic(owner, words[2], type)
                                       : lookup.findVirtual(owner, words[2], type);
  }
}
