package dawn.rt;

/** A handler's cell, and its primitives. */
public class Cell {
  /**
   * In {@code bits}: the cell has given up its reference, but still points to it. An update in
   * place puts the same one back, and so spares the collector's barrier.
   */
  private static final long VACANT = 1;

  private Object reference;
  private long bits;

  private Cell(Object reference, long bits) {
    this.reference = reference;
    this.bits = bits;
  }

  /** One that was made for a piece of a job. */
  private static final class OfPiece extends Cell {
    final Object maker = Helper.maker();

    OfPiece(Object reference, long bits) {
      super(reference, bits);
    }
  }

  /** As an Object, so that the verifier loads no other class. */
  private static Object of(Object reference, long bits) {
    if (Mode.OFFERS_JOBS && Helper.maker() != null)
      return new OfPiece(reference, bits);
    return new Cell(reference, bits);
  }

  private static Cell usable(Object cell) {
    if (Mode.OFFERS_JOBS)
      Helper.requireOwn(cell instanceof OfPiece made ? made.maker : null);
    return (Cell) cell;
  }

  public static Object cellNewRef(Object value) {
    return of(value, 0);
  }
  public static Object cellNewInt(long value) {
    return of(null, value);
  }
  public static Object cellNewFloat(double value) {
    return cellNewInt(Double.doubleToRawLongBits(value));
  }
  public static Object cellNewByte(int value) {
    return cellNewInt(value);
  }

  public static Object cellGetRef(Object cell) {
    return usable(cell).reference;
  }
  public static long cellGetInt(Object cell) {
    return usable(cell).bits;
  }
  public static double cellGetFloat(Object cell) {
    return Double.longBitsToDouble(cellGetInt(cell));
  }
  public static int cellGetByte(Object cell) {
    return (int) cellGetInt(cell);
  }

  public static void cellSetRef(Object cell, Object value) {
    Cell own = usable(cell);
    if (own.bits != VACANT)
      Counts.release(own.reference);
    own.bits = value == null ? VACANT : 0;
    if (value != null && value != own.reference)
      own.reference = value;
  }
  public static void cellSetInt(Object cell, long value) {
    usable(cell).bits = value;
  }
  public static void cellSetFloat(Object cell, double value) {
    cellSetInt(cell, Double.doubleToRawLongBits(value));
  }
  public static void cellSetByte(Object cell, int value) {
    cellSetInt(cell, value);
  }
}
