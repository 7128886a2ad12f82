// The least value divided by -1 wraps and zero throws, in code that has seen only ordinary divisors.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: DivisionEdges::hot traps for div0_check
public class DivisionEdges {
    static final long[] EDGES = {Long.MIN_VALUE, Integer.MIN_VALUE, -1, 0, 1, 0xFFFFFFFFL, 1L << 32};

    static long hot(long a, long b) {
        Trace.add(a / b);
        Trace.add(a % b);
        Trace.add((int) a % (int) b);
        return (int) a / (int) b;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2600; i++) {
            try {
                Trace.add(i < 2000 ? hot(i, 3) : hot(EDGES[i % 7], EDGES[i / 7 % 7]));
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("hot");
    }
}
