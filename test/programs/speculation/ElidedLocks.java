// Locks on removed objects are held again after a trap, to the right depth, and are free for another thread after it.
// STATS(tier4): deoptimizations.locks_retaken >= 1
// OPTIONS(collect): -XX:FailGuardsEvery=101
public class ElidedLocks {
    static class Counter {
        int count;

        synchronized void add(int amount, Counter other, boolean rare) {
            count += amount;
            if (rare) {
                report("in the method", this, other);
            }
        }
    }

    static final Counter SHARED = new Counter();
    static Counter[] escaped;

    static void report(String where, Counter a, Counter b) {
        escaped = new Counter[] {a, b, SHARED};
        System.out.println(where + ": " + Thread.holdsLock(a) + " " + Thread.holdsLock(b) + " "
                + Thread.holdsLock(SHARED) + " " + a.count);
    }

    // Each level has its own branch, so each is pruned until its turn comes.
    static int nest(int i, int level) {
        Counter a = new Counter();
        Counter b = new Counter();
        synchronized (a) {
            if (level == 1) {
                report("one deep", a, b);
            }
            synchronized (SHARED) {
                synchronized (b) {
                    if (level == 2) {
                        report("three deep", a, b);
                    }
                    synchronized (a) {
                        a.add(i, b, level == 3);
                        if (level == 4) {
                            report("throwing", a, b);
                            throw new IllegalStateException();
                        }
                    }
                    if (level >= 3) {
                        report("after the inner lock", a, b);
                    }
                }
            }
            if (level == 5) {
                report("leaving", a, b);
            }
        }
        return a.count;
    }

    static void lockFromAnotherThread() throws InterruptedException {
        Thread other = new Thread() {
            @Override
            public void run() {
                for (Counter counter : escaped) {
                    counter.add(1, null, false);
                }
            }
        };
        other.start();
        other.join();
    }

    public static void main(String[] args) throws InterruptedException {
        for (int level = 4; level >= 1; level--) {
            long sum = 0;
            for (int i = 0; i < 12_000; i++) {
                sum += nest(i, 0);
            }
            try {
                sum += nest(7, level);
            } catch (IllegalStateException e) {
                System.out.println("caught");
            }
            lockFromAnotherThread();
            report("afterwards, sum " + sum, escaped[0], escaped[1]);
        }
        nest(1, 5);
    }
}
