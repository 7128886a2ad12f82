// A field is read while it is still zero, or between a constructor's stores, and must not be fixed at that value.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: LateFirstWrites::readLazy bets on unchanged_field
public class LateFirstWrites {
    static int lazy;
    static Twice current;

    static class Twice {
        int value;

        Twice() {
            current = this;
            value = 1;
            spin();
            value = 2;
        }
    }

    static class Chained {
        static Chained only;
        int value;

        Chained(int first) {
            only = this;
            value = first;
            for (int i = 0; i < 1500; i++) Trace.add(read());
        }

        Chained() {
            this(3);
            value = 4;
        }

        static int read() { return only.value; }
    }

    static class Other {
        static final Other FIRST = new Other(null, 5);
        int value;

        Other(Other earlier, int value) {
            (earlier == null ? this : earlier).value = value;
        }

        static int read() { return FIRST.value; }
    }

    static int readLazy() { return lazy; }
    static int readLazyEarly() { return lazy; }
    static int readTwice() { return current.value; }

    static void setLazy(int value) { lazy = value; }

    static void spin() {
        for (int i = 0; i < 1500; i++) Trace.add(readTwice());
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(readLazyEarly());
        setLazy(8);
        for (int i = 0; i < 1500; i++) Trace.add(readLazy() + readLazyEarly());
        setLazy(9);
        System.out.println(readLazy() + readLazyEarly());
        new Twice();
        System.out.println(readTwice());
        new Chained();
        System.out.println(Chained.read());
        for (int i = 0; i < 1500; i++) Trace.add(Other.read());
        new Other(Other.FIRST, 6);
        System.out.println(Other.read());
        Trace.print("reads");
    }
}
