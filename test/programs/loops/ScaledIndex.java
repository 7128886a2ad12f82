// An index that is a multiple of the counter plus an offset is checked right when the product overflows.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ScaledIndex::hot reaches tier 4
public class ScaledIndex {
    static final short[] VALUES = new short[32];

    static int fill(int from, int offset) {
        for (int k = from; k < from + 4; k++) VALUES[k * 4 + offset]++;
        return VALUES[5];
    }

    static final int[] STARTS = {0, 1 << 30, (1 << 29) - 2, -(1 << 30), 5, -1};

    static int hot(int i) {
        return i < 2000 ? fill(i & 3, 1) : fill(STARTS[i % 6], i % 5 == 0 ? Integer.MIN_VALUE : i % 7 - 2);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2600; i++) {
            try {
                Trace.add(hot(i));
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("hot");
    }
}
