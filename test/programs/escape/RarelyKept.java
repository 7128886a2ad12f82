// An object that escapes on a rare path is the same object on the path that follows, with its later writes and locks.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: RarelyKept::rejoins reaches tier 4
public class RarelyKept {
    int value;
    RarelyKept next;
    long[] pair;

    static RarelyKept kept;

    static int rejoins(int i) {
        RarelyKept object = new RarelyKept();
        object.value = i;
        if (i % 50 == 0) kept = object;
        object.value += 7;
        return object.value + kept.value + (kept == object ? 1000 : 0);
    }

    static long nested(int i) {
        RarelyKept outer = new RarelyKept();
        RarelyKept inner = new RarelyKept();
        outer.next = inner;
        inner.next = outer;
        inner.pair = outer.pair = new long[] {i, -i};
        if (i % 37 == 0) kept = inner;
        if (i % 41 == 0) kept = outer;
        outer.pair[1] = 3;
        inner.value = i;
        return inner.pair[1] + outer.next.value + (kept.pair == null ? 0 : kept.pair[1] + kept.next.value);
    }

    static boolean locked(int i) {
        RarelyKept object = new RarelyKept();
        boolean held;
        synchronized (object) {
            synchronized (object) {
                if (i % 50 == 0) kept = object;
            }
            held = Thread.holdsLock(kept);
        }
        return held && !Thread.holdsLock(kept);
    }

    static int carried(int count) {
        RarelyKept current = new RarelyKept();
        for (int i = 0; i < count; i++) {
            RarelyKept fresh = new RarelyKept();
            fresh.value = current.value + i;
            if (i == 17) kept = current;
            current.value = -1;
            current = fresh;
        }
        return current.value + kept.value;
    }

    static int swapped(int count) {
        RarelyKept a = new RarelyKept();
        RarelyKept b = new RarelyKept();
        for (int i = 0; i < count; i++) {
            a.value += b.value + i;
            RarelyKept other = a;
            a = b;
            b = i == 19 ? a : other;
        }
        return a.value * 31 + b.value;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3000; i++) Trace.add(rejoins(i));
        Trace.print("rejoins");
        for (int i = 0; i < 3000; i++) Trace.add(nested(i));
        Trace.print("nested");
        for (int i = 0; i < 3000; i++) Trace.add(locked(i));
        Trace.print("locked");
        for (int i = 0; i < 2000; i++) Trace.add(carried(i % 100 == 0 ? 20 : 3));
        Trace.print("carried");
        for (int i = 0; i < 2000; i++) Trace.add(swapped(i > 1500 ? i % 25 : 3));
        Trace.print("swapped");
    }
}
