// A throw under many pending operands discards them, again and again, without the stack creeping.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: OperandsDiscarded::hot reaches tier 4
public class OperandsDiscarded {
    static final RuntimeException FAILURE = new IllegalStateException();

    static int risky(int i) {
        if (i % 3 == 0) throw FAILURE;
        return i;
    }

    static long hot(int i) {
        long sum = 0;
        for (int k = 0; k < 3; k++) {
            try {
                sum += 1L + (i * 2L + (long) (0.5 * (k + (3f + risky(i + k)))));
            } catch (IllegalStateException e) {
                sum++;
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
