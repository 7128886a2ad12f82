// Eight threads allocate, lock, and race to load and initialize the same classes.
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;

public class ParallelLoading extends Thread {
    static final int THREADS = 8;
    static final int ROUNDS = 40;
    static final String[] LIBRARY = {"java.util.BitSet", "java.util.PriorityQueue", "java.util.TreeSet",
        "java.util.concurrent.Phaser", "java.util.concurrent.ConcurrentSkipListMap", "java.util.IdentityHashMap"};
    static final CyclicBarrier barrier = new CyclicBarrier(THREADS);
    static final Loader[] loaders = new Loader[ROUNDS];
    static final List<Object> kept = new ArrayList<>();
    public static final AtomicInteger initializations = new AtomicInteger();

    public static class Shape { public int sides() { return 0; } }

    public static class PluginBase extends Shape {
        static int base = slowly(3);

        static int slowly(int value) {
            initializations.incrementAndGet();
            Thread.yield();
            return value;
        }
    }

    public static class Plugin extends PluginBase {
        static int extra = slowly(1);
        public int sides() { return base + extra; }
    }

    static class Loader extends ClassLoader {
        static { registerAsParallelCapable(); }

        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.contains("$Plugin")) return super.loadClass(name, resolve);
            synchronized (getClassLoadingLock(name)) {
                Class<?> known = findLoadedClass(name);
                if (known != null) return known;
                try (InputStream in = ParallelLoading.class.getResourceAsStream(name + ".class")) {
                    byte[] bytes = in.readAllBytes();
                    return defineClass(name, bytes, 0, bytes.length);
                } catch (IOException e) {
                    throw new ClassNotFoundException(name, e);
                }
            }
        }
    }

    // Not parallel capable, so its lock is the loader itself.
    static class SerialLoader extends Loader {}

    long total;

    static int work(Shape shape) {
        int sum = 0;
        for (int i = 0; i < 300; i++) {
            int[] box = {shape.sides()};
            synchronized (kept) {
                if (kept.size() == 100) kept.clear();
                kept.add(box);
            }
            sum += box[0];
        }
        return sum;
    }

    public void run() {
        try {
            for (int round = 0; round < ROUNDS; round++) {
                total += work(new Shape());
                barrier.await();
                total += Class.forName(LIBRARY[round % LIBRARY.length]).getName().length();
                Class<?> plugin = Class.forName("ParallelLoading$Plugin", true, loaders[round]);
                total += work((Shape) plugin.getConstructor().newInstance());
            }
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < ROUNDS; i++) loaders[i] = i % 2 == 0 ? new Loader() : new SerialLoader();
        ParallelLoading[] threads = new ParallelLoading[THREADS];
        for (int i = 0; i < THREADS; i++) (threads[i] = new ParallelLoading()).start();
        for (ParallelLoading thread : threads) {
            thread.join();
            System.out.println(thread.total);
        }
        System.out.println(initializations.get());
    }
}
