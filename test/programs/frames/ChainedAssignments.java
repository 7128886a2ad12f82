// Assignments used as values, which javac compiles to each form of dup, with a check that fails under them.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ChainedAssignments::hot traps for range_check
public class ChainedAssignments {
    static final long[] LONGS = new long[4];
    static final int[] INTS = new int[4];
    static final ChainedAssignments SELF = new ChainedAssignments();
    static double real;
    long wide;
    int narrow;

    static double hot(int i) {
        int at = i % (4 + i / 2000);
        Trace.add(SELF.narrow = INTS[i & 3] = SELF.narrow++ + i);
        Trace.add(SELF.wide++ + (SELF.wide = LONGS[at]++) + (LONGS[i & 3] += INTS[at]--));
        return real += SELF.wide = LONGS[3 - at] = i;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2600; i++) {
            try {
                Trace.add(hot(i));
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("hot");
    }
}
