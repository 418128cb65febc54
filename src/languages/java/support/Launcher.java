package samplerun;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Starts a program; languages/tools.ts says what for. Its arguments are the main class, the
 * program's own files as one word, and the program's arguments. A lambda would slow every start.
 */
public final class Launcher {
  private static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
  private static final int MAX_REPORT = 500;
  private static String[] ownFiles;
  private static Thread main;
  private static volatile boolean isReading;

  public static void main(String[] arguments) throws Throwable {
    ownFiles = arguments[1].split("\\|");
    main = Thread.currentThread();
    System.setIn(new Keyboard());
    System.setOut(new PrintStream(new Screen(), true, UTF_8));
    new LoopWatcher().start();
    try {
      start(arguments[0], Arrays.copyOfRange(arguments, 2, arguments.length));
    } catch (InvocationTargetException | ExceptionInInitializerError wrapped) {
      Throwable error = wrapped.getCause();
      StackTraceElement[] frames = error.getStackTrace();
      String name = error.getClass().getSimpleName();
      String words = error.getMessage() == null ? name : name + ": " + error.getMessage();
      report("failed", placeOf(frames) + "\n" + words);
      int end = frames.length;
      while (end > 0 && frames[end - 1].getClassName().matches("(samplerun|java|jdk)\\..*")) end--;
      error.setStackTrace(Arrays.copyOf(frames, end));
      throw error;
    }
  }

  private static void start(String name, String[] arguments) throws ReflectiveOperationException {
    Class<?> type = Class.forName(name);
    Method method;
    try {
      method = type.getDeclaredMethod("main", String[].class);
    } catch (NoSuchMethodException withoutParameters) {
      method = type.getDeclaredMethod("main");
    }
    method.setAccessible(true);
    Object instance = null;
    if (!Modifier.isStatic(method.getModifiers())) {
      var constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    method.invoke(instance, method.getParameterCount() == 0 ? null : new Object[] {arguments});
  }

  static boolean hasOwnThreads() {
    return Thread.activeCount() > 2 || Thread.currentThread() != main;
  }

  static void report(String kind, String text) {
    String kept = text.substring(0, Math.min(text.length(), MAX_REPORT)).replace("\0", "");
    try {
      synchronized (STDOUT) {
        STDOUT.write(("\0sample-run:" + kind + " " + kept + "\0").getBytes(UTF_8));
      }
    } catch (IOException closed) {
      // Nobody listens any more.
    }
  }

  /** The innermost line of the program's own among these frames. */
  private static String placeOf(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      if (frame.getModuleName() != null || frame.getClassName().startsWith("samplerun.")) continue;
      for (String path : ownFiles)
        if (("/" + path).endsWith("/" + frame.getFileName())) return path + ":" + frame.getLineNumber();
    }
    return "";
  }

  /** All the input may be in the pipe already, but each read gets one line. So a second Scanner works. */
  private static final class Keyboard extends InputStream {
    private final InputStream pipe = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
    private byte[] line = new byte[256];
    private int next;
    private int end;
    private boolean isClosed;

    @Override
    public int read() throws IOException {
      return hasMore() ? line[next++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (length == 0) return 0;
      if (!hasMore()) return -1;
      int count = Math.min(length, end - next);
      System.arraycopy(line, next, into, offset, count);
      next += count;
      return count;
    }

    @Override
    public int available() {
      return end - next;
    }

    @Override
    public void close() {
      isClosed = true;
    }

    private boolean hasMore() throws IOException {
      if (isClosed) throw new IOException("Stream closed");
      if (next < end) return true;
      isReading = true;
      report("read", "");
      next = end = 0;
      for (int each = 0; each != '\n' && (each = pipe.read()) >= 0; line[end++] = (byte) each)
        if (end == line.length) line = Arrays.copyOf(line, 2 * end);
      isReading = false;
      return end > 0;
    }
  }

  private static final class Screen extends OutputStream {
    /** Far more than any sample has. After that the line is not sought, so a flood stays cheap. */
    private int tracesLeft = System.getenv("SAMPLE_RUN_TRACE") == null ? 0 : 20_000;

    @Override
    public void write(int each) throws IOException {
      write(new byte[] {(byte) each}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (tracesLeft > 0)
        report("printing", --tracesLeft > 0 ? placeOf(new Throwable().getStackTrace()) : "");
      synchronized (STDOUT) {
        STDOUT.write(bytes, offset, length);
      }
    }
  }

  private static final class LoopWatcher extends Thread {
    private static final int LOOK_MS = 300;

    LoopWatcher() {
      super("sample-run");
      setDaemon(true);
    }

    @Override
    public void run() {
      try {
        while (true) {
          sleep(LOOK_MS);
          if (!isReading) report("looping", placeOf(main.getStackTrace()));
        }
      } catch (InterruptedException stopped) {
        // The program is ending.
      }
    }
  }
}
