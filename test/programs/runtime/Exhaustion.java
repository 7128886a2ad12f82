// OutOfMemoryError can be caught in every tier, releases locks, and leaves a heap that works once there is room.
// OPTIONS: -Xmx24m
// STATS(tier4): compilations.total >= 2
public class Exhaustion {
    static final class Link {
        final Link next;
        final long[] payload;

        Link(Link next, int size) {
            this.next = next;
            this.payload = new long[size];
        }
    }

    static final Object LOCK = new Object();
    static Link head;
    static Object kept;

    static void grow(int links, int size) {
        synchronized (LOCK) {
            for (int i = 0; i != links; i++) {
                head = new Link(head, size);
            }
        }
    }

    static int allocate(int length) {
        long[] array = new long[length];
        kept = array;
        return array.length;
    }

    static int pair(int x, boolean rare) {
        int[] pair = {x, 1};
        if (rare) {
            kept = pair;
        }
        return pair[0] + pair[1];
    }

    // With the heap full, a trap that must rebuild an object either succeeds or throws the error.
    static boolean trapWhileFull() {
        try {
            return pair(4, true) == 5;
        } catch (OutOfMemoryError e) {
            return true;
        }
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 12_000; i++) {
            head = null;
            grow(2, i & 7);
            sum += allocate(i & 7) + pair(i, false);
        }
        System.out.println(sum);
        for (int size : new int[] {100_000, 2000, 60}) {
            try {
                grow(-1, size);
            } catch (OutOfMemoryError e) {
                boolean survived = size > 60 || trapWhileFull();
                head = null;
                System.out.println(e + " " + Thread.holdsLock(LOCK) + " " + survived);
            }
        }
        for (int length : new int[] {50_000_000, 1 << 29, Integer.MAX_VALUE, 500_000}) {
            try {
                System.out.println(allocate(length));
            } catch (OutOfMemoryError e) {
                System.out.println(e);
            }
        }
        try {
            kept = new byte[1000][100_000];
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
    }
}
