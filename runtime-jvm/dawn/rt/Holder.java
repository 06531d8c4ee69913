package dawn.rt;

/** An object from which the program takes a collection to update it. See {@link Counts}. */
public class Holder extends Obj {
  byte others;

  public Holder(int tag) {
    super(tag);
  }
}
