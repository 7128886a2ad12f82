// A method that is inlined into itself gets a frame for each level.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: RecursiveInlining::hot inlines RecursiveInlining::hot
// EXPECT: RecursiveInlining::hot traps for unstable_if
public class RecursiveInlining {
    static int limit = 1000;

    static int hot(int n) {
        if (n <= 0) return 1;
        if (n > limit) return -n;
        return hot(n - 1) * 3 + n;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) {
            limit = i < 1500 ? 1000 : 3;
            Trace.add(hot(i % 6));
        }
        Trace.print("levels");
    }
}
