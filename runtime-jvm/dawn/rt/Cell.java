package dawn.rt;

/** A handler's cell, and its primitives. */
public final class Cell {
  private Object reference;
  private long bits;

  private Cell(Object reference, long bits) {
    this.reference = reference;
    this.bits = bits;
  }

  public static Object cellNewRef(Object value) {
    return new Cell(value, 0);
  }
  public static Object cellNewWatched(Object value) {
    return cellNewRef(value);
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
    Counts.release(((Cell) cell).reference);
    ((Cell) cell).reference = value;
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
