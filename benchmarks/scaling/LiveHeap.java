import java.util.HashMap;
import java.util.Map;

/** Keeps a map of small objects alive, and replaces each entry four times. */
public class LiveHeap {
    record Entry(long version, int[] payload) {}

    public static void main(String[] args) {
        int size = Boolean.getBoolean("large") ? 6_000_000 : 600_000;
        Map<Integer, Entry> map = new HashMap<>();
        for (long step = 0; step < 5L * size; step++) map.put((int) (step * 7919 % size), new Entry(step, new int[4]));
        System.out.println(map.size() == size);
    }
}
