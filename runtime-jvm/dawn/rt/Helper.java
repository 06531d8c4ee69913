package dawn.rt;

/** A thread that runs pieces of other threads' jobs. */
final class Helper extends Thread {
  /** Of this class, as no Dawn code catches one. */
  private static final class ForeignCell extends VirtualMachineError {
    private static final long serialVersionUID = 1;
  }

  Job.Piece piece;
  /** Stands for the piece in the cells that it makes, which may outlive the job. */
  private Object maker;

  Helper() {
    super(null, null, "helper", Program.stackSize);
    setDaemon(true);
  }

  /** Null on a thread that is no helper. */
  static Object maker() {
    return currentThread() instanceof Helper helper ? helper.maker : null;
  }

  /** Only the job's owner can use an older cell in the sequential order. */
  static void requireOwn(Object cellsMaker) {
    if (currentThread() instanceof Helper helper && helper.maker != cellsMaker)
      throw new ForeignCell();
  }

  @Override
  public void run() {
    while (true) {
      piece = Jobs.awaitPiece();
      maker = new Object();
      try {
        Program.withJobs.enter();
      } catch (VirtualMachineError leftToOwner) {
        piece.outcome = null;
        piece.output = null;
      }
      Jobs.publish(piece);
      piece = null;
    }
  }
}
