// Algebra that holds for real numbers is not applied to floating point.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: FalseIdentities::hot reaches tier 4
public class FalseIdentities {
    static final double[] VALUES = {
            -0.0, 0.0, Double.NaN, Double.POSITIVE_INFINITY, 0.1, Double.MIN_VALUE, Double.MAX_VALUE};

    static double hot(int i) {
        double x = VALUES[i % 7];
        Trace.add(x + 0.0);
        Trace.add(x * 0.0);
        Trace.add(x - x);
        Trace.add(x / x);
        Trace.add(0.0 - x);
        Trace.add(x * 2 / 2);
        Trace.add(x + 1e16 - 1e16);
        Trace.add(x / 10);
        return (float) x;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
