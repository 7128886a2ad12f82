// Five thousand threads are alive at once, and a collection finds the frames and the monitor of each.
// SKIP(tier2, osr, comp, no-speculate, fail-guards, sampling, traces, random, sweep): slow, and little of it is hot
import java.util.concurrent.CountDownLatch;

public class ManyThreads extends Thread {
    static final int COUNT = 5_000;
    static final CountDownLatch arrived = new CountDownLatch(COUNT);

    final Object gate = new Object();
    final int id;
    boolean open;
    int result;

    ManyThreads(int id) {
        super(null, null, "worker", 256 * 1024);
        this.id = id;
    }

    public void run() {
        int[] local = {id};
        synchronized (gate) {
            arrived.countDown();
            try {
                while (!open) gate.wait();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
        result = local[0];
    }

    public static void main(String[] args) throws InterruptedException {
        ManyThreads[] threads = new ManyThreads[COUNT];
        for (int i = 0; i < COUNT; i++) (threads[i] = new ManyThreads(i)).start();
        arrived.await();
        System.gc();
        for (ManyThreads thread : threads) {
            synchronized (thread.gate) {
                thread.open = true;
                thread.gate.notify();
            }
        }
        long sum = 0;
        for (ManyThreads thread : threads) {
            thread.join();
            sum += thread.result;
        }
        System.out.println(sum);
    }
}
