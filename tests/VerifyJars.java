import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Verifies every class of each jar, also those that a run would never load. */
final class VerifyJars {
  private VerifyJars() {}

  public static void main(String[] jars) throws Exception {
    int count = 0;
    for (String path : jars) {
      try (JarFile jar = new JarFile(path);
           URLClassLoader loader = new URLClassLoader(new URL[] {Path.of(path).toUri().toURL()})) {
        for (JarEntry entry : Collections.list(jar.entries())) {
          if (!entry.getName().endsWith(".class"))
            continue;
          Class.forName(entry.getName().replace(".class", "").replace('/', '.'), true, loader);
          count++;
        }
      }
    }
    System.out.println("verified " + count);
  }
}
