import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Thread states, interrupts, pools and shutdown hooks, and what the management beans say about them. */
public class Concurrency {
    interface Blocking { void run() throws InterruptedException; }

    static Thread startUntil(Thread.State state, String name, Blocking body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
                System.out.println(name + " returned, interrupted: " + Thread.interrupted());
            } catch (InterruptedException e) {
                System.out.println(name + " threw " + e + ", interrupted: " + Thread.interrupted());
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() != state) Thread.yield();
        return thread;
    }

    static void interrupt(Thread thread) throws InterruptedException {
        System.out.println(thread.getStackTrace()[0].getMethodName());
        thread.interrupt();
        thread.join();
        System.out.println(thread.getState() + " " + thread.isAlive());
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        Object monitor = new Object();
        interrupt(startUntil(Thread.State.TIMED_WAITING, "sleeper", () -> Thread.sleep(100_000)));
        interrupt(startUntil(Thread.State.WAITING, "waiter", () -> { synchronized (monitor) { monitor.wait(); } }));
        interrupt(startUntil(Thread.State.WAITING, "parker", () -> { while (!Thread.currentThread().isInterrupted()) LockSupport.park(); }));

        ExecutorService pool = Executors.newFixedThreadPool(4);
        Map<Integer, LongAdder> counts = new ConcurrentHashMap<>();
        Callable<Void> task = () -> {
            for (int i = 0; i < 5_000; i++) counts.computeIfAbsent(i % 7, key -> new LongAdder()).add(i);
            return null;
        };
        for (Future<Void> done : pool.invokeAll(Collections.nCopies(8, task))) done.get();
        pool.shutdown();
        System.out.println(new TreeMap<>(counts));

        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        System.out.println(threads.findDeadlockedThreads());
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch cross = new CountDownLatch(1);
        Thread first = startUntil(Thread.State.WAITING, "first", () -> { lock.lock(); cross.await(); synchronized (monitor) {} });
        startUntil(Thread.State.WAITING, "second", () -> { synchronized (monitor) { lock.lock(); } });
        cross.countDown();
        while (first.getState() != Thread.State.BLOCKED) Thread.yield();
        List<String> cycle = new ArrayList<>();
        for (ThreadInfo info : threads.getThreadInfo(threads.findDeadlockedThreads(), true, false))
            cycle.add(info.getThreadName() + " " + info.getThreadState() + " behind " + info.getLockOwnerName() + " holding " + info.getLockedMonitors().length);
        System.out.println(new TreeSet<>(cycle) + " " + threads.findMonitorDeadlockedThreads());
        System.out.println(threads.getCurrentThreadCpuTime() > 0 && threads.getPeakThreadCount() >= threads.getThreadCount());

        System.gc();
        System.out.println(ManagementFactory.getGarbageCollectorMXBeans().stream().anyMatch(each -> each.getCollectionCount() > 0));
        System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() > 0);
        System.out.println(ManagementFactory.getMemoryPoolMXBeans().stream().allMatch(each -> each.getUsage() != null));
        System.out.println(ManagementFactory.getRuntimeMXBean().getPid() == ProcessHandle.current().pid());
        System.out.println(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 400);

        Thread main = Thread.currentThread();
        new Thread(() -> {
            while (main.isAlive()) Thread.yield();
            System.out.println("outlived main");
        }).start();
    }
}
