// @ForceInline holds through recursion, and says so when it meets a bound.
//
// RUN: %build -cp %speculation-jar
// DEFINE: %{decide} = %observe -XX:+PrintInlining -cp %t:%speculation-jar ForcedInlining
//
// A constant tree dissolves, however often one kind of node is nested.
// RUN: %{decide} tree 2>&1 | FileCheck %s --implicit-check-not=invoke --implicit-check-not=warning
// CHECK: graph ForcedInlining::hotTree(
// CHECK-COUNT-40: ForcedInlining$Add::run {{.*}} inline (forced: add)
// CHECK: warm: 123
//
// RUN: %{decide} deep > %t/out 2> %t/errors
// RUN: grep "inline (forced: sum)" %t/out | count 100
// RUN: grep "no inline (past the bound of 100 nested calls: sum)" %t/out
// RUN: grep -x "warm: 450" %t/out
// RUN: FileCheck %s --check-prefix=DEEP < %t/errors
// DEEP: warning: ForcedInlining.java:{{[0-9]+}}: the ForceInline method ForcedInlining::sum stays a call in ForcedInlining::hotDeep: it is past the bound of 100 nested calls
//
// RUN: %{decide} wide 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: warning: {{.*}}::fibonacci stays a call {{.*}} past the bound of 20000 inlined bytes
// WIDE: warm: 990
//
// RUN: %{decide} unknown 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: warning: {{.*}}::fibonacci stays a call {{.*}} recursion with no constant argument
// UNKNOWN: warm: 2
import hunch.Speculation.ForceInline;
import hunch.Speculation.Stable;

public class ForcedInlining {
    abstract static class Node {
        abstract int run(int x);
    }

    static final class Argument extends Node {
        @ForceInline("argument")
        int run(int x) {
            return x;
        }
    }

    static final class Add extends Node {
        @Stable("left") Node left;
        @Stable("right") Node right;

        @ForceInline("add")
        int run(int x) {
            return left.run(x) + right.run(x);
        }
    }

    static final Node TREE = chain(40);

    static Node chain(int length) {
        if (length == 0) {
            return new Argument();
        }
        Add add = new Add();
        add.left = chain(length - 1);
        add.right = new Argument();
        return add;
    }

    @ForceInline("sum")
    static int sum(int times, int x) {
        return times == 0 ? 0 : x + sum(times - 1, x);
    }

    @ForceInline("fibonacci")
    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int hotTree(int x) {
        return TREE.run(x);
    }

    static int hotDeep(int x) {
        return sum(150, x);
    }

    static int hotWide(int x) {
        return x + fibonacci(16);
    }

    static int hotUnknown(int x) {
        return fibonacci(x);
    }

    public static void main(String[] args) {
        Phases.warm(() -> switch (args[0]) {
            case "tree" -> hotTree(3);
            case "deep" -> hotDeep(3);
            case "wide" -> hotWide(3);
            default -> hotUnknown(3);
        });
    }
}
