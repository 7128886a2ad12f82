// A helper that runs as a copy for each caller is still one method: in traces, in its lock and in its statics.
// SOURCES: ../Inputs/Trace.java
// EXPECT(tiered): SharedHelper::first inlines SharedHelper$A::apply
public class SharedHelper {
    interface Step {
        int apply(int x);
    }

    static class A implements Step {
        public int apply(int x) { return x + 1; }
    }

    static class B implements Step {
        public int apply(int x) { return 1000 / (x % 9000 - 8999); }
    }

    static class C implements Step {
        public int apply(int x) { return Thread.holdsLock(SharedHelper.class) ? x : -x; }
    }

    static class D implements Step {
        public int apply(int x) { return x % 8000 == 7999 ? describe(new Throwable()) : 0; }
    }

    static int calls;

    static synchronized int helper(Step step, int x) {
        calls++;
        return step.apply(x);
    }

    static int describe(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) System.out.println(frame);
        return 1;
    }

    static int first(Step step, int x) { return helper(step, x); }
    static int second(Step step, int x) { return helper(step, x); }
    static int third(Step step, int x) { return helper(step, x); }
    static int fourth(Step step, int x) { return helper(step, x); }

    public static void main(String[] args) {
        Step[] steps = {new A(), new B(), new C(), new D()};
        for (int i = 0; i < 20_000; i++) {
            int shift = i < 17_000 ? 0 : i;
            try {
                Trace.add(first(steps[shift % 4], i));
                Trace.add(second(steps[(shift + 1) % 4], i));
                Trace.add(third(steps[2], i));
                Trace.add(fourth(steps[3], i));
            } catch (ArithmeticException e) {
                Trace.add(Thread.holdsLock(SharedHelper.class));
            }
        }
        Trace.print("calls " + calls);
    }
}
