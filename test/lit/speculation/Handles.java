// Lambdas, method handles, VarHandles and call sites fold to direct code. Relinking a site invalidates it.
//
// RUN: %build
// RUN: %observe Handles | FileCheck %s
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.util.function.IntUnaryOperator;

public class Handles {
    static final MethodHandle CHAIN;
    static final VarHandle COUNT;
    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 1));
    static final MethodHandle INVOKER = SITE.dynamicInvoker();

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MethodType binary = MethodType.methodType(int.class, int.class, int.class);
            MethodHandle times = lookup.findStatic(Handles.class, "times", binary);
            CHAIN = MethodHandles.filterReturnValue(
                    MethodHandles.insertArguments(times, 1, 3), MethodHandles.insertArguments(times, 1, 7));
            COUNT = lookup.findVarHandle(Handles.class, "count", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    int count = 4;

    static int times(int a, int b) {
        return a * b;
    }

    // CHECK-LABEL: graph Handles::hotLambda(
    // CHECK-NOT: {{invoke |= new}}
    // CHECK: warm: 12
    static int hotLambda(int x) {
        IntUnaryOperator add = y -> x + y;
        return add.andThen(y -> y * 2).applyAsInt(1);
    }

    // CHECK-LABEL: graph Handles::hotChain(
    // CHECK-NOT: invoke{{ }}
    // CHECK: warm: 42
    static int hotChain(int x) {
        try {
            return (int) CHAIN.invokeExact(x);
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    // CHECK-LABEL: graph Handles::hotVariable(
    // CHECK-NOT: invoke{{ }}
    // CHECK: load_field Handles.count {{.*}}volatile
    // CHECK: warm: 4
    static int hotVariable(Handles holder) {
        return (int) COUNT.getVolatile(holder);
    }

    // CHECK-LABEL: graph Handles::hotSite(
    // CHECK-NOT: invoke{{ }}
    // CHECK: return 1
    // CHECK: warm: 1
    // CHECK-NEXT: relinked: 2
    static int hotSite() {
        try {
            return (int) INVOKER.invokeExact();
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) {
        Phases.warm(() -> hotLambda(5));
        Phases.warm(() -> hotChain(2));
        Handles holder = new Handles();
        Phases.warm(() -> hotVariable(holder));
        Phases.warm(() -> hotSite());
        SITE.setTarget(MethodHandles.constant(int.class, 2));
        System.out.println("relinked: " + hotSite());
    }
}
