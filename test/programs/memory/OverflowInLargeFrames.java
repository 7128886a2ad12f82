// The stack overflows under frames with many slots, and each frame's handler finds its locals whole.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// OPTIONS: -Xss256k
// OPTIONS(collect): -XX:CollectEvery=211
// EXPECT: OverflowInLargeFrames::hot reaches tier 4
public class OverflowInLargeFrames {
    static int damaged;

    static void hot(int depth, long a, double b, int[] box) {
        long c = a * 3, d = c + depth, e = d ^ a;
        double f = b * 2, g = f + 1;
        try {
            hot(depth + 1, a + 1, b + 1, box);
        } finally {
            if (c != a * 3 || d != c + depth || e != (d ^ a) || g != f + 1 || f != b * 2 || box[0] != 7) damaged++;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4; i++) {
            try {
                hot(0, i, i, new int[] {7});
            } catch (StackOverflowError e) {
                System.out.println("overflow, damaged frames: " + damaged);
            }
        }
    }
}
