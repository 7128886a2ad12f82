// Division and remainder by constants, which become shifts and multiplications, round toward zero.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: DivisionByConstants::hot reaches tier 4
public class DivisionByConstants {
    static final long[] EDGES = {0, 1, -1, 7, -7, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};

    static long hot(int i) {
        long l = EDGES[i % 9] + i / 9 % 5 - 2;
        int n = (int) l;
        Trace.add(n / 2 + n % 2 * 3 + n / -8 * 5 + n % -8 * 7 + n / 7 * 11 + n % 7 * 13);
        Trace.add(n / -1 + n % -1 + n / Integer.MIN_VALUE * 3 + n % Integer.MIN_VALUE);
        return l / 4 + l % 4 * 3 + l / -1 * 5 + l % -1 + l / 1000 * 7 + l / Long.MIN_VALUE + l % 0x100000000L;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
