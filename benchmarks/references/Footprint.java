import java.util.*;
import java.util.function.Supplier;

/** The bytes of heap that each element of some linked structures keeps alive. */
public class Footprint {
    private static final int COUNT = 1_000_000;

    record Tree(Tree left, Tree right) {
        static Tree of(int size) { return size == 0 ? null : new Tree(of(size / 2), of((size - 1) / 2)); }
    }

    static Object kept;

    static long used() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    static void measure(String name, Supplier<Object> build) {
        kept = null;
        long before = used();
        kept = build.get();
        System.out.printf("%-10s %5.1f%n", name, (double) (used() - before) / COUNT);
    }

    static Object fill(Map<Integer, Object> map) {
        for (int i = 0; i < COUNT; i++) map.put(i, map);
        return map;
    }

    public static void main(String[] args) {
        measure("tree", () -> Tree.of(COUNT));
        measure("LinkedList", () -> new LinkedList<>(Collections.nCopies(COUNT, "")));
        measure("HashMap", () -> fill(new HashMap<>()));
        measure("TreeMap", () -> fill(new TreeMap<>()));
    }
}
