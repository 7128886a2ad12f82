// A size that no heap can hold throws OutOfMemoryError from hot code, and its byte count does not wrap.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// OPTIONS: -Xmx16m
// EXPECT: HugeArrayRequest::hot reaches tier 4
public class HugeArrayRequest {
    static Object sink;
    static final int[] SIZES = {1 << 28, 1 << 29, (1 << 29) + 1, Integer.MAX_VALUE};

    static int hot(int size) {
        try {
            sink = new long[size];
            return 1;
        } catch (OutOfMemoryError e) {
            return 2;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) Trace.add(hot(i % 500 == 499 ? SIZES[i / 500] : i % 9));
        Trace.print("sizes");
    }
}
