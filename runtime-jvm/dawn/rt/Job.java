package dawn.rt;

import java.io.ByteArrayOutputStream;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;

/** Pure work in numbered pieces. The lock of {@link Jobs} guards it. */
final class Job {
  /** What a helper makes of one piece. */
  static final class Piece {
    final Job job;
    final int number;
    boolean hasEnded;
    /** Null if the helper gave up. */
    Object outcome;
    /** What `dbg` wrote, or null. */
    ByteArrayOutputStream output;

    Piece(Job job, int number) {
      this.job = job;
      this.number = number;
    }

    void defer(Text text) {
      if (output == null)
        output = new ByteArrayOutputStream();
      output.write(text.data(), text.offset, text.length);
    }
  }

  final Object task;
  final AtomicInteger ownersOffers;
  final Condition progress;
  /** Null for one that no helper has taken. */
  final Piece[] pieces;
  /** The untaken pieces are from {@code first} to before {@code end}. */
  int first = 1;
  int end;
  boolean isRedone;

  Job(Object task, int count, AtomicInteger ownersOffers, Condition progress) {
    this.task = task;
    this.ownersOffers = ownersOffers;
    this.progress = progress;
    pieces = new Piece[count];
    end = count;
  }
}
