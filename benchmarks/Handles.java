import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;

/** Method handles, variable handles, a call site, and settings that are never changed. */
public class Handles extends Benchmark {
    private static final VarHandle COUNT;
    private static final MethodHandle CHAIN;
    private static final MethodHandle DYNAMIC;

    private static int buckets = 1021;

    private int count;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            COUNT = lookup.findVarHandle(Handles.class, "count", int.class);
            MethodHandle mix = lookup.findStatic(Handles.class, "mix", MethodType.methodType(int.class, int.class, int.class));
            CHAIN = MethodHandles.filterArguments(mix, 0, MethodHandles.insertArguments(mix, 1, 17));
            CallSite site = new MutableCallSite(MethodHandles.insertArguments(mix, 0, 5));
            DYNAMIC = site.dynamicInvoker();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    Handles() {
        super(50, 51_098_322L);
    }

    private static int mix(int a, int b) {
        return (a * 31 + b) % buckets;
    }

    @Override
    long round() {
        long total = 0;
        COUNT.set(this, 0);
        try {
            for (int i = 0; i < 100_000; i++) {
                total += (int) CHAIN.invokeExact(i, (int) DYNAMIC.invokeExact(i));
                COUNT.setRelease(this, (int) COUNT.getAcquire(this) + 1);
            }
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
        return total + count;
    }

    public static void main(String[] args) {
        new Handles().measure(args);
    }
}
