package dawn.rt;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** The primitives of runtime-c/jobs.h, by the method of runtime-c/threads/jobs.c. */
public final class Jobs {
  private static final int MOST_OFFERS = 3;
  private static final int MOST_CORES = 1024;
  private static final int MOST_HELPERS_PER_CORE = 8;

  private static final ThreadLocal<AtomicInteger> OWN_OFFERS = new ThreadLocal<>() {
    @Override
    protected AtomicInteger initialValue() {
      return new AtomicInteger();
    }
  };

  private static final ReentrantLock LOCK = new ReentrantLock();
  private static final Condition WORK_IS_OFFERED = LOCK.newCondition();
  /** The jobs that have untaken pieces, oldest first. */
  private static final Set<Job> OFFERS = new LinkedHashSet<>();
  private static int busyThreads = 1;
  private static int idleHelpers;
  private static int helperCount;
  private static int coreCount;

  private Jobs() {}

  private static int countCores() {
    if (Backtrace.IS_WANTED)
      return 1;
    String wanted = System.getenv("DAWN_CORES");
    if (wanted == null || wanted.isEmpty())
      return Runtime.getRuntime().availableProcessors();
    int count = wanted.matches("[0-9]{1,4}") ? Integer.parseInt(wanted) : 0;
    if (count < 1 || count > MOST_CORES)
      Program.fail("fatal: ", Text.of("DAWN_CORES must be a number from 1 to 1024"), "");
    return count;
  }

  public static long jobWidth() {
    if (!Mode.OFFERS_JOBS)
      return 0;
    if (coreCount == 0)
      coreCount = countCores();
    return coreCount > 1 && OWN_OFFERS.get().get() < MOST_OFFERS ? coreCount : 0;
  }

  private static boolean isHelpWanted() {
    return !OFFERS.isEmpty() && busyThreads < coreCount;
  }

  private static void callForHelp() {
    if (!isHelpWanted())
      return;
    if (idleHelpers > 0) {
      WORK_IS_OFFERED.signal();
    } else if (helperCount < MOST_HELPERS_PER_CORE * coreCount) {
      helperCount++;
      // The JVM reports on stdout a thread that it cannot start.
      if (MemoryLimits.room() > Program.stackSize + (Program.stackSize >> 1)) {
        new Helper().start();
        idleHelpers++;
      }
    }
  }

  /** Leaves only these pieces untaken. */
  private static void narrow(Job job, int first, int end) {
    job.first = first;
    job.end = end;
    if (first >= end && OFFERS.remove(job))
      job.ownersOffers.decrementAndGet();
  }

  public static Object jobOffer(Object task, long count) {
    Job job = new Job(Counts.pin(task), (int) count, OWN_OFFERS.get(), LOCK.newCondition());
    LOCK.lock();
    try {
      OFFERS.add(job);
      job.ownersOffers.incrementAndGet();
      callForHelp();
    } finally {
      LOCK.unlock();
    }
    return job;
  }

  public static boolean jobClaim(Object handle, long number) {
    Job job = (Job) handle;
    Job.Piece piece;
    LOCK.lock();
    try {
      piece = job.pieces[(int) number];
      if (piece == null) {
        narrow(job, (int) number + 1, job.end);
        return true;
      }
      if (!piece.hasEnded) {
        busyThreads--;
        callForHelp();
        while (!piece.hasEnded) job.progress.awaitUninterruptibly();
        busyThreads++;
      }
    } finally {
      LOCK.unlock();
    }
    if (piece.outcome == null && !job.isRedone) {
      job.isRedone = true;
      job.ownersOffers.addAndGet(MOST_OFFERS);
    }
    return piece.outcome == null;
  }

  public static Object jobOutcome(Object handle, long number) {
    Job.Piece piece = ((Job) handle).pieces[(int) number];
    if (piece.output != null)
      Console.consoleWrite(true, Text.of(piece.output.toByteArray()));
    return piece.outcome;
  }

  public static void jobClose(Object handle) {
    Job job = (Job) handle;
    if (job.isRedone)
      job.ownersOffers.addAndGet(-MOST_OFFERS);
    LOCK.lock();
    try {
      narrow(job, 0, 0);
    } finally {
      LOCK.unlock();
    }
  }

  /** Takes the last piece of the oldest job. */
  static Job.Piece awaitPiece() {
    LOCK.lock();
    try {
      while (!isHelpWanted()) WORK_IS_OFFERED.awaitUninterruptibly();
      idleHelpers--;
      busyThreads++;
      Job job = OFFERS.iterator().next();
      narrow(job, job.first, job.end - 1);
      job.pieces[job.end] = new Job.Piece(job, job.end);
      callForHelp();
      return job.pieces[job.end];
    } finally {
      LOCK.unlock();
    }
  }

  static void publish(Job.Piece piece) {
    LOCK.lock();
    try {
      // A helper that gave up has not closed its own jobs.
      if (piece.outcome == null) {
        for (Job job : OFFERS.toArray(new Job[0])) {
          if (job.ownersOffers == OWN_OFFERS.get())
            narrow(job, 0, 0);
        }
        OWN_OFFERS.remove();
      }
      piece.hasEnded = true;
      piece.job.progress.signal();
      busyThreads--;
      idleHelpers++;
    } finally {
      LOCK.unlock();
    }
  }

  public static boolean jobIsHelping() {
    return Thread.currentThread() instanceof Helper;
  }

  private static Job.Piece current() {
    return ((Helper) Thread.currentThread()).piece;
  }

  public static Object jobTask() {
    return current().job.task;
  }

  public static long jobPiece() {
    return current().number;
  }

  public static void jobGive(Object outcome) {
    current().outcome = outcome;
  }
}
