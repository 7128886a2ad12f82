// MIN-JDK: 25
// EXPECT: SharedArenas::scan reaches tier 4
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.*;
import java.util.concurrent.*;

/** An arena closes while other threads read it in compiled loops. The memory is unmapped, so a late read would crash. */
public class SharedArenas {
    static final int COUNT = 1 << 10;

    static long scan(MemorySegment segment, long rounds) {
        long sum = 0;
        for (long round = 0; round < rounds; round++)
            for (int i = 0; i < COUNT; i += 64) sum += segment.getAtIndex(JAVA_INT, i);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 5; round++) {
            Arena arena = Arena.ofShared();
            MemorySegment segment = arena.allocate(40 << 20, 8); // So large that the C library maps it by itself.
            segment.asSlice(0, 4 * COUNT).fill((byte) 1);
            long sum = 0;
            for (int i = 0; i < 400; i++) sum += scan(segment, 2);
            CountDownLatch started = new CountDownLatch(2);
            Callable<String> reader = () -> {
                started.countDown();
                try {
                    return "ended with " + scan(segment, Long.MAX_VALUE);
                } catch (IllegalStateException e) {
                    return e.getMessage();
                }
            };
            FutureTask<String> first = new FutureTask<>(reader), second = new FutureTask<>(reader);
            Thread.ofPlatform().start(first);
            Thread.ofVirtual().start(second);
            started.await();
            Thread.sleep(5);
            arena.close();
            System.out.println(sum + " " + first.get() + " " + second.get());
        }
    }
}
