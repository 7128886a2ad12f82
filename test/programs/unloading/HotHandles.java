// A method handle that is called often gets a hidden class of its own, which holds it. Both must go when it is dropped.
// SOURCES: ../Inputs/Disposable.java
// OWN: HotHandles::*
// OWN: java.lang.invoke.LambdaForm$MH*::*
// STATS: classes.unloaded >= 3
import java.lang.invoke.*;
import java.lang.ref.WeakReference;

public class HotHandles {
    final int size;

    HotHandles(int size) { this.size = size; }

    int size() { return size; }

    static long sum;

    static WeakReference<Object> serve(MethodHandle size, int request) throws Throwable {
        HotHandles state = new HotHandles(request);
        MethodHandle bound = size.bindTo(state);
        for (int i = 0; i < 1500; i++) sum += (int) bound.invokeExact();
        return new WeakReference<>(state);
    }

    public static void main(String[] args) throws Throwable {
        MethodHandle size = MethodHandles.lookup().findVirtual(HotHandles.class, "size", MethodType.methodType(int.class));
        for (int request = 1; request <= 3; request++) System.out.println(Disposable.dies(serve(size, request)) + " " + sum);
    }
}
