package dawn.rt;

import java.io.Closeable;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.NetworkChannel;
import java.nio.channels.Pipe;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Sockets, and waiting for them. runtime-c/net.h has the contracts. */
public final class Net {
  private static final int PACKED_V4 = 6;
  private static final int PACKED_V6 = 22;
  private static final String NO_IPV6 = "Address family not supported by protocol";

  private static final AtomicLong NUMBERS = new AtomicLong();
  private static final Map<Long, Poller> POLLERS = new ConcurrentHashMap<>();
  private static final Map<Long, Watched> SOCKETS = new ConcurrentHashMap<>();

  private record Watched(Poller poller, SelectionKey key) {}

  private Net() {}

  /** The JDK words some reasons in its own way, and may add the address. */
  private static void setFailed(IOException failure) {
    String reason = String.valueOf(failure.getMessage()).split(": | \\(")[0];
    Status.set(reason.equals("Connection reset") ? "Connection reset by peer" : reason);
  }

  private static void closeQuietly(Closeable closeable) {
    try {
      if (closeable != null)
        closeable.close();
    } catch (IOException ignored) {
      // Its descriptor is gone all the same.
    }
  }

  // ---- Waiting

  public static long netOpenPoller() {
    try {
      long number = NUMBERS.incrementAndGet();
      POLLERS.put(number, new Poller());
      Status.set(null);
      return number;
    } catch (IOException failure) {
      setFailed(failure);
      return 0;
    }
  }

  public static void netClosePoller(long poller) {
    netCatchStop(poller, false);
    closeQuietly(POLLERS.remove(poller).selector);
  }

  public static long netWait(long poller, long timeoutNs) {
    return POLLERS.get(poller).await(timeoutNs);
  }

  public static long netEvent(long poller, long index) {
    return POLLERS.get(poller).events[(int) index];
  }

  public static void netCatchStop(long poller, boolean isCaught) {
    POLLERS.get(poller).signals.setCaught(isCaught);
  }

  // ---- Addresses

  private static byte[] packed(SocketAddress address) {
    InetSocketAddress place = (InetSocketAddress) address;
    InetAddress host = place.getAddress();
    ByteBuffer out = ByteBuffer.allocate(host instanceof Inet6Address ? PACKED_V6 : PACKED_V4);
    out.putShort((short) place.getPort()).put(host.getAddress());
    if (host instanceof Inet6Address v6)
      out.putInt(v6.getScopeId());
    return out.array();
  }

  private static InetSocketAddress unpacked(Text address) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(address.copyOfRange(0, address.length));
    int port = Short.toUnsignedInt(in.getShort());
    byte[] host = new byte[address.length == PACKED_V4 ? 4 : 16];
    in.get(host);
    int zone = in.hasRemaining() ? in.getInt() : 0;
    return new InetSocketAddress(
        zone == 0 ? InetAddress.getByAddress(host) : Inet6Address.getByAddress(null, host, zone),
        port);
  }

  private static ProtocolFamily familyOf(Text address) {
    return address.length == PACKED_V4 ? StandardProtocolFamily.INET : StandardProtocolFamily.INET6;
  }

  public static Object netLocalAddress(long descriptor) {
    try {
      return Text.of(
          packed(((NetworkChannel) SOCKETS.get(descriptor).key.channel()).getLocalAddress()));
    } catch (IOException failure) {
      return Text.of(new byte[PACKED_V4]);
    }
  }

  public static Object netAcceptedPeer(long poller) {
    return Text.of(POLLERS.get(poller).acceptedPeer);
  }

  // ---- Making sockets

  private static long watched(long poller, long handle, SelectableChannel channel)
      throws IOException {
    Poller own = POLLERS.get(poller);
    channel.configureBlocking(false);
    long descriptor = NUMBERS.incrementAndGet();
    SOCKETS.put(descriptor, new Watched(own, channel.register(own.selector, 0, handle)));
    Status.set(null);
    return descriptor;
  }

  private static long abandoned(Closeable channel, Exception failure) {
    closeQuietly(channel);
    if (failure instanceof IOException reason)
      setFailed(reason);
    else
      Status.set(NO_IPV6);
    return -1;
  }

  private static void setOptions(SocketChannel channel) throws IOException {
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
  }

  public static long netListen(long poller, long handle, Object address) {
    ServerSocketChannel channel = null;
    try {
      channel = ServerSocketChannel.open(familyOf((Text) address));
      channel.setOption(StandardSocketOptions.SO_REUSEADDR, true);
      channel.bind(unpacked((Text) address), Integer.MAX_VALUE);
      return watched(poller, handle, channel);
    } catch (
        IOException | UnsupportedOperationException | UnsupportedAddressTypeException failure) {
      return abandoned(channel, failure);
    }
  }

  public static long netAccept(long poller, long handle, long listener) {
    Watched own = SOCKETS.get(listener);
    SocketChannel channel = null;
    try {
      channel = ((ServerSocketChannel) own.key.channel()).accept();
      if (channel == null) {
        own.key.interestOpsOr(SelectionKey.OP_ACCEPT);
        Status.set(null);
        return -1;
      }
      setOptions(channel);
      own.poller.acceptedPeer = packed(channel.getRemoteAddress());
      return watched(poller, handle, channel);
    } catch (IOException failure) {
      return abandoned(channel, failure);
    }
  }

  public static long netConnect(long poller, long handle, Object address) {
    SocketChannel channel = null;
    try {
      channel = SocketChannel.open(familyOf((Text) address));
      setOptions(channel);
      channel.configureBlocking(false);
      channel.connect(unpacked((Text) address));
      return watched(poller, handle, channel);
    } catch (
        IOException | UnsupportedOperationException | UnsupportedAddressTypeException failure) {
      return abandoned(channel, failure);
    }
  }

  public static boolean netIsConnected(long descriptor) {
    SelectionKey key = SOCKETS.get(descriptor).key;
    try {
      boolean isConnected = ((SocketChannel) key.channel()).finishConnect();
      key.interestOps(isConnected ? 0 : SelectionKey.OP_CONNECT);
      Status.set(null);
      return isConnected;
    } catch (IOException failure) {
      setFailed(failure);
      return false;
    }
  }

  public static long netLookUp(long poller, long handle, Object name) {
    String host = ((Text) name).text();
    try {
      Pipe pipe = Pipe.open();
      Thread thread = new Thread(() -> answerLookup(host, pipe.sink()));
      thread.setDaemon(true);
      thread.start();
      return watched(poller, handle, pipe.source());
    } catch (IOException failure) {
      return abandoned(null, failure);
    }
  }

  private static void answerLookup(String host, Pipe.SinkChannel sink) {
    try (sink) {
      for (InetAddress found : InetAddress.getAllByName(host)) {
        byte[] address = packed(new InetSocketAddress(found, 0));
        sink.write(
            ByteBuffer.allocate(1 + address.length).put((byte) address.length).put(address).flip());
      }
    } catch (IOException ignored) {
      // The name is unknown, or the reader has gone.
    }
  }

  // ---- Using them

  public static Object netRead(long descriptor, long most) {
    Watched own = SOCKETS.get(descriptor);
    ByteBuffer buffer = own.poller.buffer.clear().limit((int) most);
    try {
      int count = ((ReadableByteChannel) own.key.channel()).read(buffer);
      Status.set(count < 0 ? "No data available" : null);
      if (count >= 0 && count < most)
        own.key.interestOpsOr(SelectionKey.OP_READ);
    } catch (IOException failure) {
      setFailed(failure);
    }
    byte[] bytes = new byte[buffer.position()];
    buffer.get(0, bytes);
    return Text.of(bytes);
  }

  public static long netWrite(long descriptor, Object data, long from) {
    Watched own = SOCKETS.get(descriptor);
    Text text = (Text) data;
    int size = Math.min(text.length - (int) from, Poller.LONGEST_READ);
    ByteBuffer buffer = own.poller.buffer.clear();
    buffer.put(text.data(), text.offset + (int) from, size).flip();
    try {
      int count = ((SocketChannel) own.key.channel()).write(buffer);
      if (count == 0)
        own.key.interestOpsOr(SelectionKey.OP_WRITE);
      Status.set(null);
      return count;
    } catch (IOException failure) {
      setFailed(failure);
      return 0;
    }
  }

  public static void netEndWriting(long descriptor) {
    closeQuietly(((SocketChannel) SOCKETS.get(descriptor).key.channel())::shutdownOutput);
  }

  public static void netClose(long poller, long descriptor) {
    SelectionKey key = SOCKETS.remove(descriptor).key;
    closeQuietly(() -> POLLERS.get(poller).forget(key));
    closeQuietly(key.channel());
  }
}
