package samplerun;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** The clock and the random numbers of a sample's seed. Seeding rewrites a program to call these. */
public final class Machine {
  private static final long SEED = Long.parseLong(System.getenv("SAMPLE_RUN_SEED")) & 0xFFFFFFFFL;
  private static final long MILLISECOND = 1_000_000;
  private static boolean isSeedUsed;
  private static long seedsGiven;
  private static long elapsed;
  private static Random shared;

  private static long seed() {
    if (!isSeedUsed) Launcher.report("seed", "");
    isSeedUsed = true;
    return SEED;
  }

  /**
   * A seed for one more generator. Random's first numbers hardly differ between near seeds, so the
   * bits are mixed. Stored seeds depend on these exact constants.
   */
  public static synchronized long nextSeed() {
    long bits = seed() + ++seedsGiven * 0x9E3779B97F4A7C15L;
    bits = (bits ^ bits >>> 30) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ bits >>> 27) * 0x94D049BB133111EBL;
    return bits ^ bits >>> 31;
  }

  public static synchronized Random current() {
    if (shared == null) shared = new Random(nextSeed());
    return shared;
  }

  public static double random() {
    return current().nextDouble();
  }

  public static void shuffle(List<?> list) {
    Collections.shuffle(list, current());
  }

  /** Each look at the clock moves it on, so that a loop that waits for it ends. */
  public static synchronized long nanoTime() {
    return elapsed += MILLISECOND;
  }

  /** The date starts at the seed, taken as seconds since 1970. */
  public static synchronized long currentTimeMillis() {
    return seed() * 1000 + nanoTime() / MILLISECOND;
  }

  public static Clock clock() {
    return clock(ZoneId.systemDefault());
  }

  public static Clock clock(ZoneId zone) {
    return Clock.fixed(Instant.ofEpochMilli(currentTimeMillis()), zone);
  }

  public static Calendar getInstance() {
    Calendar calendar = Calendar.getInstance();
    calendar.setTimeInMillis(currentTimeMillis());
    return calendar;
  }

  /** Takes no time, unless the program has threads of its own, whose order may depend on it. */
  public static void sleep(long milliseconds) throws InterruptedException {
    if (milliseconds < 0 || Launcher.hasOwnThreads()) Thread.sleep(milliseconds);
    else Launcher.report("sleep", String.valueOf(milliseconds / 1000.0));
    synchronized (Machine.class) {
      elapsed += milliseconds * MILLISECOND;
    }
  }

  public static <T> T unseeded(String name, T source) {
    Launcher.report("unseeded", name);
    return source;
  }
}
