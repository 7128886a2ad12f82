// New objects and arrays read as zero after the young generation has been filled with ones and reused.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// OPTIONS: -Xmn1m
// STATS: heap.collections >= 3
public class FreshObjectsAreZero {
    static Object sink;
    long a, b;
    byte c;

    static long hot(int i) {
        byte[] bytes = new byte[i % 37];
        long[] longs = new long[i % 11];
        FreshObjectsAreZero object = new FreshObjectsAreZero();
        sink = new Object[] {bytes, longs, object, new long[300]};
        long seen = object.a | object.b | object.c;
        for (int k = 0; k < bytes.length; k++) seen |= bytes[k]--;
        for (int k = 0; k < longs.length; k++) seen |= longs[k]--;
        object.a = object.b = object.c = -1;
        return seen;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
