package samplerun;

import java.io.File;
import javax.tools.SimpleJavaFileObject;

/** A source file, under its own path in every message. */
final class Source extends SimpleJavaFileObject {
  final String path;
  final String text;
  /** As for `java FILE`, the only source may have any name. */
  private final boolean isAlone;

  Source(String path, String text, boolean isAlone) {
    super(new File(path).toURI(), Kind.SOURCE);
    this.isAlone = isAlone;
    this.path = path;
    this.text = text;
  }

  Source with(String otherText) {
    return new Source(path, otherText, isAlone);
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
    return kind == Kind.SOURCE && (isAlone || stem.equalsIgnoreCase(name));
  }
}
