// Baseline code that has inlined a method depends on nothing overriding it. Its frames go on in the interpreter when
// something does, whether they wait in a call or in the runtime.
//
// RUN: %build
// RUN: %watch -XX:TieredStopAtLevel=1 -XX:+PrintDependencies Overriding | FileCheck %s
// RUN: %watch -XX:TieredStopAtLevel=3 -XX:+PrintDependencies -Xmx16m -XX:+VerifyHeap Overriding | FileCheck %s
// CHECK:      dependencies of Overriding::hotAroundCall (compile 1, tier {{[13]}}):
// CHECK-NEXT:   body Overriding$First::value
// CHECK-NEXT:   body Overriding::hotAroundCall
// CHECK:        one target Overriding$First::value
// CHECK:      Overriding::hotAroundCall {{.*}} made not entrant: an inlined method was overridden
// CHECK:      in a call: 51.5
// CHECK:      Overriding::hotAllocating {{.*}} made not entrant: an inlined method was overridden
// CHECK:      in the runtime: 370
//
// RUN: %watch -XX:TieredStopAtLevel=1 -XX:-UseCHA -XX:+PrintDependencies Overriding | not grep 'one target'
import java.util.function.Supplier;

public class Overriding {
    static class First { int value() { return 1; } }

    static class FirstHeir extends First {
        @Override int value() { return 50; }

        static First make() { return new FirstHeir(); }
    }

    static double hotAroundCall(First before, Supplier<First> after, double kept) {
        return kept + before.value() + after.get().value();
    }

    static class Second { int value() { return 1; } }

    static class SecondHeir extends Second {
        @Override int value() { return 70; }
    }

    static volatile Second second = new Second();

    /** Nearly all its time is in the runtime, so that is where another thread stops it. */
    static long hotAllocating(long kept) {
        int[][] made = new int[300][300];
        return kept + made.length + second.value();
    }

    public static void main(String[] args) throws Exception {
        First first = new First();
        for (int i = 0; i < 1000; i++) hotAroundCall(first, () -> first, 0.5);
        System.out.println("in a call: " + hotAroundCall(first, () -> FirstHeir.make(), 0.5));

        Thread loader = new Thread(() -> {
            try {
                second = (Second) Class.forName("Overriding$SecondHeir").getDeclaredConstructor().newInstance();
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        });
        long result = 0;
        for (int i = 0; i < 300 || result == (1L << 40) + 301; i++) {
            if (i == 299) loader.start();
            result = hotAllocating(1L << 40);
        }
        System.out.println("in the runtime: " + (result - (1L << 40)));
    }
}
