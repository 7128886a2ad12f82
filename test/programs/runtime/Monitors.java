// Monitors on one thread: recursion, release by exceptions, timed waits, misuse, and a hash taken under the lock.
// STATS(tier4): compilations.total >= 3
public class Monitors {
    static final Object LOCK = new Object();
    int count;

    synchronized int reenter(int depth, boolean fail) {
        count++;
        if (depth == 0 && fail) {
            throw new IllegalStateException();
        }
        return depth == 0 ? count : reenter(depth - 1, fail);
    }

    static synchronized boolean holdsClass() {
        return Thread.holdsLock(Monitors.class);
    }

    static int block(Object lock, int waitMillis) throws InterruptedException {
        int held = 0;
        synchronized (lock) {
            synchronized (lock) {
                if (waitMillis > 0) {
                    lock.wait(waitMillis);
                }
                lock.notifyAll();
            }
            held += Thread.holdsLock(lock) ? 1 : 0;
        }
        return held + (Thread.holdsLock(lock) ? 10 : 0);
    }

    static int lockMany(Object[] locks, int index) {
        if (index == locks.length) {
            System.gc();
            return Thread.holdsLock(locks[0]) ? 0 : -1000;
        }
        synchronized (locks[index] = new Object()) {
            int hash = locks[index].hashCode();
            int intact = lockMany(locks, index + 1);
            return intact + (Thread.holdsLock(locks[index]) && hash == locks[index].hashCode() ? 1 : 0);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Monitors monitors = new Monitors();
        long sum = 0;
        for (int i = 0; i < 15_000; i++) {
            sum += monitors.reenter(i & 3, false) + block(LOCK, 0) + block(new Object(), 0) + (holdsClass() ? 1 : 0);
        }
        System.out.println(sum + " " + monitors.reenter(300, false) + " " + Thread.holdsLock(Monitors.class));

        long start = System.nanoTime();
        System.out.println(block(LOCK, 20) + " " + block(new int[0], 1) + " " + block(LOCK, 0));
        System.out.println("waited: " + (System.nanoTime() - start >= 10_000_000));
        for (int i = 0; i < 1500; i++) {
            try {
                monitors.reenter(3, true);
            } catch (IllegalStateException e) {
                sum += Thread.holdsLock(monitors) ? 1 : 0;
            }
        }
        Object[] locks = new Object[200];
        System.out.println(sum + " " + lockMany(locks, 0) + " " + Thread.holdsLock(locks[100]));

        try {
            block(null, 0);
        } catch (NullPointerException e) {
            System.out.println("no lock on null");
        }
        try {
            LOCK.wait(1);
        } catch (IllegalMonitorStateException e) {
            System.out.println(e);
        }
        synchronized (LOCK) {
            try {
                LOCK.wait(-1);
            } catch (IllegalArgumentException e) {
                System.out.println(e);
            }
        }
        Thread.currentThread().interrupt();
        try {
            block(LOCK, 60_000);
        } catch (InterruptedException e) {
            System.out.println(e + " " + Thread.holdsLock(LOCK) + " " + Thread.interrupted());
        }
    }
}
