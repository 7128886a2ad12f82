import java.util.TreeMap;

/** The same work, which allocates and shares nothing, on one thread or split between two. */
public class TwoThreads {
    static void work(int rounds) {
        for (int round = 0; round < rounds; round++) {
            TreeMap<Integer, String> names = new TreeMap<>();
            for (int i = 0; i < 1000; i++) names.put(i * 7919 % 1009, "n" + i);
            if (names.size() != 1000) throw new AssertionError(names.size());
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[Boolean.getBoolean("large") ? 2 : 1];
        for (int iteration = 0; iteration < 20; iteration++) {
            long start = System.nanoTime();
            for (int i = 0; i < threads.length; i++) (threads[i] = new Thread(() -> work(2000 / threads.length))).start();
            for (Thread thread : threads) thread.join();
            System.out.println("iteration_ns " + (System.nanoTime() - start));
        }
    }
}
