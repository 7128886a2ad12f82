// Two methods call each other while each is compiled, trapped and compiled again under the other's frames.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: MixedTierRecursion::even reaches tier 4
// EXPECT: MixedTierRecursion::odd reaches tier 4
public class MixedTierRecursion {
    static int twist;

    static long even(int n, double scale) {
        if (n == 0) return (long) scale;
        if (n == twist) scale = -scale;
        return odd(n - 1, (long) scale + n, "odd") + n;
    }

    static long odd(int n, long carried, String tag) {
        return n == 0 ? carried : even(n - 1, carried * 0.75) * 3 + tag.length();
    }

    public static void main(String[] args) {
        for (int i = 0; i < 120; i++) {
            twist = i < 80 ? -1 : i % 50;
            Trace.add(even(50 + i % 3, i));
        }
        Trace.print("recursion");
    }
}
