// The pools and the collectors of java.lang.management, and what they tell their listeners. HotSpot prints the same.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -Xmx128m -cp %t MemoryNotices | FileCheck %s
// RUN: %java -Xint -XX:+UseParallelGC -Xmx128m -cp %t MemoryNotices | FileCheck %s
import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.*;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.*;
import javax.management.openmbean.CompositeData;

public class MemoryNotices {
    static Object sink;
    static final BlockingQueue<Notification> notices = new LinkedBlockingQueue<>();

    static MemoryPoolMXBean poolEndingIn(String end) {
        return ManagementFactory.getMemoryPoolMXBeans().stream().filter(pool -> pool.getName().endsWith(end)).findFirst().get();
    }

    static void listenTo(Object bean) {
        ((NotificationEmitter) bean).addNotificationListener((notice, unused) -> notices.add(notice), null, null);
    }

    static CompositeData next(String type) throws InterruptedException {
        while (true) {
            Notification notice = notices.take();
            if (notice.getType().equals(type)) return (CompositeData) notice.getUserData();
        }
    }

    static GarbageCollectionNotificationInfo nextCollection(String action) throws InterruptedException {
        while (true) {
            var info = GarbageCollectionNotificationInfo.from(next(GarbageCollectionNotificationInfo.GARBAGE_COLLECTION_NOTIFICATION));
            if (info.getGcAction().equals(action)) return info;
        }
    }

    public static void main(String[] args) throws Exception {
        // CHECK: Eden Space: Heap memory, false, true, 2
        // CHECK-NEXT: Survivor Space: Heap memory, false, true, 2
        // CHECK-NEXT: Old Gen: Heap memory, true, true, 1
        // CHECK-NEXT: Metaspace: Non-heap memory, true, false, 1
        for (String end : new String[] {"Eden Space", "Survivor Space", "Old Gen", "Metaspace"}) {
            MemoryPoolMXBean pool = poolEndingIn(end);
            System.out.printf("%s: %s, %b, %b, %d%n", end, pool.getType(), pool.isUsageThresholdSupported(),
                    pool.isCollectionUsageThresholdSupported(), pool.getMemoryManagerNames().length);
        }

        // CHECK-NEXT: Allocation Failure: eden was emptied: true
        ManagementFactory.getGarbageCollectorMXBeans().forEach(MemoryNotices::listenTo);
        while (notices.isEmpty()) sink = new byte[1000];
        var young = nextCollection("end of minor GC");
        String eden = poolEndingIn("Eden Space").getName();
        System.out.println(young.getGcCause() + ": eden was emptied: " + (young.getGcInfo().getMemoryUsageAfterGc().get(eden).getUsed()
                < young.getGcInfo().getMemoryUsageBeforeGc().get(eden).getUsed()));

        // CHECK-NEXT: System.gc() 1
        System.gc();
        var full = nextCollection("end of major GC");
        System.out.println(full.getGcCause() + " " + full.getGcInfo().getId());

        // CHECK-NEXT: usage: true, 1, true
        MemoryPoolMXBean old = poolEndingIn("Old Gen");
        listenTo(ManagementFactory.getMemoryMXBean());
        old.setUsageThreshold(20 << 20);
        sink = new byte[30 << 20];
        System.gc();
        var usage = MemoryNotificationInfo.from(next(MemoryNotificationInfo.MEMORY_THRESHOLD_EXCEEDED));
        System.out.printf("usage: %b, %d, %b%n", usage.getPoolName().equals(old.getName()), usage.getCount(),
                usage.getUsage().getUsed() > 30 << 20);

        // CHECK-NEXT: after a collection: 1
        // CHECK-NEXT: after a collection: 2
        old.setCollectionUsageThreshold(20 << 20);
        for (int i = 0; i < 2; i++) {
            System.gc();
            var left = MemoryNotificationInfo.from(next(MemoryNotificationInfo.MEMORY_COLLECTION_THRESHOLD_EXCEEDED));
            System.out.println("after a collection: " + left.getCount());
        }
    }
}
