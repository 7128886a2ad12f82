import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;

/** The concurrent collections and atomics, with no contention. */
public class Concurrent extends Benchmark {
    private final ReentrantLock lock = new ReentrantLock();
    private final ThreadLocal<int[]> visits = ThreadLocal.withInitial(() -> new int[1]);

    Concurrent() {
        super(30, 242465719L);
    }

    @Override
    long round() {
        ConcurrentHashMap<Integer, AtomicLong> totals = new ConcurrentHashMap<>();
        ConcurrentLinkedQueue<Integer> queue = new ConcurrentLinkedQueue<>();
        LongAdder taken = new LongAdder();
        Rng rng = new Rng(11);
        visits.get()[0] = 0;
        for (int i = 0; i < 20_000; i++) {
            queue.add(rng.nextInt(2000));
            if (i % 4 != 3) {
                continue;
            }
            for (Integer key; (key = queue.poll()) != null; taken.increment()) {
                totals.computeIfAbsent(key, absent -> new AtomicLong()).addAndGet(i);
            }
            lock.lock();
            try {
                visits.get()[0]++;
            } finally {
                lock.unlock();
            }
        }
        return totals.get(7).get() * totals.size() + taken.sum() + visits.get()[0];
    }

    public static void main(String[] args) {
        new Concurrent().measure(args);
    }
}
