package dawn.rt;

/**
 * The counts that tell whether an update may be in place. passes/emit-jvm/counting.h places them.
 *
 * <p>{@code others} is at least the number of holders beside the one that asks. It frees nothing,
 * so too high a count costs only time. Once negative it stays so. Among threads it never falls,
 * and so an increment that a race loses does no harm.
 */
public final class Counts {
  static final byte MANY = -1;

  private Counts() {}

  public static void retain(Object value) {
    if (value instanceof Counted counted)
      counted.retain();
    else if (value instanceof Holder holder && holder.others >= 0)
      holder.others++;
  }

  public static void release(Object value) {
    if (value instanceof Counted counted)
      counted.release();
    else if (value instanceof Holder holder && holder.others > 0 && !Mode.HAS_THREADS)
      holder.others--;
  }

  /** The caller is done with {@code holder}. If that was the last, its field's count moves out. */
  public static void inherit(Object holder, Object field) {
    if (((Holder) holder).others != 0)
      retain(field);
  }

  /** For a value whose holders nobody counts. */
  static Object pin(Object value) {
    if (value instanceof Counted counted)
      counted.others = MANY;
    else if (value instanceof Holder holder)
      holder.others = MANY;
    return value;
  }
}
