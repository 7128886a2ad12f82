// A slot that held a reference, and now holds a number that looks like one, is left alone by the collector.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: StaleSlots::hot reaches tier 4
public class StaleSlots {
    static Object sink;

    static long hot(int i) {
        long result;
        if (i % 2 == 0) {
            int[] a = {i}, b = {1};
            sink = new Object();
            result = a[0] + b[0];
        } else {
            long address = 0x7F0000001000L + i * 8L;
            sink = new Object();
            result = address;
        }
        sink = new long[2];
        return result;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
