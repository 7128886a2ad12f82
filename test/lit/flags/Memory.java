// The flags on memory and on the machine, as a program sees them.
//
// RUN: %build
// RUN: %run -XX:+PrintGC Memory gc | FileCheck %s --check-prefix=COLLECTS
// COLLECTS: Pause Full (System.gc())
// COLLECTS-NEXT: cleared
// RUN: %run -XX:+PrintGC -XX:+DisableExplicitGC Memory gc | FileCheck %s --check-prefix=IGNORES --implicit-check-not=Pause
// IGNORES: kept
//
// RUN: %run -Xmx16m Memory exhaust | grep -x caught
// RUN: %expect-exit 3 %run -Xmx16m -XX:+ExitOnOutOfMemoryError Memory exhaust | not grep caught
//
// RUN: %run Memory direct | grep -x allocated
// RUN: %run -XX:MaxDirectMemorySize=1m Memory direct | grep "direct buffer memory.*limit: 1048576"
//
// RUN: %run -XX:MaxRAM=2g -XX:MaxRAMPercentage=50 -XX:InitialRAMPercentage=25 Memory sizes | grep -x "512 to 1024 MiB"
// RUN: %run -XX:MaxRAM=100m -XX:MinRAMPercentage=80 -XX:InitialHeapSize=20m Memory sizes | grep -x "20 to 80 MiB"
//
// RUN: %run -XX:NewSize=64m Memory churn && %stats 'heap.collections <= 2'
// RUN: %run -XX:NewSize=2m Memory churn && %stats 'heap.collections >= 16'
//
// Everything survives, so a shorter pause needs a smaller eden.
// RUN: %run -XX:MaxGCPauseMillis=100000 Memory hoard && %stats 'heap.collections < 20'
// RUN: %run -XX:MaxGCPauseMillis=1 Memory hoard && %stats 'heap.collections > 20'
//
// RUN: %run -XX:ActiveProcessorCount=37 Memory processors | grep -x 37
// RUN: %run -XX:-UseContainerSupport --add-exports=java.base/jdk.internal.platform=ALL-UNNAMED Memory container | grep -x null
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;

public class Memory {
    static Object kept;

    static Object attempt(String what) throws Exception {
        switch (what) {
            case "gc":
                WeakReference<Object> weak = new WeakReference<>(new Object());
                System.gc();
                return weak.refersTo(null) ? "cleared" : "kept";
            case "exhaust":
                try {
                    return new byte[32 << 20];
                } catch (OutOfMemoryError e) {
                    return "caught";
                }
            case "direct":
                try {
                    ByteBuffer.allocateDirect(2 << 20);
                    return "allocated";
                } catch (OutOfMemoryError e) {
                    return e.getMessage();
                }
            case "sizes":
                MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
                return (heap.getInit() >> 20) + " to " + (heap.getMax() >> 20) + " MiB";
            case "churn":
                for (int i = 0; i < 40_000; i++) {
                    kept = new byte[1024];
                }
                return "done";
            case "hoard":
                for (int i = 0; i < 5_000_000; i++) {
                    kept = new Object[] {kept};
                }
                return "done";
            case "processors":
                return Runtime.getRuntime().availableProcessors();
            default:
                return Class.forName("jdk.internal.platform.Metrics").getMethod("systemMetrics").invoke(null);
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(attempt(args[0]));
    }
}
