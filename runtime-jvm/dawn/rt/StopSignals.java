package dawn.rt;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.channels.Selector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Catches the next SIGTERM or SIGINT. It reaches sun.misc.Signal by reflection, as javac warns of
 * any other use, and no annotation silences that.
 */
final class StopSignals {
  final AtomicBoolean hasCome = new AtomicBoolean();
  private final Selector selector;
  /** Each signal's former handler, while it is caught. */
  private final Map<String, Object> before = new HashMap<>();

  StopSignals(Selector selector) {
    this.selector = selector;
  }

  synchronized void setCaught(boolean isCaught) {
    if (isCaught != before.isEmpty())
      return;
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      Method handle = signal.getMethod("handle", signal, handler);
      Object own = Proxy.newProxyInstance(StopSignals.class.getClassLoader(),
          new Class<?>[] {handler}, (proxy, method, arguments) -> onSignal());
      for (String name : List.of("INT", "TERM")) {
        Object which = signal.getConstructor(String.class).newInstance(name);
        if (isCaught)
          before.put(name, handle.invoke(null, which, own));
        else
          handle.invoke(null, which, before.remove(name));
      }
    } catch (ReflectiveOperationException failure) {
      throw new PanicError("this JVM does not let a program catch SIGTERM and SIGINT");
    }
  }

  /** A second signal ends the program, even while a task never waits. */
  private Object onSignal() {
    setCaught(false);
    hasCome.set(true);
    selector.wakeup();
    return null;
  }
}
