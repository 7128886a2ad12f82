// A dozen operands of every kind wait on the stack while branches and a switch split and join above them.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: DeepOperandsAcrossBranches::hot reaches tier 4
public class DeepOperandsAcrossBranches {
    static double take(
            int a, long b, float c, double d, Object e, int f, long g, float h, double j, Object k, int l, long m) {
        Trace.add(e == k);
        return a + b * 2 + c * 3 + d * 5 + f * 7 + g * 11 + h * 13 + j * 17 + l * 19 + m;
    }

    static double hot(int i) {
        return take(i, i % 2 == 0 ? i : -1L, i % 3 == 0 ? 1f : i, i * 0.5, i % 5 == 0 ? "a" : null, 7,
                i > 2000 ? i % 7 > 3 ? 1L : 2L : 3L, 2f, i % 4 == 0 ? -0.5 : i, "a", switch (i % 4) {
                    case 0 -> i;
                    case 1 -> i > 2500 ? 5 : 6;
                    default -> -i;
                }, i);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
