package dawn.rt;

import java.io.IOException;

/** What the id of a stream stands for. runtime-c/io.h has the contracts. */
abstract class Stream {
  /** The whole lines that were read since it was opened or moved. */
  long lines;

  abstract Text read(long most) throws IOException;

  abstract Text readLine(long most) throws IOException;

  abstract void write(Text content) throws IOException;

  abstract void flush() throws IOException;

  void sync() throws IOException {
    flush();
  }

  long seek(long offset, long origin) throws IOException {
    throw new IOException("Illegal seek");
  }

  abstract void close() throws IOException;

  /** By which another process can open it. */
  abstract String path();

  static String pathOfDescriptor(int descriptor) {
    return "/proc/" + ProcessHandle.current().pid() + "/fd/" + descriptor;
  }
}
