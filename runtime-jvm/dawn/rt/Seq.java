package dawn.rt;

import java.nio.charset.StandardCharsets;

/**
 * An array, a String or Bytes: {@code length} elements of a buffer that other versions may share.
 *
 * <p>Only the newest version is open, and may write to the buffer. Older ones do not see what it
 * appends. To replace elements it keeps a {@link Journal}, through which older ones then read.
 */
public final class Seq {
  /** The empty sequence of every layout. */
  static final Seq EMPTY = closed(new byte[0], 0);

  /** Up to this length, a copy costs less than a journal. */
  private static final int SMALL = 32;

  private static final int OPEN = 1;
  /** Only one variable holds it, so an update may change this object: see emit-jvm/sharing.h. */
  private static final int EXCLUSIVE = 2;
  /** Another version reads the buffer directly. */
  private static final int ALIASED = 4;
  /** That version may also see past this one's end, or before its start. */
  private static final int END_IS_SEEN = 8;
  private static final int START_IS_SEEN = 16;
  /** It or an earlier version has overwritten elements, so it avoids becoming aliased. */
  private static final int REWRITTEN = 32;
  private static final int JOURNALED = 64;
  private static final int OURS = OPEN | EXCLUSIVE;

  /**
   * An Object[], long[], double[] or byte[], and any of them in {@link #EMPTY}. Null in an old
   * version that reads through its journal.
   */
  Object data;
  int offset;
  int length;
  private Journal journal;
  /** In an old version: how many entries of {@code journal} are older still. */
  private byte age;
  private byte flags;

  private Seq(Object data, int offset, int length, int flags) {
    this.data = data;
    this.offset = offset;
    this.length = length;
    this.flags = (byte) flags;
  }

  /** Takes over a buffer. */
  public static Object of(Object data, int length) {
    return new Seq(data, 0, length, OURS);
  }

  static Seq closed(Object data, int length) {
    return new Seq(data, 0, length, 0);
  }

  static Seq ofBytes(byte[] bytes) {
    return closed(bytes, bytes.length);
  }

  static Seq ofText(String text) {
    return ofBytes(text.getBytes(StandardCharsets.UTF_8));
  }

  public static Object share(Object value) {
    if (value instanceof Seq sequence && (sequence.flags & EXCLUSIVE) != 0)
      sequence.flags &= ~EXCLUSIVE;
    return value;
  }

  /** A string's buffer, which it starts. */
  byte[] bytes() {
    if (offset != 0)
      detach();
    return (byte[]) data;
  }

  String text() {
    return new String((byte[]) data, offset, length, StandardCharsets.UTF_8);
  }

  boolean isOpen() {
    return (flags & OPEN) != 0;
  }

  /** A journal is not safe among threads. */
  boolean canSet() {
    return isOpen() && (!Mode.USES_JAVA || setsInPlace());
  }

  boolean appendsInPlace() {
    return (flags & (OURS | END_IS_SEEN | JOURNALED)) == OURS;
  }

  boolean setsInPlace() {
    return (flags & (OURS | ALIASED | JOURNALED)) == OURS;
  }

  /** Whether the caller may now write to the buffer. Only one caller ever may. */
  private boolean claim() {
    if ((flags & EXCLUSIVE) != 0)
      return true;
    return Mode.USES_JAVA ? claimAmongThreads() : claimAlone();
  }

  private boolean claimAlone() {
    boolean wasOpen = isOpen();
    flags &= ~OPEN;
    return wasOpen;
  }

  private synchronized boolean claimAmongThreads() {
    return claimAlone();
  }

  private boolean keepsJournal() {
    return (flags & (REWRITTEN | ALIASED)) == REWRITTEN && length > SMALL && !Mode.USES_JAVA;
  }

  private void startJournal() {
    if (journal == null)
      journal = new Journal(data);
    flags |= JOURNALED;
  }

  /** Makes {@code old} see this version's elements as they are now, whatever is written later. */
  private void freezeInto(Seq old) {
    old.data = null;
    old.journal = journal;
    old.age = journal.size();
  }

  /** After a claim: an exclusive object with the same elements. */
  private Seq successor() {
    if ((flags & EXCLUSIVE) != 0)
      return this;
    Seq next = new Seq(data, offset, length, flags | OURS);
    next.journal = journal;
    if (keepsJournal()) {
      next.startJournal();
      next.freezeInto(this);
    } else {
      next.flags |= ALIASED;
    }
    return next;
  }

  /** Bounds the journal, and with it what reading an old version can cost. */
  private boolean journalIsFull() {
    return journal != null && journal.total() > length + 2 * SMALL;
  }

  private Seq copy(Object like, int gap, long room, int traits) {
    Object buffer = Buffers.like(like, (long) gap + length + room);
    copyTo(0, length, buffer, gap);
    return new Seq(buffer, gap, length, OURS | traits);
  }

  private void note(int from, int to) {
    for (int slot = from; slot < to; slot++) journal = journal.note(slot);
  }

  /** A version in which the caller is to replace one element. */
  Seq forSetting(int index) {
    if (!claim() || (flags & ALIASED) != 0 || length <= SMALL || Mode.USES_JAVA || journalIsFull())
      return copy(buffer(), 0, 0, REWRITTEN);
    flags |= REWRITTEN;
    Seq next = successor();
    if (next.journal != null)
      next.note(offset + index, offset + index + 1);
    return next;
  }

  /** A version after whose end the caller is to write, in a buffer of the kind of {@code like}. */
  Seq forAppending(int more, Object like) {
    boolean isOurs = claim();
    int end = offset + length;
    if (!isOurs || (flags & END_IS_SEEN) != 0 || more > Buffers.length(data) - end
        || journalIsFull()) {
      int traits = isOurs && (flags & (REWRITTEN | END_IS_SEEN)) != 0 ? REWRITTEN : 0;
      long slack = like instanceof byte[] ? 16 : 3;
      return copy(like, 0, Buffers.room(length, more, (isOurs ? length : 0) + slack), traits);
    }
    Seq next = successor();
    if (next.journal != null)
      next.note(end, end + more);
    return next;
  }

  /** A version that has the elements of {@code front} before its own. */
  Seq after(Seq front) {
    int more = front.length;
    boolean isOurs = claim();
    Seq next;
    if (!isOurs || (flags & START_IS_SEEN) != 0 || more > offset || journalIsFull()) {
      int traits = isOurs && (flags & (REWRITTEN | START_IS_SEEN)) != 0 ? REWRITTEN : 0;
      next = copy(front.buffer(), Buffers.room(length, more, length), length / 4, traits);
    } else {
      next = successor();
      if (next.journal != null)
        next.note(next.offset - more, next.offset);
    }
    front.copyTo(0, more, next.data, next.offset - more);
    next.offset -= more;
    next.length += more;
    return next;
  }

  /** The right to write goes with the larger part, which is the one that a stack or queue keeps. */
  Seq slice(int from, int to) {
    if ((flags & EXCLUSIVE) == 0 && !(to - from >= length / 2 && claim()))
      return view(from, to);
    Seq next = successor();
    if ((next.flags & ALIASED) != 0)
      next.flags |= (byte) ((to < length ? END_IS_SEEN : 0) | (from > 0 ? START_IS_SEEN : 0));
    next.offset += from;
    next.length = to - from;
    return next;
  }

  /** A closed version of some elements. */
  Seq view(int from, int to) {
    Seq part = new Seq(data, offset + from, to - from, 0);
    if (data == null) {
      part.journal = journal;
      part.age = age;
    } else if (isOpen() && keepsJournal()) {
      startJournal();
      freezeInto(part);
    } else if (isOpen()) {
      alias();
    }
    return part;
  }

  private void alias() {
    if (!Mode.USES_JAVA) {
      flags |= ALIASED;
      return;
    }
    synchronized (this) {
      flags |= ALIASED;
    }
  }

  /** The buffer, even for an old version, to which only its kind still means anything. */
  Object buffer() {
    return data != null ? data : journal.buffer;
  }

  /** Gives it a buffer of its own. */
  private void detach() {
    data = copy(buffer(), 0, 0, 0).data;
    offset = 0;
    journal = null;
  }

  /** For an old version: a buffer that has the element at {@link Journal#foundAt}. */
  Object locate(int index) {
    if (data == null && journal.isWorthLeaving(length))
      detach();
    Journal.foundAt = offset + index;
    return data != null ? data : journal.find(age, offset + index);
  }

  void copyTo(int from, int to, Object buffer, int at) {
    if (from == to)
      return;
    if (data != null) {
      System.arraycopy(data, offset + from, buffer, at, to - from);
    } else if (journal.isNear(to - from)) {
      journal.restore(age, offset + from, offset + to, buffer, at);
    } else {
      for (int i = from; i < to; i++) {
        Object holder = journal.find(age, offset + i);
        System.arraycopy(holder, Journal.foundAt, buffer, at + i - from, 1);
      }
    }
  }
}
