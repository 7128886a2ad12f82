// A comparison with NaN is false either way round, in branches that were compiled before any NaN came.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: UnorderedBranches::hot traps for unstable_if
public class UnorderedBranches {
    static final double[] VALUES = {1, 2, 0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY};

    static int hot(int i) {
        int kinds = i < 2000 ? 2 : 6;
        double a = VALUES[i % kinds], b = VALUES[i / 6 % kinds];
        float x = (float) a, y = (float) b;
        int bits = 0;
        if (a < b) bits |= 1;
        if (!(a >= b)) bits |= 2;
        if (a == b) bits |= 4;
        if (x > y) bits |= 8;
        if (!(x <= y)) bits |= 16;
        if (x != x) bits |= 32;
        return bits;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2800; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
