// MIN-JDK: 21
// OPTIONS: -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=200
// EXPECT: VirtualMonitors::add reaches tier 4
import java.util.*;
import java.util.concurrent.*;

/** Virtual threads at monitors, beside platform threads. On JDK 21 they keep their one carrier, and on 25 they leave it. */
public class VirtualMonitors {
    static final Object OUTER = new Object(), INNER = new Object();
    static long count;

    static void add(int i) {
        synchronized (OUTER) {
            long seen = count;
            synchronized (new Object()) { // Compiled code elides this one.
                if (i % 100 == 0) Thread.yield();
            }
            synchronized (OUTER) {
                addInner(seen + i);
            }
        }
    }

    static synchronized void addInner(long value) {
        if (value % 50 == 0) Thread.yield();
        count = value;
    }

    static class Mailbox {
        private int value = -1;

        synchronized void put(int next) throws InterruptedException {
            while (value >= 0) wait();
            value = next;
            notifyAll();
        }

        synchronized int take() throws InterruptedException {
            while (value < 0) wait(1000);
            int taken = value;
            value = -1;
            notifyAll();
            return taken;
        }
    }

    static <T> Future<T> start(boolean isVirtual, Callable<T> task) {
        FutureTask<T> future = new FutureTask<>(task);
        (isVirtual ? Thread.ofVirtual() : Thread.ofPlatform()).start(future);
        return future;
    }

    static void awaitState(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
    }

    static void contend() throws Exception {
        List<Future<?>> all = new ArrayList<>();
        for (int t = 0; t < 10; t++)
            all.add(start(t % 5 != 0, () -> {
                for (int i = 0; i < 1500; i++) add(i);
                return null;
            }));
        for (Future<?> each : all) each.get();
        System.out.println(count);
    }

    static void exchange() throws Exception {
        Mailbox box = new Mailbox();
        List<Future<Integer>> all = new ArrayList<>();
        for (int t = 0; t < 8; t++) {
            boolean takes = t % 2 == 0;
            all.add(start(t > 1, () -> {
                int sum = 0;
                for (int i = 0; i < 400; i++)
                    if (takes) sum += box.take();
                    else box.put(i);
                return sum;
            }));
        }
        int total = 0;
        for (Future<Integer> each : all) total += each.get();
        System.out.println(total);
    }

    static void waitTwiceLocked() {
        synchronized (OUTER) {
            synchronized (INNER) {
                synchronized (INNER) {
                    try {
                        INNER.wait(3);
                        INNER.wait();
                    } catch (InterruptedException e) {
                        System.out.println(e + " " + e.getStackTrace()[0].getMethodName() + " " + Thread.interrupted());
                    }
                }
                System.out.println(Thread.holdsLock(INNER) + " " + Thread.holdsLock(OUTER));
            }
        }
        try {
            INNER.wait();
        } catch (IllegalMonitorStateException | InterruptedException e) {
            System.out.println(e);
        }
    }

    static void states() throws Exception {
        Thread waiter;
        synchronized (OUTER) {
            waiter = Thread.startVirtualThread(VirtualMonitors::waitTwiceLocked);
            awaitState(waiter, Thread.State.BLOCKED);
            System.out.println(waiter.getStackTrace()[0].getMethodName());
        }
        awaitState(waiter, Thread.State.WAITING);
        System.gc();
        synchronized (INNER) {
            waiter.interrupt();
            Thread.sleep(5);
            System.out.println("the waiter needs the lock to throw");
        }
        waiter.join();
    }

    static void pinning() throws Exception {
        CountDownLatch gate = new CountDownLatch(1);
        Thread holder = Thread.startVirtualThread(() -> {
            synchronized (OUTER) {
                try {
                    gate.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        });
        awaitState(holder, Thread.State.WAITING);
        System.out.println("pinned: " + holder.toString().contains("worker"));
        gate.countDown();
        holder.join();
    }

    public static void main(String[] args) throws Exception {
        pinning();
        states();
        contend();
        exchange();
    }
}
