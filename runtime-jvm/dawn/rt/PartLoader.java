package dawn.rt;

/** Finds a program's parts by their names. A whole program never comes here. */
public final class PartLoader {
  private PartLoader() {}

  /** Loads the part that starts the program, and those that the property `dawn.parts` lists. */
  public static void loadAll(int starter) throws ReflectiveOperationException {
    for (String number : (starter + "," + System.getProperty("dawn.parts", "")).split(",")) {
      Part.ALL[Integer.parseInt(number)] =
          Class.forName("dawn.code.Part_" + number).getConstructor().newInstance();
    }
  }
}
