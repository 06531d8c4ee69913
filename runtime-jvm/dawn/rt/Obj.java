package dawn.rt;

/** A constructor's value or a closure. The emitter writes a subclass for each list of fields. */
public class Obj {
  /** A constructor's tag, or a closure's code label. */
  public final int tag;

  public Obj(int tag) {
    this.tag = tag;
  }

  /** Another object of this class, with the reader's next values as its fields. */
  public Obj read(int tag, ConstantReader reader) {
    return new Obj(tag);
  }
}
