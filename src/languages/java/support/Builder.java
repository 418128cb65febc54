package samplerun;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/**
 * Finds the program among the sources, and compiles it. Its arguments are the folder for the classes,
 * and a file that lists the sources, each after a letter: G for one that the course gives, P for one
 * that is preferred, and O for any other. It replaces that list with what it found; tools.ts reads it.
 */
public final class Builder {
  private static final PrintWriter MESSAGES = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
  private static String classes;
  /** The given ones first, then the preferred. Of two that declare a type, the first counts. */
  private static final List<Outline> all = new ArrayList<>();
  private static final List<Outline> given = new ArrayList<>();
  private static final List<Outline> preferred = new ArrayList<>();

  public static void main(String[] arguments) throws IOException {
    classes = arguments[0];
    Path list = Path.of(arguments[1]);
    List<String> lines = Files.readAllLines(list);
    boolean isAlone = lines.stream().filter(line -> !line.startsWith("G")).count() == 1;
    for (String line : lines) {
      String path = line.substring(1);
      Outline outline = outlineOf(new Source(path, Files.readString(Path.of(path)), isAlone));
      all.add(outline);
      if (line.startsWith("G")) given.add(outline);
      if (line.startsWith("P")) preferred.add(outline);
    }
    Files.write(list, build());
  }

  /** A word for what came of it, or else the main class, and then the sources that it concerns. */
  private static List<String> build() throws IOException {
    List<Outline> starts = starts();
    if (starts.size() > 1) return outcome("?undecided", starts);
    if (starts.isEmpty()) {
      List<Outline> meant = withNeeded(preferred.isEmpty() ? all : preferred);
      return outcome(compile(meant) ? "?main" : "?compile", meant);
    }
    Outline start = starts.get(0);
    List<Outline> used = withNeeded(starts);
    if (!compile(used)) return outcome("?compile", used);
    boolean isInPackage = !start.packageName().isEmpty() && !dropsPackages(used);
    return outcome(isInPackage ? start.packageName() + "." + start.main : start.main, used);
  }

  private static List<String> outcome(String word, List<Outline> sources) {
    List<String> lines = new ArrayList<>(List.of(word));
    for (Outline each : sources) lines.add(each.source.path);
    return lines;
  }

  private static List<Outline> starts() {
    // An old copy of a preferred file is not the program, even if that file has lost its main.
    List<Outline> mains = all.stream().filter(each -> each.main != null)
        .filter(each -> preferred.contains(each) || !preferred.contains(declaring(each.main))).toList();
    List<Outline> named = narrowed(narrowed(mains, given::contains), preferred::contains);
    List<Outline> programs = narrowed(named, each -> !each.main.matches("Test.*|.*Test(s|er)?"));
    List<Outline> tops = narrowed(programs, each -> programs.stream()
        .noneMatch(other -> other != each && withNeeded(List.of(other)).contains(each)));
    return tops.size() > 1 && preferred.contains(tops.get(0)) ? tops.subList(0, 1) : tops;
  }

  /** Those that pass the test, unless none does. */
  private static List<Outline> narrowed(List<Outline> outlines, Predicate<Outline> test) {
    return outlines.stream().anyMatch(test) ? outlines.stream().filter(test).toList() : outlines;
  }

  private static Outline declaring(String type) {
    List<Outline> found = all.stream().filter(each -> each.types.contains(type)).toList();
    found = narrowed(found, each -> given.contains(each) || preferred.contains(each));
    found = narrowed(found, each -> each.source.isNameCompatible(type, each.source.getKind()));
    return found.isEmpty() ? null : found.get(0);
  }

  private static List<Outline> withNeeded(List<Outline> first) {
    List<Outline> used = new ArrayList<>(first);
    for (int index = 0; index < used.size(); index++)
      for (String name : used.get(index).names) {
        Outline needed = used.stream().anyMatch(each -> each.types.contains(name)) ? null : declaring(name);
        if (needed != null) used.add(needed);
      }
    return used;
  }

  /** A class in the package that an IDE made could not meet the course's code, which is in none. */
  private static boolean dropsPackages(List<Outline> used) {
    return used.stream().anyMatch(each -> given.contains(each) && each.packageName().isEmpty())
        && used.stream().filter(each -> !given.contains(each)).map(Outline::packageName).distinct().count() == 1;
  }

  private static boolean compile(List<Outline> used) throws IOException {
    boolean drops = dropsPackages(used);
    List<Source> sources = used.stream().map(each -> {
      boolean isKept = !drops || given.contains(each) || each.packageName().isEmpty();
      String line = "(?m)^[ \\t]*package[ \\t]+[\\w.]+[ \\t]*;";
      return isKept ? each.source : each.source.with(each.source.text.replaceFirst(line, ""));
    }).toList();
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    JavacTask task = taskOf(sources, problems);
    Iterable<? extends CompilationUnitTree> units = task.parse();
    if (!hasError(problems)) task.analyze();
    if (hasError(problems)) return tell(problems);

    List<Source> seeded = new ArrayList<>();
    boolean isChanged = false;
    for (CompilationUnitTree unit : units) {
      Source source = sources.get(seeded.size());
      seeded.add(source.with(Seeding.rewrite(Trees.instance(task), unit, source.text)));
      isChanged |= !seeded.get(seeded.size() - 1).text.equals(source.text);
    }
    (isChanged ? taskOf(seeded, problems) : task).generate();
    return tell(problems);
  }

  private static boolean hasError(DiagnosticCollector<JavaFileObject> problems) {
    return problems.getDiagnostics().stream().anyMatch(each -> each.getKind() == Diagnostic.Kind.ERROR);
  }

  /** Prints the errors, and says whether there was none. */
  private static boolean tell(DiagnosticCollector<JavaFileObject> problems) {
    for (Diagnostic<?> each : problems.getDiagnostics())
      if (each.getKind() == Diagnostic.Kind.ERROR) MESSAGES.println(each);
    return !hasError(problems);
  }

  private static Outline outlineOf(Source source) throws IOException {
    return new Outline(source, taskOf(List.of(source), new DiagnosticCollector<>()).parse().iterator().next());
  }

  private static JavacTask taskOf(List<Source> sources, DiagnosticCollector<JavaFileObject> problems) {
    List<String> options = List.of("-d", classes, "-cp", classes, "-proc:none", "-implicit:none");
    return (JavacTask) ToolProvider.getSystemJavaCompiler()
        .getTask(Writer.nullWriter(), null, problems, options, null, sources);
  }
}
