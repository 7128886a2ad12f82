// A handler sees each local as it was at the instruction that threw, whichever of several that is.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: HandlerLocals::hot reaches tier 4
public class HandlerLocals {
    static final int[] TABLE = {1, 2, 0, 4};

    static long hot(int i) {
        int stage = 0;
        long wide = i;
        double real = 0.5;
        try {
            stage = 1;
            wide += TABLE[i % (4 + i / 2000)];
            stage = 2;
            real *= wide;
            wide /= TABLE[i < 3000 ? 1 : i & 3];
            stage = 3;
        } catch (RuntimeException e) {
            Trace.addClass(e);
        }
        return stage + wide * 4 + (long) real;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
