// Five thousand threads are alive at once, through a collection, and the VM exits under a daemon that never stops.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -cp %t ManyThreads | FileCheck %s
// CHECK: 12497500

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;

public class ManyThreads {
    static volatile Object sink;

    public static void main(String[] args) throws Exception {
        CountDownLatch go = new CountDownLatch(1);
        AtomicLong sum = new AtomicLong();
        Thread[] threads = new Thread[5_000];
        for (int i = 0; i < threads.length; i++) {
            int[] own = {i};
            threads[i] = new Thread(() -> {
                try {
                    go.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                sum.addAndGet(own[0]);
            });
            threads[i].start();
        }
        System.gc();
        go.countDown();
        for (Thread thread : threads) thread.join();

        Thread daemon = new Thread(() -> { while (true) sink = new int[8]; });
        daemon.setDaemon(true);
        daemon.start();
        System.out.println(sum);
    }
}
