package dawn.rt;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A String or Bytes: {@code length} bytes of a buffer that other versions may share.
 *
 * <p>An append writes past the ends of the older versions, which cannot see it. The right to do so
 * is the newest version's, unless several contend for it: then their {@link Room} decides.
 */
final class Text extends Counted {
  static final Text EMPTY = (Text) Counts.pin(of(new byte[0]));

  /** Below this length, a copy costs less than sharing a buffer. */
  private static final int LONG = 128;
  /** A buffer is at most this many times as long as a slice of it. */
  private static final int MOST_WASTE = 4;
  private static final int SLACK = 16;

  /** Null while it is displaced. Read it through {@link #data()}, and before {@code offset}. */
  byte[] data;
  int offset;
  int length;
  /** Null, a {@link Room}, or its {@link Remains} while it is displaced. */
  private Object context;
  /** Whether it may write past its end without asking. */
  private boolean isOpen;

  /** A version whose last bytes another has overwritten: those, and the buffer with the rest. */
  private static final class Remains {
    final byte[] buffer;
    final byte[] last;

    Remains(byte[] buffer, byte[] last) {
      this.buffer = buffer;
      this.last = last;
    }
  }

  private Text(byte[] data, int offset, int length, boolean isOpen) {
    this.data = data;
    this.offset = offset;
    this.length = length;
    this.isOpen = isOpen;
  }

  /** Takes over a buffer. */
  static Text of(byte[] bytes) {
    return new Text(bytes, 0, bytes.length, false);
  }

  static Text of(String text) {
    return of(text.getBytes(StandardCharsets.UTF_8));
  }

  static Text withRoom(int capacity) {
    return new Text(new byte[capacity], 0, 0, true);
  }

  byte[] data() {
    return data != null ? data : restored();
  }

  byte at(int index) {
    return data()[offset + index];
  }

  int end() {
    return offset + length;
  }

  String text() {
    return new String(data(), offset, length, StandardCharsets.UTF_8);
  }

  /** The shortest are copied without a call, as two halves that may overlap. */
  static void copy(byte[] from, int at, byte[] to, int place, int size) {
    if (size > 4) {
      System.arraycopy(from, at, to, place, size);
    } else if (size == 1) {
      to[place] = from[at];
    } else if (size > 0) {
      int half = (size - 1) / 2;
      to[place] = from[at];
      to[place + half] = from[at + half];
      to[place + size - 1 - half] = from[at + size - 1 - half];
      to[place + size - 1] = from[at + size - 1];
    }
  }

  byte[] copyOfRange(int from, int to) {
    byte[] copy = new byte[to - from];
    copy(data(), offset + from, copy, 0, to - from);
    return copy;
  }

  void close() {
    isOpen = false;
  }

  /** Lets another version have the buffer from {@code cut} on. */
  void displace(int cut) {
    context = new Remains(data, Arrays.copyOfRange(data, cut, end()));
    data = null;
    isOpen = false;
  }

  @OutOfLine
  private byte[] restored() {
    Remains remains = (Remains) context;
    int kept = length - remains.last.length;
    data = Arrays.copyOfRange(remains.buffer, offset, end());
    System.arraycopy(remains.last, 0, data, kept, remains.last.length);
    offset = 0;
    context = null;
    return data;
  }

  /** A version after whose end the caller is to write {@code more} bytes. */
  Text withRoomFor(int more) {
    return others == 0 && isOpen && more <= data.length - end() ? this : forAppending(more);
  }

  /** The same bytes. Nothing may be appended after all, so only a short text is moved for more. */
  Text expecting(int more) {
    if (others == 0 && isOpen && more <= data.length - end() || length >= LONG || Mode.HAS_THREADS)
      return this;
    return grown(more, isOpen ? (long) length + SLACK : SLACK / 2);
  }

  @OutOfLine
  private Text forAppending(int more) {
    if (length < LONG && !isOpen)
      return grown(more, SLACK);
    if (!Mode.HAS_THREADS)
      return successor(more);
    synchronized (this) {
      return successor(more);
    }
  }

  private Text successor(int more) {
    boolean fits = more <= data().length - end();
    Room room = (Room) context;
    boolean hasRight = room == null ? isOpen : room.take(this, more);
    isOpen = false;
    if (!hasRight)
      return length < LONG || more > length ? moved(more, SLACK) : contended(more);
    if (!fits)
      return grown(more, (long) length + SLACK);
    Text next = others == 0 ? this : new Text(data, offset, length, false);
    release();
    next.context = room;
    next.isOpen = room == null || room.admit(next);
    return next;
  }

  private Text moved(int more, long slack) {
    byte[] bytes = new byte[length + Buffers.room(length, more, slack)];
    copy(data(), offset, bytes, 0, length);
    release();
    return new Text(bytes, 0, length, true);
  }

  /** The same, in this object if nothing else knows it. */
  private Text grown(int more, long slack) {
    if (others != 0 || context != null)
      return moved(more, slack);
    byte[] bytes = new byte[length + Buffers.room(length, more, slack)];
    copy(data, offset, bytes, 0, length);
    data = bytes;
    offset = 0;
    isOpen = true;
    return this;
  }

  /** Copies a long text, and moves along with the copy, so that it need not be copied again. */
  @OutOfLine
  private Text contended(int more) {
    Text next = moved(more, length / 8);
    if (Mode.HAS_THREADS)
      return next;
    if (context instanceof Room former)
      former.protect(end());
    Room room = new Room(length);
    room.admit(next);
    data = next.data;
    offset = 0;
    context = next.context = room;
    return next;
  }

  Text slice(int from, int to) {
    // With no room, its bytes never change. A small buffer is no leak.
    if (context == null && data.length <= LONG)
      return new Text(data, offset + from, to - from, false);
    if (to - from < LONG || (long) MOST_WASTE * (to - from) < data().length)
      return of(copyOfRange(from, to));
    if (!Mode.HAS_THREADS)
      return view(from, to);
    synchronized (this) {
      return view(from, to);
    }
  }

  /** A part that reaches the end may be the one to grow, as a queue does. */
  private Text view(int from, int to) {
    if (context == null && isOpen && to == length) {
      isOpen = false;
      context = new Room(end());
    }
    Text part = new Text(data, offset + from, to - from, false);
    part.context = context;
    if (context instanceof Room room)
      room.protect(part.end());
    return part;
  }
}
