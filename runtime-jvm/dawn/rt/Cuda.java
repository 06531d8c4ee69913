package dawn.rt;

/** The JVM has no road to a GPU: no session opens, and std makes no request without one. */
public final class Cuda {
  private Cuda() {}

  public static long cudaOpen() {
    return 0;
  }

  public static Object cudaRequest(
      long session, Object request, Object numbers, Object data, Object names) {
    return Text.EMPTY;
  }

  public static Object cudaFailure(long session) {
    return Text.EMPTY;
  }
}
