// The collections, calling back into compiled keys and comparators whose behaviour changes.
// STATS(tier4): compilations.total >= 2
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;

public class Containers {
    enum Size { SMALL, LARGE }

    static final class Key {
        final int id;

        Key(int id) {
            this.id = id;
        }

        // Negative keys collide, which turns their bucket into a tree.
        @Override
        public int hashCode() {
            return id < 0 ? 7 : id * 31;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && key.id == id;
        }
    }

    static class ByLastDigit implements Comparator<Integer> {
        @Override
        public int compare(Integer a, Integer b) {
            return a % 10 != b % 10 ? a % 10 - b % 10 : a.compareTo(b);
        }
    }

    static void count(Map<Key, Integer> counts, int id) {
        Key key = new Key(id);
        counts.put(key, counts.getOrDefault(key, 0) + 1);
    }

    static long sum(Iterable<Integer> values) {
        long hash = 0;
        for (int value : values) {
            hash = hash * 31 + value;
        }
        return hash;
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        Map<Key, Integer> counts = new HashMap<>();
        for (int i = 0; i < 12_000; i++) {
            count(counts, i < 11_800 ? random.nextInt(500) : -1 - i % 20);
        }
        System.out.println(counts.size() + " " + counts.hashCode() + " " + counts.get(new Key(-3)));

        List<Integer> list = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            list.add(random.nextInt(5000));
        }
        list.sort(new ByLastDigit());
        for (int i = 0; i < 12; i++) {
            sum(list);
        }
        PriorityQueue<Integer> queue = new PriorityQueue<>(new ByLastDigit());
        ArrayDeque<Integer> deque = new ArrayDeque<>();
        for (Integer value : list) {
            queue.add(value);
            deque.addFirst(value);
        }
        System.out.println(sum(list) + " " + sum(new LinkedList<>(list)) + " " + sum(deque) + " "
                + sum(new TreeSet<>(list)) + " " + sum(new HashSet<>(list)) + " " + sum(new Vector<>(list)) + " "
                + sum(queue) + " " + sum(List.of(1, 2, 3)));

        Map<Integer, String> recent = new LinkedHashMap<>(16, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Integer, String> eldest) {
                return size() > 4;
            }
        };
        Map<Integer, Integer> concurrent = new ConcurrentHashMap<>();
        Map<Object, Integer> identities = new IdentityHashMap<>();
        BitSet bits = new BitSet();
        for (Integer value : list) {
            recent.put(value % 7, "v" + value);
            concurrent.put(value, value % 3);
            identities.put(value, 1);
            bits.flip(value);
        }
        System.gc();
        System.out.println(recent + " " + new TreeMap<>(concurrent).headMap(40) + " " + bits.cardinality() + " "
                + identities.keySet().containsAll(list));

        Map<Size, Integer> sizes = new EnumMap<>(Size.class);
        sizes.put(Size.valueOf("LARGE"), Collections.max(list));
        System.out.println(sizes);
        try {
            for (Integer value : list) {
                list.remove(value);
            }
        } catch (ConcurrentModificationException e) {
            System.out.println(e + " " + list.size());
        }
    }
}
