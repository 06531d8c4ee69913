package dawn.rt;

/** A handler's cell, and its primitives. */
public final class Cell {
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

  public static Object cellNewRef(Object value) {
    return new Cell(value, 0);
  }
  public static Object cellNewInt(long value) {
    return new Cell(null, value);
  }
  public static Object cellNewFloat(double value) {
    return cellNewInt(Double.doubleToRawLongBits(value));
  }
  public static Object cellNewByte(int value) {
    return cellNewInt(value);
  }

  public static Object cellGetRef(Object cell) {
    return ((Cell) cell).reference;
  }
  public static long cellGetInt(Object cell) {
    return ((Cell) cell).bits;
  }
  public static double cellGetFloat(Object cell) {
    return Double.longBitsToDouble(cellGetInt(cell));
  }
  public static int cellGetByte(Object cell) {
    return (int) cellGetInt(cell);
  }

  public static void cellSetRef(Object cell, Object value) {
    Cell own = (Cell) cell;
    if (own.bits != VACANT)
      Counts.release(own.reference);
    own.bits = value == null ? VACANT : 0;
    if (value != null && value != own.reference)
      own.reference = value;
  }
  public static void cellSetInt(Object cell, long value) {
    ((Cell) cell).bits = value;
  }
  public static void cellSetFloat(Object cell, double value) {
    cellSetInt(cell, Double.doubleToRawLongBits(value));
  }
  public static void cellSetByte(Object cell, int value) {
    cellSetInt(cell, value);
  }
}
