import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** A large map of small records, which are replaced at random. Reports the longest time between two batches. */
public class Records {
    record Entry(long id, long version, String name) {}

    public static void main(String[] args) {
        int size = 6_000_000;
        Map<Long, Entry> map = new HashMap<>();
        SplittableRandom random = new SplittableRandom(1);
        long longest = 0;
        long last = System.nanoTime();
        for (long step = 0; step < 6L * size; step++) {
            long id = step < size ? step : random.nextInt(size);
            map.put(id, new Entry(id, step, Long.toString(step)));
            if (step % 1024 != 0) continue;
            long now = System.nanoTime();
            longest = Math.max(longest, now - last);
            last = now;
        }
        System.out.println(map.size());
        System.out.println("stall_ns " + longest);
    }
}
