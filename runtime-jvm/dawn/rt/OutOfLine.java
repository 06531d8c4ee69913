package dawn.rt;

/**
 * The slow paths of the primitives, where the JIT compiler will not inline them.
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

  static Seq claimed(Seq seq) {
    return seq.claimed();
  }

  static Seq part(Seq seq, int from, int to) {
    return seq.part(from, to);
  }

  static Text forAppending(Text text, int more) {
    return text.forAppending(more);
  }

  static byte[] restored(Text text) {
    return text.restored();
  }

  static Seq forAppendingRow(Seq seq, int words, int references) {
    return seq.forAppending(1, seq.buffer() instanceof Rows rows ? rows : new Rows(0, words, references));
  }

  static long word(Seq seq, long index, int column) {
    Rows rows = (Rows) seq.locate((int) index);
    return rows.words[Journal.foundAt * rows.wordsPerRow + column];
  }

  static Object reference(Seq seq, long index, int column) {
    Rows rows = (Rows) seq.locate((int) index);
    return rows.references[Journal.foundAt * rows.referencesPerRow + column];
  }

  static void lookAtDepth() {
    Depth.look();
  }

  static Object locate(Seq seq, long index) {
    return seq.locate((int) index);
  }
}
