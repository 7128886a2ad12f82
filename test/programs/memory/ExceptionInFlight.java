// An exception survives the collections of the finally blocks that it passes.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ExceptionInFlight::hot reaches tier 4
public class ExceptionInFlight {
    static class Carrier extends RuntimeException {
        final int[] payload;

        Carrier(int value) {
            payload = new int[] {value};
        }

        @Override
        public Throwable fillInStackTrace() {
            return this;
        }
    }

    static Object sink;

    static void fail(int depth, int i) {
        try {
            if (depth == 0) throw new Carrier(i);
            fail(depth - 1, i);
        } finally {
            sink = new int[depth];
        }
    }

    static int hot(int i) {
        try {
            fail(i % 3, i);
            return 0;
        } catch (Carrier e) {
            return e.payload[0];
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
