// Counters of type byte, char and long wrap at their own limits.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: NarrowCounters::hot reaches tier 4
public class NarrowCounters {
    static long hot(int i) {
        long sum = 0;
        for (byte b = (byte) (124 + i % 3); b > 0; b++) sum += b;
        for (char c = (char) (i % 3); c < 100; c--) sum += c;
        for (long l = Long.MAX_VALUE - i % 3; l > 0; l++) sum ^= l;
        return sum;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
