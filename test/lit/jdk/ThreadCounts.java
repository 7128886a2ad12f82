// ThreadInfo counts how often a thread has waited, and been blocked.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -cp %t ThreadCounts | FileCheck %s
// CHECK: waited 3, blocked 1

import java.lang.management.*;
import java.util.concurrent.locks.LockSupport;

public class ThreadCounts {
    static volatile boolean isHeld;

    public static void main(String[] args) throws Exception {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        Thread main = Thread.currentThread();
        Object lock = new Object();
        new Thread(() -> {
            synchronized (lock) {
                isHeld = true;
                while (main.getState() != Thread.State.BLOCKED) Thread.yield();
            }
        }).start();
        while (!isHeld) Thread.yield();

        ThreadInfo before = bean.getThreadInfo(main.getId());
        synchronized (lock) {
            Thread.sleep(1);
        }
        Thread.sleep(1);
        LockSupport.parkNanos(1_000_000);
        ThreadInfo after = bean.getThreadInfo(main.getId());
        System.out.println("waited " + (after.getWaitedCount() - before.getWaitedCount()) + ", blocked "
                + (after.getBlockedCount() - before.getBlockedCount()));
    }
}
