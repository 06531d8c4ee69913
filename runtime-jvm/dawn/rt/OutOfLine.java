package dawn.rt;

/**
 * The slow paths of {@link Seq}, where the JIT compiler will not inline them.
 *
 * <p>Inlined, they make the fast paths too large to be inlined in turn, and take long to compile.
 * HotSpot leaves out the methods of an exception class, which is the only reason that this is one.
 */
@SuppressWarnings("serial")
final class OutOfLine extends Throwable {
  private OutOfLine() {}

  static Seq forSetting(Seq seq, long index) {
    return seq.forSetting((int) index);
  }

  static Seq forAppending(Seq seq, int more, Object like) {
    return seq.forAppending(more, like);
  }

  static Object locate(Seq seq, long index) {
    return seq.locate((int) index);
  }
}
