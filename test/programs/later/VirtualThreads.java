// MIN-JDK: 21
// EXPECT: VirtualThreads::step reaches tier 4
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Virtual threads leave their carriers with compiled frames, which are invalidated and collected meanwhile. */
public class VirtualThreads {
    static class Shape { int sides() { return 3; } }
    static class Square extends Shape { @Override int sides() { return 4; } }
    record Pair(long sum, String text) {}

    static final ThreadLocal<Integer> NUMBER = new ThreadLocal<>();
    static volatile Shape shape = new Shape();

    static long step(int i, double half, Thread self) {
        Pair pair = new Pair(i * 3L, "ab");
        if (i % 64 == 0) Thread.yield();
        if (Thread.currentThread() != self) throw new AssertionError("the current thread is stale");
        return pair.sum() + pair.text().length() + (long) (half * 2) + NUMBER.get();
    }

    static int descend(int depth, CountDownLatch arrived, CountDownLatch gate) throws InterruptedException {
        if (depth > 0) return descend(depth - 1, arrived, gate) + shape.sides();
        arrived.countDown();
        gate.await();
        return 0;
    }

    static void awaitState(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
    }

    static List<String> namesOf(StackTraceElement[] trace) {
        return Arrays.stream(trace).map(StackTraceElement::getMethodName).toList();
    }

    static void yielding() throws Exception {
        LongAdder total = new LongAdder();
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int t = 0; t < 20; t++) {
                int number = t;
                executor.submit(() -> {
                    NUMBER.set(number);
                    for (int i = 0; i < 1500; i++) total.add(step(i, i / 2.0, Thread.currentThread()));
                });
            }
        }
        System.out.println(total);
    }

    static void invalidatedWhileParked() throws Exception {
        CountDownLatch open = new CountDownLatch(0);
        for (int i = 0; i < 300; i++) descend(50, open, open);
        CountDownLatch arrived = new CountDownLatch(10), gate = new CountDownLatch(1);
        List<FutureTask<Integer>> results = new ArrayList<>();
        for (int t = 0; t < 10; t++) {
            int depth = 30 * t;
            results.add(new FutureTask<>(() -> descend(depth, arrived, gate)));
            Thread.startVirtualThread(results.getLast());
        }
        arrived.await();
        shape = (Shape) Class.forName("VirtualThreads$Square").getDeclaredConstructor().newInstance();
        System.gc();
        gate.countDown();
        for (FutureTask<Integer> result : results) System.out.print(result.get() + " ");
        System.out.println();
    }

    static void sleepUntilInterrupted() {
        try {
            Thread.sleep(Duration.ofDays(1));
        } catch (InterruptedException e) {
            System.out.println(e + " " + Thread.currentThread().isInterrupted() + " " + namesOf(e.getStackTrace()));
        }
        List<String> walked = StackWalker.getInstance().walk(s -> s.map(StackWalker.StackFrame::getMethodName).toList());
        System.out.println(walked);
    }

    static void seenFromOutside() throws Exception {
        Thread sleeper = Thread.ofVirtual().name("sleeper").start(VirtualThreads::sleepUntilInterrupted);
        awaitState(sleeper, Thread.State.TIMED_WAITING);
        System.out.println(namesOf(sleeper.getStackTrace()) + " " + Thread.getAllStackTraces().containsKey(sleeper));
        sleeper.interrupt();
        sleeper.join();
        System.out.println(sleeper.getState() + " " + sleeper.getStackTrace().length + " " + sleeper.isVirtual());

        AtomicInteger phase = new AtomicInteger();
        Thread spinner = Thread.startVirtualThread(() -> { for (phase.set(1); phase.get() == 1; ) Thread.onSpinWait(); });
        while (phase.get() == 0) Thread.sleep(1);
        List<String> mounted = namesOf(spinner.getStackTrace());
        System.out.println(mounted.subList(mounted.size() - 2, mounted.size()));
        phase.set(2);
        spinner.join();
    }

    /** A class initializer is a host frame, so the thread parks with its carrier. */
    static class Slow {
        static final int VALUE;
        static {
            LockSupport.parkNanos(2_000_000);
            VALUE = 7;
        }
    }

    static int overflow(int depth) { return overflow(depth + 1) + 1; }

    static void failures() throws Exception {
        Thread.ofVirtual().uncaughtExceptionHandler((thread, e) -> System.out.println(e + " " + namesOf(e.getStackTrace())))
            .start(() -> {
                Thread.yield();
                throw new IllegalStateException("after " + Slow.VALUE);
            }).join();
        Thread.startVirtualThread(() -> {
            try {
                overflow(0);
            } catch (StackOverflowError e) {
                Thread.yield();
                System.out.println("overflowed, and went on");
            }
        }).join();
    }

    public static void main(String[] args) throws Exception {
        yielding();
        invalidatedWhileParked();
        seenFromOutside();
        failures();
    }
}
