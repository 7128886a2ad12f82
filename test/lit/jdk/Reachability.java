// Compiled code reads a referent anew in each iteration, and keeps an object alive up to its reachabilityFence.
//
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=200 -XX:+VerifyIR -XX:-PruneBranches \
// RUN:   '-XX:CompileCommand=compileonly,Reachability::hot*' '-XX:PrintIR=*::hot*' -cp %t Reachability | FileCheck %s
// CHECK:     Reachability::hotFence
// CHECK:     keep_alive
// CHECK:     kept true
// CHECK:     Reachability::hotWait
// CHECK-NOT: invoke
// CHECK:     cleared
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;

public class Reachability {
    static Object holder;

    static boolean hotFence(WeakReference<Object> weak, boolean collects) {
        Object object = holder;
        holder = null;
        if (collects) System.gc();
        boolean isKept = !weak.refersTo(null);
        Reference.reachabilityFence(object);
        return isKept;
    }

    static void hotWait(WeakReference<Object> weak) {
        while (weak.get() != null) {}
    }

    public static void main(String[] args) {
        boolean isKept = true;
        for (int i = 0; i < 400; i++) isKept &= hotFence(new WeakReference<>(holder = new Object()), i % 133 == 0);
        System.out.println("kept " + isKept);

        for (int i = 0; i < 400; i++) hotWait(new WeakReference<>(null));
        WeakReference<Object> weak = new WeakReference<>(holder = new Object());
        Thread collector = new Thread(() -> {
            java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);
            holder = null;
            while (true) System.gc();
        });
        collector.setDaemon(true);
        collector.start();
        hotWait(weak);
        System.out.println("cleared");
    }
}
