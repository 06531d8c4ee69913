package dawn.rt;

/** An array or a string, which knows whether one holder has it alone. See {@link Counts}. */
abstract class Counted {
  byte others;

  final void retain() {
    if (others >= 0)
      others++;
  }

  final void release() {
    if (others > 0 && !Mode.HAS_THREADS)
      others--;
  }
}
