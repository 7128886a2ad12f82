// A comparison of sums is not rearranged where a sum may wrap.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: OverflowingComparisons::hot reaches tier 4
public class OverflowingComparisons {
    static final int[] EDGES = {0, -1, 1, Integer.MAX_VALUE, Integer.MIN_VALUE, 1 << 30};

    static int hot(int i) {
        int a = EDGES[i % 6], b = EDGES[i / 6 % 6];
        return (a + 1 > a ? 1 : 0) | (a - b < 0 ? 2 : 0) | (a * 2 / 2 == a ? 4 : 0) | (Math.abs(a) >= 0 ? 8 : 0)
                | (-a < -b ? 16 : 0) | ((long) (a + b) == (long) a + b ? 32 : 0)
                | (a + Integer.MIN_VALUE < b + Integer.MIN_VALUE ? 64 : 0);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
