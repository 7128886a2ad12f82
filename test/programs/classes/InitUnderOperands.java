// A class is initialized by each kind of use in the middle of an expression, and its initializer collects.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: InitUnderOperands::hot reaches tier 4
public class InitUnderOperands {
    static int work(int tag) {
        System.gc();
        return Trace.note(tag);
    }

    static class Read {
        static int value = work(1);
    }

    static class Written {
        static long value = work(2);
    }

    static class Called {
        static int base = work(3);

        static int plus(int[] box) {
            return base + box[0];
        }
    }

    static class Made {
        static int base = work(4);
        int value = base;
    }

    static long combine(int[] first, double second, long third) {
        return first[0] + (long) second + third;
    }

    static long hot(int i) {
        return combine(new int[] {i}, i * 0.5,
                i < 1500           ? 0
                        : i < 2000 ? Read.value
                        : i < 2500 ? (Written.value = i)
                        : i < 3000 ? Called.plus(new int[] {i})
                                   : new Made().value);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
