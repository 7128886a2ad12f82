// Eight threads allocate, contend for monitors and load classes that break the bets in the code the others are running.
// Those classes are unloaded meanwhile.
// The argument is the number of seconds; docs/testing.md has the long form.
//
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -Xbatch '-XX:CompileCommand=compileonly,Stress*::*' -Xmx24m -XX:+VerifyHeap \
// RUN:   -XX:ParallelGCThreads=6 \
// RUN:   -XX:StatsFile=%t/stats.json -cp %t Stress 5 | FileCheck %s
// RUN: %check-stats %t/stats.json 'deoptimizations.invalidations >= 3' 'deoptimizations.by_reason.invalidated >= 1' \
// RUN:   'deoptimizations.total > deoptimizations.by_reason.invalidated' 'heap.collections >= 3' \
// RUN:   'heap.full_collections >= 1' 'classes.unloaded >= 5'
// CHECK: totals agree

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;

public class Stress {
    static final int THREADS = 8;
    static final int CALLS_PER_BATCH = 1_000;
    static final int STEPS_PER_CALL = 8;
    static final int MIN_ROUNDS = 4;
    static final long STAGE_NANOS = 300_000_000;

    public record Entry(long amount, Entry previous) {}

    /** Keeps its latest deposits as a list, so that old objects point to young ones. */
    public static final class Account {
        long settled;
        Entry pending;
        int pendingCount;

        public void deposit(long amount) {
            pending = new Entry(amount, pending);
            if (++pendingCount < 4_096) return;
            settled = balance();
            pending = null;
            pendingCount = 0;
        }

        long balance() {
            long sum = settled;
            for (Entry entry = pending; entry != null; entry = entry.previous()) sum += entry.amount();
            return sum;
        }
    }

    public interface Kernel {
        void setRate(Object rate);

        long run(IntUnaryOperator fee, Account[] accounts, int start);
    }

    // Each round has its own copy of the Fresh classes, and so bets that have not been lost yet.
    public static class FreshRate {
        public int apply(int value) { return value * 2; }
    }

    public static class FreshHigherRate extends FreshRate {
        @Override
        public int apply(int value) { return value * 3; }
    }

    public static class FreshFee implements IntUnaryOperator {
        @Override
        public int applyAsInt(int value) { return value - 1; }
    }

    public static class FreshHigherFee implements IntUnaryOperator {
        @Override
        public int applyAsInt(int value) { return value - 5; }
    }

    public static class FreshKernel implements Kernel {
        private FreshRate rate; // A cast in `run` would invite a type guard in place of the bet on the hierarchy.

        @Override
        public void setRate(Object rate) { this.rate = (FreshRate) rate; }

        @Override
        public long run(IntUnaryOperator fee, Account[] accounts, int start) {
            long[] sum = {0}; // Does not escape, so a deoptimization has to rebuild it.
            for (int i = start; i < start + STEPS_PER_CALL; i++) {
                Account account = accounts[i % accounts.length];
                synchronized (account) {
                    int amount = fee.applyAsInt(rate.apply(i));
                    account.deposit(amount);
                    sum[0] += amount;
                }
            }
            return sum[0];
        }
    }

    static final class RoundLoader extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("Stress$Fresh")) return super.loadClass(name, resolve);
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                if (loaded != null) return loaded;
                try (InputStream file = getResourceAsStream(name + ".class")) {
                    byte[] bytes = file.readAllBytes();
                    return defineClass(name, bytes, 0, bytes.length);
                } catch (IOException e) {
                    throw new ClassNotFoundException(name, e);
                }
            }
        }

        @SuppressWarnings("unchecked")
        <T> T create(String name) throws ReflectiveOperationException {
            return (T) loadClass("Stress$Fresh" + name).getConstructor().newInstance();
        }
    }

    /** What all threads run for a while. `factor` and `charge` say what the rate and the fee must compute. */
    static final class Stage {
        final int number;
        final RoundLoader loader;
        final Kernel kernel;
        final IntUnaryOperator fee;
        final int factor;
        final int charge;
        final long began = System.nanoTime();
        final AtomicInteger visitors = new AtomicInteger();

        Stage(Stage previous) throws ReflectiveOperationException {
            number = previous == null ? 0 : previous.number + 1;
            int step = number % 3;
            loader = step == 0 ? new RoundLoader() : previous.loader;
            kernel = loader.create("Kernel");
            kernel.setRate(loader.create(step < 1 ? "Rate" : "HigherRate")); // Overrides a method taken as final.
            factor = step < 1 ? 2 : 3;
            fee = loader.create(step < 2 ? "Fee" : "HigherFee"); // Fails a type guard.
            charge = step < 2 ? 1 : 5;
        }

        /** True for one caller, once every thread has run a batch, which makes the kernel hot. */
        boolean claimEnd() {
            return System.nanoTime() - began >= STAGE_NANOS && visitors.compareAndSet((1 << THREADS) - 1, -1);
        }
    }

    static final Account[] accounts = {new Account(), new Account(), new Account(), new Account(), new Account()};
    static final AtomicReference<Stage> current = new AtomicReference<>();

    /** Odd rounds load their classes while the other threads run, and even ones while they are blocked in the kernel. */
    static Stage after(Stage stage) throws Exception {
        if (stage.number % 5 == 4) System.gc(); // At each step of a round in turn.
        if (stage.number / 3 % 2 == 1) return new Stage(stage);
        synchronized (accounts[0]) {
            Thread.sleep(20);
            return new Stage(stage);
        }
    }

    static final class Worker extends Thread {
        final int bit;
        final long deadline;
        long expected;
        long returned;

        Worker(int index, long deadline) {
            this.bit = 1 << index;
            this.deadline = deadline;
        }

        void runBatch(Stage stage) {
            for (int start = 0; start < CALLS_PER_BATCH; start++) {
                returned += stage.kernel.run(stage.fee, accounts, start);
            }
            long inputs = (long) CALLS_PER_BATCH * STEPS_PER_CALL * (CALLS_PER_BATCH + STEPS_PER_CALL - 2) / 2;
            expected += inputs * stage.factor - (long) CALLS_PER_BATCH * STEPS_PER_CALL * stage.charge;
        }

        @Override
        public void run() {
            try {
                while (System.nanoTime() - deadline < 0 || current.get().number < 3 * MIN_ROUNDS) {
                    Stage stage = current.get();
                    runBatch(stage);
                    stage.visitors.getAndUpdate(visitors -> visitors | bit);
                    if (stage.claimEnd()) current.set(after(stage));
                }
            } catch (Throwable e) {
                e.printStackTrace();
                System.exit(1); // The others would wait for this thread for ever.
            }
        }
    }

    public static void main(String[] args) throws Exception {
        long deadline = System.nanoTime() + Long.parseLong(args[0]) * 1_000_000_000;
        current.set(new Stage(null));
        Worker[] workers = new Worker[THREADS];
        for (int i = 0; i < THREADS; i++) {
            workers[i] = new Worker(i, deadline);
            workers[i].start();
        }

        long expected = 0, returned = 0, deposited = 0;
        for (Worker worker : workers) {
            worker.join();
            expected += worker.expected;
            returned += worker.returned;
        }
        for (Account account : accounts) deposited += account.balance();
        System.out.printf("%d rounds: expected %d, returned %d, deposited %d%n",
                current.get().number / 3, expected, returned, deposited);
        if (returned != expected || deposited != expected) throw new AssertionError("the totals differ");
        System.out.println("totals agree");
    }
}
