// An object is finalizable once Object's constructor has run on it, or once it has been cloned, and not before.
// EXPECT: Finalization::make reaches tier 4
// EXPECT: Finalization::plain keeps no allocation
// OPTIONS(tier4): -XX:CompileCommand=dontinline,Finalization$Base::<init>(J)V
import java.util.concurrent.atomic.AtomicIntegerArray;

public class Finalization {
    static final String[] WAYS = {"constructed", "refused before super()", "failed after super()", "cloned",
                                  "through a shared constructor", "allocated raw"};
    static final int EACH = 600;
    static final AtomicIntegerArray FINALIZED = new AtomicIntegerArray(WAYS.length);

    static class Base {
        int way;

        Base(int way) {
            this.way = way;
        }

        Base(long way) {
            this.way = (int) way;
        }
    }

    static class Watched extends Base implements Cloneable {
        Watched(int way) {
            super(check(way));
            if (way == 2) throw new IllegalStateException();
        }

        Watched(long way) {
            super(way);
        }

        static int check(int way) {
            if (way == 1) throw new IllegalStateException();
            return way;
        }

        Watched copy() throws CloneNotSupportedException {
            return (Watched) clone();
        }

        @Override
        protected void finalize() {
            FINALIZED.incrementAndGet(way);
        }
    }

    static final Watched ORIGINAL = new Watched(3);

    static void make(int way, sun.misc.Unsafe unsafe) throws Exception {
        try {
            if (way <= 2) new Watched(way);
            else if (way == 3) ORIGINAL.copy();
            else if (way == 4) new Watched(4L);
            else ((Watched) unsafe.allocateInstance(Watched.class)).way = way;
        } catch (IllegalStateException expected) {
        }
    }

    static int plain(int way) {
        return new Base(way).way;
    }

    public static void main(String[] args) throws Exception {
        var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) field.get(null);
        int sum = 0;
        for (int i = 0; i < 6000; i++) sum += plain(i) + new Base((long) i).way;
        for (int i = 0; i < EACH * WAYS.length; i++) make(i % WAYS.length, unsafe);
        for (int round = 0; round < 3 || total() < 4 * EACH; round++) {
            System.gc();
            System.runFinalization();
        }
        System.out.println(sum);
        for (int way = 0; way < WAYS.length; way++) System.out.println(WAYS[way] + ": " + FINALIZED.get(way));
    }

    static int total() {
        int total = 0;
        for (int way = 0; way < WAYS.length; way++) total += FINALIZED.get(way);
        return total;
    }
}
