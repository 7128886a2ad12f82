// The bare platform's lists, maps and weak references, against the JDK's.
// PLATFORM: bare
// EXPECT: BareCollections::changeMap reaches tier 4
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.*;

public class BareCollections {
    static long seed = 1;

    static int below(int bound) {
        seed = seed * 6364136223846793005L + 1442695040888963407L;
        return (int) (seed >>> 33) % bound;
    }

    static int changeList(List<Integer> list) {
        int choice = list.isEmpty() ? 0 : below(6);
        if (choice < 2) list.add(below(100));
        if (choice == 2) list.add(below(list.size() + 1), null);
        if (choice == 3) list.remove(below(list.size()));
        if (choice == 4) list.set(below(list.size()), below(100));
        return list.indexOf(below(100)) + (list.contains(null) ? 1 : 0);
    }

    static int changeMap(Map<Object, Integer> map) {
        int number = below(3000);
        Object key = number == 0 ? null : number % 2 == 0 ? "key" + number : (Object) (number * 65537L);
        Integer old = below(3) == 0 ? map.remove(key) : map.put(key, number);
        return (old == null ? 0 : old) + map.getOrDefault("key8", -1) + (map.containsKey(null) ? 1 : 0);
    }

    static void misuse(int which) {
        List<String> list = new ArrayList<>(0);
        list.add("a");
        Map<String, String> map = new HashMap<>(0);
        map.put("a", "b");
        map.put("c", "d");
        try {
            if (which == 0) list.get(1);
            if (which == 1) list.add(2, "b");
            if (which == 2) list.remove(-1);
            if (which == 3) for (String each : list) list.add(each);
            if (which == 4) for (String key : map.keySet()) map.remove(key);
            if (which == 5) new ArrayList<String>().iterator().next();
            if (which == 6) new HashMap<String, String>().values().iterator().next();
            if (which == 7) new HashMap<String, String>(-1);
            System.out.println(list + " " + map);
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    static final class Numbered extends WeakReference<Object> {
        final int queue; // The VM must not take this for the field of Reference.

        Numbered(Object referent, ReferenceQueue<Object> target, int number) {
            super(referent, target);
            queue = number;
        }
    }

    static void weakReferences() {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        List<Object> kept = new ArrayList<>();
        List<Numbered> references = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            if (i % 2 == 0) kept.add(new int[1]);
            references.add(new Numbered(i % 2 == 0 ? kept.get(i / 2) : new int[1], queue, i));
        }
        references.get(0).clear();
        System.gc();
        int sum = 0;
        for (int count = 0; count < 50; count++) sum += await(queue).queue;
        int alive = 0;
        for (Numbered each : references) alive += each.get() != null ? 1 : 0;
        System.out.println(sum + " " + alive + " " + queue.poll() + " " + kept.size());
    }

    // The JDK fills the queue on another thread.
    static Numbered await(ReferenceQueue<Object> queue) {
        Object next = queue.poll();
        while (next == null) next = queue.poll();
        return (Numbered) next;
    }

    public static void main(String[] args) {
        ArrayList<Integer> list = new ArrayList<>();
        HashMap<Object, Integer> map = new HashMap<>();
        long hash = 0;
        for (int i = 0; i < 4000; i++) hash = 31 * hash + changeList(list) + changeMap(map);
        for (Map.Entry<Object, Integer> entry : map.entrySet()) hash += entry.setValue(1);
        for (int value : map.values()) hash += value;
        System.out.println(hash + " " + list.hashCode() + " " + list.toArray().length + " " + map.size());
        list.clear();
        map.clear();
        System.out.println(list.equals(new ArrayList<String>()) + " " + map.isEmpty() + " " + map.get("key8"));

        Map<Object, Integer> byIdentity = new IdentityHashMap<>();
        Long first = 1000L;
        for (int i = 0; i < 100; i++) byIdentity.put(i % 2 == 0 ? first : Long.valueOf(1000), i);
        System.out.println(byIdentity.size() + " " + byIdentity.get(first) + " " + byIdentity.keySet().contains(1000L));

        for (int which = 0; which < 9; which++) misuse(which);
        weakReferences();
    }
}
