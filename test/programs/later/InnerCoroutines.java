// MIN-JDK: 21
import hunch.Coroutine;
import java.util.concurrent.*;

/** A virtual thread that parks inside a hunch.Coroutine takes that along. */
public class InnerCoroutines {
    static class Counter extends Coroutine {
        @Override
        protected Object run(Object first) {
            for (int i = 0; ; i++) {
                if (i % 16 == 0) Thread.yield();
                Coroutine.yield(i);
            }
        }
    }

    static long sum() {
        Counter counter = new Counter();
        long sum = 0;
        for (int i = 0; i < 3000; i++) sum += (Integer) counter.resume(null);
        try {
            Coroutine.yield(null);
        } catch (IllegalStateException e) {
            sum++;
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<Long> sum : executor.invokeAll(java.util.Collections.nCopies(5, (Callable<Long>) InnerCoroutines::sum)))
                System.out.println(sum.get());
        }
    }
}
