package dawn.rt;

/** Stdout's buffer. It is written out also when a signal shuts the JVM down. */
final class OutputBuffer implements Runnable {
  /** How long a reader of stdout may keep a signal from ending the program. */
  private static final long GRACE_MS = 3000;

  private final byte[] pending = new byte[1 << 16];
  private int size;
  /** 0 during a shutdown, as the program goes on printing until the JVM halts. */
  private int capacity = pending.length;
  private Thread hook;

  private OutputBuffer() {}

  static OutputBuffer flushedAtShutdown() {
    OutputBuffer buffer = new OutputBuffer();
    buffer.hook = new Thread() {
      @Override
      public void run() {
        Thread writer = new Thread(buffer);
        writer.start();
        try {
          writer.join(GRACE_MS);
        } catch (InterruptedException e) {
          // The JVM halts next in any case.
        }
      }
    };
    try {
      Runtime.getRuntime().addShutdownHook(buffer.hook);
    } catch (IllegalStateException shuttingDown) {
      buffer.run();
    }
    return buffer;
  }

  /** Writes out all that is pending, and all that comes later at once. */
  @Override
  public synchronized void run() {
    flush();
    capacity = 0;
  }

  /** Spares an ordinary end the hook's threads, which may find no memory. */
  void finish() {
    run();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook finds nothing left to write.
    }
  }

  synchronized void flush() {
    if (size > 0)
      Console.writeOutput(pending, 0, size);
    size = 0;
  }

  synchronized void write(byte[] bytes, int start, int count) {
    if (count > capacity - size)
      flush();
    if (count > capacity) {
      Console.writeOutput(bytes, start, count);
    } else {
      System.arraycopy(bytes, start, pending, size, count);
      size += count;
    }
  }
}
