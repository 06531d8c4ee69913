package dawn.rt;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Arrays;

/**
 * A selector and its last events. A key's interest is for one event, and its attachment a handle.
 */
final class Poller {
  static final int LONGEST_READ = 1 << 16;
  private static final int READING = SelectionKey.OP_READ | SelectionKey.OP_ACCEPT;
  private static final int WRITING = SelectionKey.OP_WRITE | SelectionKey.OP_CONNECT;

  final Selector selector;
  final ByteBuffer buffer = ByteBuffer.allocateDirect(LONGEST_READ);
  final StopSignals signals;
  byte[] acceptedPeer;
  long[] events = new long[64];
  /** The events that have come since {@code await} last returned. */
  private int count;

  Poller() throws IOException {
    // The JDK needs descriptors of its own at the first close, when there may be none left.
    SocketChannel.open().close();
    selector = Selector.open();
    signals = new StopSignals(selector);
  }

  int await(long timeoutNs) {
    try {
      // A signal that came before an earlier selection has used up its wake-up.
      if (timeoutNs == 0 || count > 0 || signals.hasCome.get())
        selector.selectNow(this::note);
      else
        selector.select(this::note, (timeoutNs - 1) / 1_000_000 + 1);
    } catch (IOException failure) {
      throw new PanicError("the network cannot be used: " + failure.getMessage());
    }
    if (signals.hasCome.getAndSet(false))
      add(0);
    int given = count;
    count = 0;
    return given;
  }

  /** Closing a channel that is still registered would only shut it down, and keep its port. */
  void forget(SelectionKey key) throws IOException {
    key.cancel();
    selector.selectNow(this::note);
  }

  private void note(SelectionKey key) {
    int ready = key.readyOps();
    key.interestOpsAnd(~ready);
    add((Long) key.attachment() << 3 | ((ready & READING) != 0 ? 1 : 0)
        | ((ready & WRITING) != 0 ? 2 : 0));
  }

  private void add(long event) {
    if (count == events.length)
      events = Arrays.copyOf(events, 2 * count);
    events[count++] = event;
  }
}
