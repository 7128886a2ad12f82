// MIN-JDK: 25
// EXPECT: Segments::sum* bets on loop_predicate
// EXPECT: Segments::sumByLong traps for predicate
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;

/** Loops over segments have their checks hoisted, and still fail at the very access that is wrong. */
public class Segments {
    static long progress;

    static long sumByLong(MemorySegment segment, long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) progress = sum += segment.getAtIndex(JAVA_INT, i);
        return sum;
    }

    static long sumByInt(MemorySegment segment, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) progress = sum += segment.getAtIndex(JAVA_LONG, i);
        return sum;
    }

    static long sumByOffset(MemorySegment segment, long from, long to) {
        long sum = 0;
        for (long at = from; at < to; at += 4) progress = sum += segment.get(JAVA_INT, at);
        return sum;
    }

    static long sumDownwards(MemorySegment segment, long from, long to) {
        long sum = 0;
        for (long i = to - 1; i >= from; i--) progress = sum += segment.get(JAVA_SHORT_UNALIGNED, 3 * i + 1);
        return sum;
    }

    static void fill(MemorySegment segment) {
        for (long i = 0; i < segment.byteSize(); i++) segment.set(JAVA_BYTE, i, (byte) (i * 7));
    }

    interface Loop { long run(MemorySegment segment, long from, long to); }

    static void attempt(Loop loop, MemorySegment segment, long from, long to) {
        progress = 0;
        try {
            System.out.println(loop.run(segment, from, to));
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getName() + " after " + progress);
        }
    }

    public static void main(String[] args) throws Exception {
        Loop[] loops = {Segments::sumByLong, (s, from, to) -> sumByInt(s, (int) from, (int) to), Segments::sumByOffset, Segments::sumDownwards};
        Arena arena = Arena.ofConfined();
        MemorySegment segment = arena.allocate(256, 8);
        fill(segment);
        long[][] ranges = {{0, 1000}, {-1, 5}, {5, 5}, {2, 40}, {0, 65}, {60, 64}, {1L << 62, (1L << 62) + 9}, {Long.MAX_VALUE - 9, Long.MAX_VALUE},
                           {Long.MIN_VALUE, 9}, {0, Long.MAX_VALUE}, {0, Integer.MAX_VALUE}};
        for (Loop loop : loops) {
            long hash = 0;
            for (int i = 0; i < 1200; i++) hash = hash * 31 + loop.run(segment, 4, 12 + i % 8);
            System.out.println(hash);
            for (long[] range : ranges) attempt(loop, segment, range[0], range[1]);
            attempt(loop, segment.asSlice(1), 0, 8);
            attempt(loop, MemorySegment.ofArray(new long[] {1, 2, 3, 4, 5, 6, 7, 8}), 0, 8);
            Thread other = new Thread(() -> attempt(loop, segment, 0, 8));
            other.start();
            other.join();
        }
        arena.close();
        for (Loop loop : loops) attempt(loop, segment, 0, 8);
    }
}
