// What happens to frames while they are suspended, and what only Hunch's own coroutines do. HotSpot is no reference
// for that, since there each coroutine is a thread.
// EXPECT: SuspendedFrames::measure bets on unchanged_field
// EXPECT: SuspendedFrames::yieldLocked keeps no allocation
import hunch.Coroutine;
import hunch.Speculation;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.function.Supplier;

public class SuspendedFrames {
    static Coroutine of(Supplier<Object> body) {
        return new Coroutine() {
            protected Object run(Object first) {
                return body.get();
            }
        };
    }

    static class Shape {
        int size() { return 1; }
    }

    static class Larger extends Shape {
        int size() { return 2; }
    }

    static Shape shape = new Shape();

    static int measure(int depth) {
        int inner = depth == 0 ? (Integer) Coroutine.yield(null) : measure(depth - 1);
        return inner + shape.size();
    }

    // The code of the frames is invalidated, and then no stack refers to it during a collection.
    static void invalidation() throws Exception {
        Coroutine[] waiting = new Coroutine[1500];
        int sum = 0;
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < waiting.length; i++) (waiting[i] = of(() -> measure(4))).resume(null);
            if (round == 1) {
                shape = (Shape) Class.forName("SuspendedFrames$Larger").getDeclaredConstructor().newInstance();
                System.gc();
            }
            for (Coroutine each : waiting) sum += (Integer) each.resume(100);
        }
        System.out.println(sum);
    }

    public static class Plugin implements Supplier<Object> {
        static int wait(int turns) {
            if (turns > 0) Coroutine.yield(null);
            return turns;
        }

        public Object get() {
            int sum = 0;
            for (int i = 0; i < 2000; i++) sum += wait(1);
            return sum;
        }
    }

    static WeakReference<Class<?>> plugin;

    static Object newPlugin() {
        try (var in = SuspendedFrames.class.getResourceAsStream("SuspendedFrames$Plugin.class")) {
            Class<?> type = MethodHandles.lookup().defineHiddenClass(in.readAllBytes(), true).lookupClass();
            plugin = new WeakReference<>(type);
            return type.getConstructor().newInstance();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    static Object resume(Coroutine coroutine, int turns) {
        for (int i = 1; i < turns; i++) coroutine.resume(null);
        return coroutine.resume(null);
    }

    @SuppressWarnings("unchecked")
    static void unloading(int turns, boolean finishes) {
        Coroutine coroutine = of(() -> ((Supplier<Object>) newPlugin()).get());
        resume(coroutine, turns);
        System.gc();
        System.out.print("kept " + (plugin.get() != null));
        Object result = finishes ? resume(coroutine, 2001 - turns) : null;
        WeakReference<Coroutine> dropped = new WeakReference<>(coroutine);
        coroutine = null;
        System.gc();
        System.out.println(", gave " + result + ", gone " + (plugin.get() == null) + " " + (dropped.get() == null));
    }

    static Object trace(int depth) {
        if (depth > 0) return (Object) String.valueOf(trace(depth - 1));
        Coroutine.yield(null);
        StringBuilder names = new StringBuilder();
        for (StackTraceElement frame : new Throwable().getStackTrace())
            names.append(frame.getMethodName().startsWith("lambda") ? "lambda" : frame.getMethodName()).append(' ');
        return names.toString().trim();
    }

    // Most of these frames are still in the heap when the trace is taken.
    static void traces() {
        Object names = null;
        for (int i = 0; i < 1200; i++) {
            Coroutine inner = of(() -> trace(2));
            inner.resume(null);
            names = of(() -> inner.resume(null)).resume(null);
        }
        System.out.println(names);
    }

    static boolean isRefused(Object unused) {
        try {
            Coroutine.yield(null);
            return false;
        } catch (IllegalStateException e) {
            refusal = e.getMessage();
            return true;
        }
    }

    static String refusal;

    @Speculation.DontInline
    static boolean yieldLocked() {
        synchronized (new Object()) {
            return isRefused(null);
        }
    }

    static class Initializer {
        static final boolean IS_REFUSED = isRefused(null);
    }

    static void refusals() {
        int refused = 0;
        for (int i = 0; i < 1200; i++) refused += of(() -> yieldLocked()).resume(null) == Boolean.TRUE ? 1 : 0;
        System.out.println(refused + " " + refusal);
        System.out.println(of(() -> Initializer.IS_REFUSED).resume(null) + " " + refusal);
        synchronized (SuspendedFrames.class) {
            Coroutine underLock = of(() -> isRefused(null));
            underLock.resume(null);
            System.out.println(underLock.resume(null));
        }
    }

    static int descend(int depth) {
        if (depth == 0) return 0;
        Coroutine.yield(null);
        return descend(depth - 1) + 1;
    }

    /** It calls nothing after the resumption, since that could overflow too. */
    static Object overflow(Coroutine coroutine) {
        try {
            return overflow(coroutine);
        } catch (StackOverflowError e) {
            return coroutine.resume(7);
        }
    }

    static void stacks() throws Exception {
        // Each turn adds one frame, and the thread's stack never holds more than two of them.
        Coroutine deep = of(() -> descend(50_000));
        Thread small = new Thread(null, () -> resume(deep, 40_000), "small", 64 * 1024);
        small.start();
        small.join();
        System.out.println(resume(deep, 10_001));

        // A resumption that finds the stack full leaves the coroutine as it was.
        Coroutine waiting = new Coroutine() {
            @Speculation.TailCalls
            protected Object run(Object first) {
                return Coroutine.yield(null);
            }
        };
        waiting.resume(null);
        small = new Thread(null, () -> System.out.println(overflow(waiting)), "small", 64 * 1024);
        small.start();
        small.join();
    }

    public static void main(String[] args) throws Exception {
        invalidation();
        unloading(1, true);
        unloading(1500, true);
        unloading(1500, false);
        traces();
        refusals();
        stacks();
    }
}
