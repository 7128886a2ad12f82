// A check that was hoisted out of a loop does not throw when the loop does not run.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ZeroTrips::hot bets on loop_predicate
public class ZeroTrips {
    static int hot(int[] values, int count, int divisor) {
        int sum = 0;
        for (int k = 0; k < count; k++) sum += values[k] / divisor;
        return sum;
    }

    public static void main(String[] args) {
        int[] values = {5, 6, 7, 8};
        for (int i = 0; i < 2000; i++) Trace.add(hot(values, 4, i + 1));
        Trace.add(hot(null, 0, 1));
        Trace.add(hot(values, 0, 0));
        Trace.add(hot(null, Integer.MIN_VALUE, 0));
        Trace.print("sums");
    }
}
