// What profilers and libraries ask of java.lang.management.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -Xmx64m -XX:-UseCHA -cp %t Beans | FileCheck %s

import com.sun.management.*;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.concurrent.Phaser;

public class Beans {
    static Object sink;

    static void show(Object... values) { System.out.println(java.util.Arrays.toString(values)); }

    public static void main(String[] args) throws Exception {
        // CHECK: [false, VM_CREATION, 67108864, DEFAULT, true]
        var flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        show(flags.getVMOption("UseCHA").getValue(), flags.getVMOption("UseCHA").getOrigin(),
                flags.getVMOption("MaxHeapSize").getValue(), flags.getVMOption("Inline").getOrigin(),
                flags.getVMOption("UseCompressedOops").getValue());
        // CHECK-NEXT: "Absent" does not exist
        try {
            flags.getVMOption("Absent");
        } catch (IllegalArgumentException e) {
            show(e.getMessage());
        }

        // Each thread is charged for its own megabytes.
        // CHECK-NEXT: [3, 5, -1]
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Phaser steps = new Phaser(2);
        Thread other = new Thread(() -> {
            sink = new byte[5 << 20];
            steps.arriveAndAwaitAdvance();
            steps.arriveAndAwaitAdvance();
        });
        long before = threads.getCurrentThreadAllocatedBytes();
        other.start();
        for (int i = 0; i < 3072; i++) sink = new byte[1024];
        steps.arriveAndAwaitAdvance();
        long own = threads.getCurrentThreadAllocatedBytes() - before;
        long others = threads.getThreadAllocatedBytes(other.getId());
        steps.arrive();
        other.join();
        show(own >> 20, others >> 20, threads.getThreadAllocatedBytes(other.getId()));

        // CHECK-NEXT: Pause Full
        // CHECK-NEXT: [true, true, true, true]
        var collector = (GarbageCollectorMXBean) ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(each -> each.getName().contains("Old")).findFirst().get();
        MemoryPoolMXBean pool = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(each -> each.getName().contains("Old")).findFirst().get();
        sink = new byte[20 << 20];
        sink = null;
        ManagementFactory.getMemoryMXBean().setVerbose(true);
        System.gc();
        ManagementFactory.getMemoryMXBean().setVerbose(false);
        GcInfo last = collector.getLastGcInfo();
        long left = last.getMemoryUsageAfterGc().get(pool.getName()).getUsed();
        show(last.getId() == collector.getCollectionCount(),
                last.getMemoryUsageBeforeGc().get(pool.getName()).getUsed() - left >= 20 << 20,
                pool.getCollectionUsage().getUsed() == left, pool.getPeakUsage().getUsed() > 20 << 20);
    }
}
