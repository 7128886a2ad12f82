// A method's lowered IR and its object file hold no address, and nothing that depends on the order of loading.
//
// RUN: rm -rf %t && %javac -d %t %s
// DEFINE: %{run} = %hunch run -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=2000 -XX:+VerifyIR \
// DEFINE:   '-XX:CompileCommand=compileonly,*::hot' '-XX:PrintIR=*::hot' -XX:PrintIRAfter=lower \
// DEFINE:   '-XX:PrintObjectCode=*::hot' -cp %t
// RUN: %{run} SameCode forwards > %t/first && %{run} -Xmx200m SameCode backwards > %t/second
// RUN: diff %t/first %t/second
// RUN: FileCheck %s < %t/first
// RUN: %{run} -XX:-UseCompressedOops SameCode forwards > %t/first
// RUN: %{run} -XX:-UseCompressedOops SameCode backwards | diff %t/first -
// RUN: %{run} -XX:HeapBaseMinAddress=40g SameCode forwards > %t/first
// RUN: %{run} -XX:HeapBaseMinAddress=90g SameCode backwards | diff %t/first -
//
// CHECK:      ; after lower
// CHECK-NEXT: graph SameCode::hot({{.*}} lowered version 2
// CHECK:      object SameCode::hot({{.*}}: {{[0-9]+}} bytes
// CHECK-DAG:    symbol @SameCode$Circle
// CHECK-DAG:    symbol @SameCode$Named
// CHECK-DAG:    symbol @SameCode$$Lambda
// CHECK-DAG:    symbol $static SameCode.last
// CHECK-DAG:    symbol $static SameCode.calls
// CHECK-DAG:    symbol $root 0
// CHECK-DAG:    symbol $helper NewYoung
// CHECK-DAG:    symbol $stub trap
// CHECK-DAG:    symbol $table cards
// CHECK:      total {{[0-9]+}}

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.*;
import java.util.function.IntUnaryOperator;

public class SameCode {
    interface Shape { int area(); }
    interface Named {}
    record Circle(int radius) implements Shape, Named { public int area() { return 3 * radius * radius; } }
    record Square(int side) implements Shape { public int area() { return side * side; } }
    static class Link { Link next; Object value; }
    static class Unused {}

    static final Link HEAD = new Link();
    static final VarHandle CALLS;
    static Object last;
    static int calls;

    static {
        try {
            CALLS = MethodHandles.lookup().findStaticVarHandle(SameCode.class, "calls", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int hot(Shape shape, Object other, IntUnaryOperator scale, Object[] kept) {
        Link link = new Link();
        link.value = shape;
        synchronized (HEAD) {
            HEAD.next = link;
        }
        last = kept[0] = "text";
        CALLS.setVolatile(calls + 1);
        return scale.applyAsInt(shape.area()) + (other instanceof Named ? 1 : 0);
    }

    static IntUnaryOperator twice() { return x -> 2 * x; }

    static void makeOtherLambdas() {
        for (Runnable each : List.<Runnable>of(() -> {}, () -> {})) each.run();
    }

    public static void main(String[] args) throws Exception {
        List<String> names = Arrays.asList("Unused", "Named", "Square", "Shape", "Circle");
        if (args[0].equals("backwards")) {
            Collections.reverse(names);
            makeOtherLambdas();
        }
        for (String name : names) Class.forName("SameCode$" + name);

        Shape[] shapes = {new Circle(2), new Circle(3), new Square(4)};
        Object[] others = {shapes[0], shapes[2], "", HEAD, null};
        IntUnaryOperator scale = twice();
        long total = 0;
        for (int i = 0; i < 3000; i++) total += hot(shapes[i % 3], others[i % 5], scale, new Object[1]);
        System.out.println("total " + total);
    }
}
