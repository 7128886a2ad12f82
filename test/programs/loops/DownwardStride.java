// A loop that counts down by three fails at the first bad index, at either end.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: DownwardStride::hot reaches tier 4
public class DownwardStride {
    static final int[] VALUES = new int[12];

    static int hot(int i) {
        int from = i < 2000 ? 11 : 9 + i % 5, to = i < 2000 ? 0 : 1 - i % 7;
        for (int k = from; k >= to; k -= 3) VALUES[k] += k + 1;
        return VALUES[0] + VALUES[2] + VALUES[11];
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
