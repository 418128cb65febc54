package samplerun;

import java.io.File;
import javax.tools.SimpleJavaFileObject;

/** A source file, under its own path in every message. */
final class Source extends SimpleJavaFileObject {
  final String path;
  final String text;

  Source(String path, String text) {
    super(new File(path).toURI(), Kind.SOURCE);
    this.path = path;
    this.text = text;
  }

  @Override
  public String getName() {
    return path;
  }

  @Override
  public CharSequence getCharContent(boolean ignoresErrors) {
    return text;
  }

  /** What a download adds to a name does not count: Bank-1.java may hold the public class Bank. */
  @Override
  public boolean isNameCompatible(String name, Kind kind) {
    String stem = path.replaceAll(".*/|(?i)(-\\d+| ?\\(\\d+\\))*\\.java$", "");
    return kind == Kind.SOURCE && stem.equalsIgnoreCase(name);
  }
}
