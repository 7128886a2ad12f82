// A long loop, which polls only between strips, runs each iteration once for counts around a strip's length.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: StripBoundaries::hot reaches tier 4
public class StripBoundaries {
    static long hot(int from, int to) {
        long sum = 0;
        for (int k = from; k < to; k++) sum = sum * 3 + k;
        return sum;
    }

    public static void main(String[] args) {
        for (int count = 8190; count <= 8194; count++) {
            Trace.add(hot(0, count));
            Trace.add(hot(-count, count));
            Trace.add(hot(Integer.MAX_VALUE - count, Integer.MAX_VALUE));
            Trace.add(hot(Integer.MIN_VALUE, Integer.MIN_VALUE + count));
        }
        Trace.print("strips");
    }
}
