// Threads wait deep in compiled frames while that code is retired and replaced again and again in a small code cache.
// SOURCES: ../Inputs/Trace.java
// OPTIONS(tier4, collect): -XX:ReservedCodeCacheSize=256k
// STATS(tier4): deoptimizations.total >= 4
public class CodeChurn {
    static final java.util.concurrent.Semaphore ARRIVED = new java.util.concurrent.Semaphore(0),
                                                RELEASED = new java.util.concurrent.Semaphore(0);

    static void waitHere() {
        ARRIVED.release();
        RELEASED.acquireUninterruptibly();
    }

    static final Runnable NOTHING = new Runnable() {
        public void run() {}
    };

    static long hot(int depth, int phase, Runnable bottom) {
        if (depth == 0) {
            bottom.run();
            return phase;
        }
        long below = hot(depth - 1, phase, bottom);
        return switch (phase) {
            case 0 -> below + depth;
            case 1 -> below * 3;
            case 2 -> below ^ depth;
            case 3 -> below - 7;
            default -> -below;
        };
    }

    public static void main(String[] args) throws Exception {
        Thread[] threads = new Thread[5];
        long[] results = new long[5];
        for (int phase = 0; phase < 5; phase++) {
            int own = phase;
            for (int i = 0; i < 60; i++) Trace.add(hot(20, phase, NOTHING));
            threads[phase] = new Thread() {
                @Override
                public void run() {
                    results[own] = hot(200, own, this::arrive);
                }
                void arrive() {
                    waitHere();
                }
            };
            threads[phase].start();
            ARRIVED.acquire();
        }
        System.gc();
        RELEASED.release(5);
        for (Thread thread : threads) thread.join();
        for (long result : results) Trace.add(result);
        Trace.print("churn");
    }
}
