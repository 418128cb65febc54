package samplerun;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** What one source declares and names. It is known also of a source that does not compile. */
final class Outline extends TreeScanner<Void, Void> {
  final Source source;
  final CompilationUnitTree unit;
  final List<String> types = new ArrayList<>();
  final Set<String> names = new LinkedHashSet<>();
  /** The simple name of the class that `java` could start, or null. */
  String main;

  Outline(Source source, CompilationUnitTree unit) {
    this.source = source;
    this.unit = unit;
    for (Tree declared : unit.getTypeDecls()) {
      if (!(declared instanceof ClassTree type)) continue;
      String name = type.getSimpleName().toString();
      types.add(name);
      boolean isBetter = main == null || type.getModifiers().getFlags().contains(Modifier.PUBLIC);
      if (isBetter && type.getMembers().stream().anyMatch(Outline::isMain)) main = name;
    }
    scan(unit, null);
  }

  String packageName() {
    return unit.getPackageName() == null ? "" : unit.getPackageName().toString();
  }

  private static boolean isMain(Tree member) {
    if (!(member instanceof MethodTree method) || !method.getName().contentEquals("main")) return false;
    String parameters = method.getParameters().toString();
    boolean takesArguments = parameters.matches("[^,]*String(\\[\\]|\\.\\.\\.)[^,]*");
    // From Java 25 on, it need be neither public nor static, and need take nothing.
    if (Runtime.version().feature() >= 25) return takesArguments || parameters.isEmpty();
    return takesArguments
        && method.getModifiers().getFlags().containsAll(List.of(Modifier.PUBLIC, Modifier.STATIC));
  }

  @Override
  public Void visitIdentifier(IdentifierTree node, Void unused) {
    names.add(node.getName().toString());
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree node, Void unused) {
    names.add(node.getIdentifier().toString());
    return super.visitMemberSelect(node, unused);
  }
}
