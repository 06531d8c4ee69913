package dawn.rt;

/**
 * An array: {@code length} elements of a buffer that other versions may share.
 *
 * <p>An array with one holder is changed in place. Otherwise an update makes a new version, which
 * takes over the right to write to the buffer. Older ones do not see what it appends. To replace
 * elements it keeps a {@link Journal}, through which older ones then read.
 */
public final class Seq extends Counted {
  /** The empty array of every layout. */
  static final Seq EMPTY = constant(new byte[0], 0);

  /** Up to this length, a copy costs less than a journal. */
  private static final int SMALL = 32;
  /** An unshared slice leaves a buffer that is this many times as long, and then a few more. */
  private static final int MOST_WASTE = 4;
  private static final int FEW = 16;
  private static final int MOST_EXPECTED = 4096;

  /** It may not write to the buffer. */
  private static final int CLOSED = 1;
  /** Another version reads the buffer directly. */
  private static final int ALIASED = 2;
  /** That version may also see past this one's end, or before its start. */
  private static final int END_IS_SEEN = 4;
  private static final int START_IS_SEEN = 8;
  /** It was copied in order to overwrite elements, so it avoids becoming aliased again. */
  private static final int REWRITTEN = 16;
  private static final int JOURNALED = 32;

  /** One of the {@link Buffers}, any of them in {@link #EMPTY}, or a {@link Journal.Past}. */
  Object data;
  int offset;
  int length;
  private Journal journal;
  private byte flags;

  private Seq(Object data, int offset, int length, int flags) {
    this.data = data;
    this.offset = offset;
    this.length = length;
    this.flags = (byte) flags;
  }

  /** Takes over a buffer. */
  public static Object of(Object data, int length) {
    return new Seq(data, 0, length, 0);
  }

  static Seq constant(Object data, int length) {
    Seq constant = new Seq(data, 0, length, CLOSED);
    constant.others = Counts.MANY;
    return constant;
  }

  private boolean has(int anyOf) {
    return (flags & anyOf) != 0;
  }

  private boolean isOurs() {
    return (others | flags & CLOSED) == 0;
  }

  boolean appendsInPlace() {
    return (others | flags & (CLOSED | END_IS_SEEN | JOURNALED)) == 0;
  }

  /** Whether nothing else can see the buffer. */
  boolean setsInPlace() {
    return (others | flags & (CLOSED | ALIASED | JOURNALED)) == 0;
  }

  /** Among threads there is no journal, and an array is copied away from its readers only once. */
  boolean canSet() {
    return isOurs() && !(Mode.HAS_THREADS && has(ALIASED) && has(REWRITTEN));
  }

  boolean canGrow() {
    return isOurs() ? !(Mode.HAS_THREADS && has(END_IS_SEEN) && has(REWRITTEN)) : length == 0;
  }

  /** Adds a flag, and says whether it was open until then. */
  private boolean mark(int flag) {
    return Mode.HAS_THREADS ? markAmongThreads(flag) : markAlone(flag);
  }

  private boolean markAlone(int flag) {
    boolean wasOpen = !has(CLOSED);
    flags |= (byte) flag;
    return wasOpen;
  }

  private synchronized boolean markAmongThreads(int flag) {
    return markAlone(flag);
  }

  private boolean keepsJournal() {
    return has(REWRITTEN) && !has(ALIASED) && length > SMALL && !Mode.HAS_THREADS;
  }

  /** The elements as they are now, whatever is written later. */
  private Journal.Past snapshot() {
    if (journal == null)
      journal = new Journal(data);
    flags |= JOURNALED;
    return journal.now();
  }

  /** The same elements, with the right to write if this version has it. Only one caller gets it. */
  Seq claimed() {
    return others == 0 || has(CLOSED) ? this : successor();
  }

  @OutOfLine
  private Seq successor() {
    if (!mark(CLOSED))
      return this;
    release();
    Seq next = new Seq(data, offset, length, flags & ~CLOSED);
    if (keepsJournal() || journal != null) {
      next.journal = journal;
      data = next.snapshot();
      journal = null;
    } else {
      next.flags |= ALIASED;
    }
    return next;
  }

  /** Bounds the journal, and so what old versions keep alive. Its entries pay for the copy. */
  private boolean journalIsFull() {
    return journal != null && journal.size() > length / 8 + SMALL;
  }

  /** The elements in a new buffer, for a caller that is done with this version. */
  @OutOfLine
  private Seq moved(Object like, int gap, long room, int traits) {
    Object buffer = Buffers.like(like, (long) gap + length + room);
    if (setsInPlace()) {
      Buffers.copy(data, offset, buffer, gap, length);
      data = buffer;
      offset = gap;
      flags = (byte) traits;
      return this;
    }
    copyTo(0, length, buffer, gap);
    release();
    return new Seq(buffer, gap, length, traits);
  }

  private void note(int from, int to) {
    for (int slot = from; journal != null && slot < to; slot++) journal.note(slot);
  }

  /** A version in which the caller is to replace one element. */
  @OutOfLine
  Seq forSetting(int index) {
    Seq next = length <= SMALL ? this : claimed();
    if (!next.isOurs() || next.has(ALIASED) || next.journalIsFull())
      return next.moved(buffer(), 0, 0, REWRITTEN);
    next.note(offset + index, offset + index + 1);
    return next;
  }

  /** A version after whose end the caller is to write, in a buffer of the kind of {@code like}. */
  @OutOfLine
  Seq forAppending(int more, Object like) {
    if (length == 0 && !isOurs())
      return new Seq(Buffers.like(like, Buffers.room(0, more, 3)), 0, 0, 0);
    Seq next = claimed();
    boolean isOurs = next.isOurs();
    int end = offset + length;
    if (!isOurs || next.has(END_IS_SEEN) || more > Buffers.length(next.data) - end
        || next.journalIsFull()) {
      int traits = isOurs && next.has(REWRITTEN | END_IS_SEEN) ? REWRITTEN : 0;
      int room = Buffers.room(length, more, (isOurs ? length : 0) + 3L);
      return next.moved(like, 0, room, traits);
    }
    next.note(end, end + more);
    return next;
  }

  /** The same elements, with room for more if it is empty or nothing else can see it. */
  @OutOfLine
  Seq expecting(long wanted, Object like) {
    int more = (int) Math.max(0, Math.min(wanted, MOST_EXPECTED));
    boolean isAlone = setsInPlace();
    if (isAlone ? more <= Buffers.length(data) - offset - length : more == 0 || length != 0)
      return this;
    return isAlone ? moved(like, 0, Math.max(more, length), flags & REWRITTEN)
                   : new Seq(Buffers.like(like, more), 0, 0, 0);
  }

  /** A version that has the elements of {@code front} before its own. */
  Seq after(Seq front) {
    int more = front.length;
    Seq next = claimed();
    boolean isOurs = next.isOurs();
    if (!isOurs || next.has(START_IS_SEEN) || more > offset || next.journalIsFull()) {
      int traits = isOurs && next.has(REWRITTEN | START_IS_SEEN) ? REWRITTEN : 0;
      int gap = Buffers.room(length, more, isOurs ? length : 0);
      next = next.moved(front.buffer(), gap, length / 4, traits);
    } else {
      next.note(offset - more, offset);
    }
    front.copyTo(0, more, next.data, next.offset - more);
    next.offset -= more;
    next.length += more;
    return next;
  }

  Seq slice(int from, int to) {
    if (!setsInPlace())
      return part(from, to);
    if (!(data instanceof long[]))
      Buffers.clearAround(data, offset, offset + from, offset + to, offset + length);
    offset += from;
    length = to - from;
    return Buffers.length(data) > (long) MOST_WASTE * length + FEW
        ? moved(data, 0, length / 2, flags & REWRITTEN)
        : this;
  }

  /** The right to write goes with the larger part, which is the one that a stack or queue keeps. */
  @OutOfLine
  private Seq part(int from, int to) {
    int size = to - from;
    Seq next = size >= length / 2 ? claimed() : this;
    if (next.others != 0)
      return view(from, to);
    if (next.has(ALIASED))
      next.flags |= (byte) ((to < length ? END_IS_SEEN : 0) | (from > 0 ? START_IS_SEEN : 0));
    next.offset += from;
    next.length = size;
    return next;
  }

  private Seq view(int from, int to) {
    Seq part = new Seq(data, offset + from, to - from, CLOSED);
    if (!has(CLOSED) && (keepsJournal() || journal != null))
      part.data = snapshot();
    else
      mark(ALIASED);
    release();
    return part;
  }

  /** The buffer, even for an old version, to which only its kind and size still mean anything. */
  Object buffer() {
    return data instanceof Journal.Past past ? past.buffer() : data;
  }

  /** For an old version: a buffer that has the element at {@link Journal#foundAt}. */
  @OutOfLine
  Object locate(int index) {
    Journal.Past past = (Journal.Past) data;
    if (!past.isWorthLeaving(length))
      return past.find(offset + index);
    Object own = Buffers.like(past.buffer(), length);
    copyTo(0, length, own, 0);
    data = own;
    offset = 0;
    Journal.foundAt = index;
    return own;
  }

  /** The buffer becomes one more holder of these elements. */
  void copyTo(int from, int to, Object buffer, int at) {
    if (from == to)
      return;
    if (data instanceof Journal.Past past)
      past.restore(offset + from, offset + to, buffer, at);
    else
      Buffers.copy(data, offset + from, buffer, at, to - from);
    Buffers.retain(buffer, at, at + to - from);
  }
}
