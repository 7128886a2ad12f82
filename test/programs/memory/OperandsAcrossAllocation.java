// References that are only on the operand stack survive each kind of allocation.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// OPTIONS(collect): -XX:CollectEvery=5
// EXPECT: OperandsAcrossAllocation::hot reaches tier 4
public class OperandsAcrossAllocation {
    static Object[] kept;

    static int take(int[] a, long gap, Object[] b, int[][] c, StringBuilder d, double other, int[] e) {
        kept = new Object[] {a, b, c, d, e};
        return a[0] + (int) gap + ((int[]) b[0])[0] + c[1].length + (int) other + e[0];
    }

    static int hot(int i) {
        return take(new int[] {i}, i, new Object[] {new int[] {-i}}, new int[2][i & 3], new StringBuilder(), i,
                new int[] {7});
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
