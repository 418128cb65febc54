package samplerun;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.ExecutableElement;

/** Rewrites a source to take its clock and random numbers from the Machine. No line moves. */
final class Seeding extends TreePathScanner<Void, Void> {
  private static final String MACHINE = "samplerun.Machine";
  /** The Machine has a method of the same name for each. The digit is the number of arguments. */
  private static final Set<String> REPLACED = Set.of(
      "java.lang.Math.random 0", "java.lang.StrictMath.random 0", "java.util.Collections.shuffle 1",
      "java.lang.System.currentTimeMillis 0", "java.lang.System.nanoTime 0", "java.lang.Thread.sleep 1",
      "java.util.Calendar.getInstance 0");
  private static final String LOCAL_RANDOM = "java.util.concurrent.ThreadLocalRandom.current 0";
  private static final String UNSEEDED =
      "java\\.(security\\.SecureRandom\\.(<init>|getInstance\\w*)|util\\.UUID\\.randomUUID"
          + "|util\\.concurrent\\.ThreadLocalRandom\\.current|util\\.random\\.[\\w.]+\\.(getDefault|of)) \\d";

  private final Trees trees;
  private final CompilationUnitTree unit;
  private final String text;
  /** By its start, each stretch's end and its new text. */
  private final TreeMap<Integer, Change> changes = new TreeMap<>();

  private record Change(int end, String text) {}

  private Seeding(Trees trees, CompilationUnitTree unit, String text) {
    this.trees = trees;
    this.unit = unit;
    this.text = text;
  }

  /** The unit must have been analysed without an error. */
  static String rewrite(Trees trees, CompilationUnitTree unit, String text) {
    Seeding seeding = new Seeding(trees, unit, text);
    seeding.scan(unit, null);
    StringBuilder result = new StringBuilder(text);
    seeding.changes.descendingMap().forEach((start, each) -> result.replace(start, each.end, each.text));
    return result.toString();
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree node, Void unused) {
    String called = called();
    // A constructor's call of super() may be the compiler's own, and have no text.
    if (end(node) < 0 || called.contains("<init>")) return super.visitMethodInvocation(node, unused);
    boolean isUsedAtOnce = getCurrentPath().getParentPath().getLeaf() instanceof MemberSelectTree;
    if (REPLACED.contains(called) || called.equals(LOCAL_RANDOM) && isUsedAtOnce)
      replace(node.getMethodSelect(), MACHINE + "." + called.replaceAll(".*\\.| .*", ""));
    else if (called.matches("java\\.time\\.\\w+\\.now 0")) insert(end(node) - 1, MACHINE + ".clock()");
    else if (called.matches("java\\.time\\.\\w+\\.now 1") && takes("java.time.ZoneId"))
      wrap(node.getArguments().get(0), MACHINE + ".clock(");
    else if (called.matches(UNSEEDED)) nameAsUnseeded(node, called);
    return super.visitMethodInvocation(node, unused);
  }

  @Override
  public Void visitNewClass(NewClassTree node, Void unused) {
    String called = called();
    if (called.matches("java\\.util\\.(Splittable)?Random\\.<init> 0"))
      insert(end(node) - 1, MACHINE + ".nextSeed()");
    else if (called.equals("java.util.Date.<init> 0"))
      insert(end(node) - 1, MACHINE + ".currentTimeMillis()");
    else if (called.matches(UNSEEDED)) nameAsUnseeded(node, called);
    return super.visitNewClass(node, unused);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree node, Void unused) {
    if (REPLACED.contains(called())) replace(node.getQualifierExpression(), MACHINE);
    return super.visitMemberReference(node, unused);
  }

  /** As "java.lang.Math.random 0". */
  private String called() {
    if (!(trees.getElement(getCurrentPath()) instanceof ExecutableElement method)) return "";
    if (takes("java.time.Duration")) return "";
    return method.getEnclosingElement() + "." + method.getSimpleName() + " " + method.getParameters().size();
  }

  private boolean takes(String type) {
    return trees.getElement(getCurrentPath()).toString().endsWith("(" + type + ")");
  }

  private void nameAsUnseeded(ExpressionTree node, String called) {
    wrap(node, MACHINE + ".unseeded(\"" + called.replaceAll("^[a-z.]+|\\..*", "") + "\", ");
  }

  private void wrap(Tree node, String opening) {
    insert(start(node), opening);
    insert(end(node), ")");
  }

  private void insert(int at, String added) {
    change(at, at, added);
  }

  private void replace(Tree node, String now) {
    change(start(node), end(node), now + text.substring(start(node), end(node)).replaceAll("[^\r\n]", ""));
  }

  private void change(int start, int end, String now) {
    changes.merge(start, new Change(end, now), (first, second) ->
        new Change(Math.max(first.end, second.end), first.text + second.text));
  }

  private int start(Tree node) {
    return (int) trees.getSourcePositions().getStartPosition(unit, node);
  }

  private int end(Tree node) {
    return (int) trees.getSourcePositions().getEndPosition(unit, node);
  }
}
